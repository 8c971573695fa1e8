// A player's results, split one way or another.

import { listStats } from "../api/players.js";
import { svg } from "../ui/dom.js";
import { filters, select, valuesOf } from "../ui/forms.js";
import { PagedList } from "../ui/paged.js";
import { card, link, table } from "../ui/parts.js";
import { pageNotice } from "../ui/toasts.js";
import { addressOf } from "../shell/address.js";
import { RULES } from "../words/game.js";
import { capitalised, percent } from "../words/text.js";

/** @import { Counts, Player, Statistic } from "../types.js" */

const SPLITS = {
  month: "Month",
  week: "Week",
  day: "Day",
  opponent: "Opponent",
  ai_level: "AI level",
  color: "Colour",
  rule: "Rule",
  reason: "Ending",
  opening_name: "Opening",
};

/** @type {Record<string, string>} */
const ENDINGS = { five: "Five in a row", no_moves: "Full board", timeout: "On time" };

/** @type {(row: Statistic, by: string) => string | HTMLElement} */
function labelOf({ key, name }, by) {
  if (by === "opponent") return link(addressOf("player", key), key);
  if (by === "ai_level") return `Level ${key}`;
  if (name) return `${name} (${key})`;
  return ENDINGS[key] ?? capitalised(key);
}

/** Wins, draws and losses as shares of a bar. @param {Counts} counts */
function bar({ games, wins, draws }) {
  const label = `${percent(wins / games)} won`;
  return svg(
    "svg",
    {
      class: "bar",
      viewBox: `0 0 ${games} 1`,
      preserveAspectRatio: "none",
      role: "img",
      "aria-label": label,
    },
    svg("rect", { class: "lost", width: games, height: 1 }),
    svg("rect", { class: "drawn", width: wins + draws, height: 1 }),
    svg("rect", { class: "won", width: wins, height: 1 }),
  );
}

/** @type {(rows: Statistic[], by: string) => HTMLElement} */
const tableOf = (rows, by) =>
  table(
    [SPLITS[/** @type {keyof typeof SPLITS} */ (by)], "Won", "Drawn", "Lost", "Share"],
    rows.map((row) => [labelOf(row, by), `${row.wins}`, `${row.draws}`, `${row.losses}`, bar(row)]),
  );

/** @param {Player} player */
export async function statisticsCard({ name }) {
  const fields = filters(
    () => pageNotice.attempt(load),
    select("By", "by", SPLITS),
    select("Rule", "rule", { "": "All", ...RULES }),
  );
  /** @type {PagedList<Statistic>} */
  const list = new PagedList(
    (rows) => tableOf(rows, valuesOf(fields).by ?? ""),
    "No such game yet.",
  );
  const load = () =>
    list.load((cursor) => listStats(name, { ...valuesOf(fields), limit: "12", cursor }));
  await load();
  return card("Statistics", fields, list.element);
}

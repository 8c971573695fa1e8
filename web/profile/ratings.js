// A player's rating over their games, as a chart.

import { listRatings } from "../api/players.js";
import { html, svg } from "../ui/dom.js";
import { filters, segments } from "../ui/forms.js";
import { aside, card, figure } from "../ui/parts.js";
import { redraw } from "../ui/redraw.js";
import { pageNotice } from "../ui/toasts.js";
import { RULES } from "../words/game.js";
import { counted, day, ratingText } from "../words/text.js";

/** @import { Player, RatingChange } from "../types.js" */

const WIDTH = 400;
const HEIGHT = 170;
const PLOT = { left: 40, right: WIDTH - 8, top: 10, bottom: HEIGHT - 26 };
const GAMES_SHOWN = 100;

/** Round ratings that span the given ones in a few steps. @param {number[]} ratings */
function ticksFor(ratings) {
  const least = Math.min(...ratings);
  const most = Math.max(...ratings);
  const step = [25, 50, 100, 250, 500].find((each) => 4 * each >= most - least) ?? 1000;
  const first = Math.floor(least / step);
  const last = Math.floor(most / step) + 1;
  return Array.from({ length: last - first + 1 }, (_, index) => (first + index) * step);
}

/** @param {RatingChange[]} changes Oldest first. */
function chartOf(changes) {
  const first = changes[0];
  const last = changes.at(-1);
  if (!first || !last) return null;
  const ticks = ticksFor(changes.map(({ rating }) => rating));
  const low = Math.min(...ticks);
  const high = Math.max(...ticks);
  /** @param {number} index */
  const x = (index) => PLOT.left + ((PLOT.right - PLOT.left) * (index + 0.5)) / changes.length;
  /** @param {number} rating */
  const y = (rating) => PLOT.bottom - ((PLOT.bottom - PLOT.top) * (rating - low)) / (high - low);
  const curve = changes.map(({ rating }, index) => `${x(index)} ${y(rating)}`).join("L");
  const end = x(changes.length - 1);
  const summary = `From ${Math.round(first.rating)} to ${Math.round(last.rating)} over ${counted(changes.length, "game")}`;
  return svg(
    "svg",
    { id: "rating-chart", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": summary },
    ...ticks.flatMap((tick) => [
      svg("path", { class: "tick", d: `M${PLOT.left} ${y(tick)}H${PLOT.right}` }),
      svg("text", { class: "end", x: PLOT.left - 6, y: y(tick) }, String(tick)),
    ]),
    svg("path", { class: "area", d: `M${x(0)} ${PLOT.bottom}L${curve}L${end} ${PLOT.bottom}Z` }),
    svg("path", { class: "curve", d: `M${curve}` }),
    svg("circle", { cx: end, cy: y(last.rating), r: 4 }),
    svg("text", { x: PLOT.left, y: HEIGHT - 8 }, day(first.at)),
    svg("text", { class: "end", x: PLOT.right, y: HEIGHT - 8 }, day(last.at)),
  );
}

/** @param {Player} player */
export async function ratingsCard({ name, ratings }) {
  const rules = Object.entries(RULES).filter(([rule]) => ratings[rule]);
  const [mostPlayed] = Object.entries(ratings).sort(
    ([, one], [, other]) => other.games - one.games,
  );
  if (!mostPlayed) return card("Rating", aside("No rated game yet."));

  const body = html("div", { className: "stack" });
  let chosen = mostPlayed[0];
  async function load(rule = "") {
    chosen = rule;
    const { items } = await listRatings(name, { rule, limit: String(GAMES_SHOWN) });
    const entry = ratings[rule];
    if (!entry || rule !== chosen) return;
    const figures = html(
      "div",
      { className: "figures" },
      figure("Rating", ratingText(entry), counted(entry.games, "game")),
      figure("Best", entry.best ? String(Math.round(entry.best)) : "–"),
      figure(
        "Rank",
        entry.rank ? `#${entry.rank}` : "–",
        entry.provisional ? "still settling" : "",
      ),
    );
    redraw(body, figures, chartOf(items.toReversed()));
  }
  await load(chosen);
  const picker = filters(
    ({ rule }) => pageNotice.attempt(() => load(rule)),
    segments("Rule", "rule", rules, chosen),
  );
  return card("Rating", picker, body);
}

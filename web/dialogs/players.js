import { getPlayer, listGames, listPlayers } from "../api.js";
import { button, byId, fields, fill, html } from "../dom.js";
import { attempt } from "../notice.js";
import { capitalised } from "../words.js";
import { onSubmit, setUpDialog } from "./dialog.js";
import { COUNT_HEADINGS, countCells, gameList, table } from "./tables.js";

/** @import { Player } from "../types.js" */

const form = byId("ranking-form", HTMLFormElement);

/** A question mark says that it rests on few games. @param {Player["ratings"][string] | undefined} entry */
const rating = (entry) =>
  entry ? `${Math.round(entry.rating)}${entry.provisional ? "?" : ""}` : "–";

/** @param {string} name */
async function showRecord(name) {
  const [player, games] = await Promise.all([
    getPlayer(name),
    listGames({ player: name, limit: "10" }),
  ]);
  const { vs_people, vs_ai, as_black, as_white, streak } = player;
  const scopes = {
    "All games": player,
    "Against people": vs_people,
    "Against the AI": vs_ai,
    "As black": as_black,
    "As white": as_white,
  };
  const ratings = Object.entries(player.ratings).map(
    ([rule, entry]) => ` ${capitalised(rule)} rating ${rating(entry)}.`,
  );
  const record = byId("record", HTMLElement);
  fill(
    record,
    html("h2", {}, player.name, !player.registered && html("small", {}, " guest")),
    table(
      ["", ...COUNT_HEADINGS],
      Object.entries(scopes).map(([scope, counts]) => [scope, ...countCells(counts)]),
    ),
    html(
      "p",
      {},
      `Wins in a row: ${streak.current_wins}, and at best ${streak.best_wins}.`,
      ...ratings,
    ),
    gameList(games.items),
  );
  record.scrollIntoView({ block: "nearest" });
}

/** @param {Player[]} earlier The pages that are on show already. */
async function showLeaderboard(earlier = [], cursor = "") {
  const query = fields(form);
  const { items, next } = await listPlayers({ ...query, cursor, limit: "10" });
  const [players, rule] = [[...earlier, ...items], query.rule ?? ""];
  const rows = players.map((player, index) => [
    html(
      "span",
      {},
      `${index + 1}. `,
      button(player.name, () => attempt(() => showRecord(player.name)), { className: "link" }),
    ),
    ...countCells(player.by_rule[rule] ?? player),
    rating(player.ratings[rule || "freestyle"]),
  ]);
  fill(
    byId("leaderboard", HTMLElement),
    rows.length > 0
      ? table(["Player", ...COUNT_HEADINGS, "Rating"], rows)
      : html("p", {}, "No named player has finished such a game yet."),
    next && button("More", () => attempt(() => showLeaderboard(players, next))),
  );
}

export function setUpPlayers() {
  setUpDialog("players", () => {
    fill(byId("record", HTMLElement));
    return showLeaderboard();
  });
  form.addEventListener("change", () => attempt(showLeaderboard));
  onSubmit("find-form", ({ name = "" }) => showRecord(name));
}

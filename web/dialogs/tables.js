// Records and games, as the dialogs list them.

import { html } from "../dom.js";
import { COLORS, nameOf, statusOf } from "../words.js";

/** @import { Child } from "../dom.js" */
/** @import { Counts, Game } from "../types.js" */

export const COUNT_HEADINGS = ["Games", "Won", "Lost", "Drawn"];

/** @param {Counts} counts */
export const countCells = ({ games, wins, losses, draws }) =>
  [games, wins, losses, draws].map(String);

/** @type {(headings: string[], rows: Child[][]) => HTMLTableElement} */
export const table = (headings, rows) =>
  html(
    "table",
    {},
    html("tr", {}, ...headings.map((heading) => html("th", {}, heading))),
    ...rows.map((cells) => html("tr", {}, ...cells.map((cell) => html("td", {}, cell)))),
  );

/** @param {Game[]} games */
export function gameList(games) {
  /** @param {Game} game */
  const item = (game) => {
    const players = COLORS.map((color) => nameOf(game, color)).join(" – ");
    return html(
      "li",
      {},
      html("a", { href: `#game=${game.id}` }, players),
      " ",
      html("small", {}, statusOf(game)),
    );
  };
  return html("ul", {}, ...games.map(item));
}

// The list of moves, which steps through the game.

import { button, byId, fill, html } from "../dom.js";
import { capitalised } from "../words.js";
import { goTo, shownPly } from "./state.js";

/** @import { State } from "./state.js" */

/** @type {Record<string, string>} */
const SIGNS = { inaccuracy: "?!", mistake: "?", blunder: "??" };

/** @param {State} state */
export function drawHistory(state) {
  const { game, review } = state;
  const [list, shown] = [byId("moves", HTMLElement), shownPly(state)];
  const terms = [
    capitalised(game.rule),
    `${game.size}×${game.size}`,
    ...(game.rated ? ["rated"] : []),
  ];
  byId("terms", HTMLElement).textContent = terms.join(" · ");

  const items = game.moves.map(({ point, color }, index) => {
    const verdict = review?.moves[index]?.verdict ?? "";
    const item = button(`${point}${SIGNS[verdict] ?? ""}`, () => goTo(index + 1), {
      className: verdict,
      ariaCurrent: String(index + 1 === shown),
      ariaLabel: `Move ${index + 1}, ${color} ${point} ${verdict}`.trim(),
      tabIndex: -1,
    });
    item.prepend(html("span", { className: `chip ${color}` }, String(index + 1)));
    return html("li", {}, item);
  });
  fill(list, ...items);
  // scrollIntoView would scroll the whole page, and take the board out of sight on a phone.
  list.scrollTop = (items[shown - 1]?.offsetTop ?? 0) - list.clientHeight / 2;

  const targets = { "to-start": 0, back: shown - 1, forward: shown + 1, "to-end": Infinity };
  for (const [id, ply] of Object.entries(targets))
    byId(id, HTMLButtonElement).onclick = () => goTo(ply);
}

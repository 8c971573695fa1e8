// The two players, their clocks, and whose turn it is.

import { serverNow } from "../api.js";
import { byId, fill, html } from "../dom.js";
import { COLORS, actor, nameOf, opposite, statusOf } from "../words.js";
import { ownColors } from "./state.js";

/** @import { Color, Game } from "../types.js" */
/** @import { State } from "./state.js" */

const LOW_MS = 10_000;
const clocks = { black: html("time"), white: html("time") };

/** The clock holds the times as they stood at `since`. @param {Game} game */
export function drawClocks({ clock }) {
  for (const color of COLORS) {
    clocks[color].hidden = !clock;
    if (!clock) continue;
    const elapsed =
      clock.running === color && clock.since ? serverNow() - Date.parse(clock.since) : 0;
    const left = Math.max(clock[`${color}_ms`] - Math.max(elapsed, 0), 0);
    const seconds = Math.ceil(left / 1000);
    clocks[color].textContent =
      `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    clocks[color].classList.toggle("low", left < LOW_MS);
  }
}

/** @param {State} state */
export function drawSeats({ game, pending }) {
  const own = ownColors(game);
  const waiter = game.turn && opposite(game.turn);
  const thinker = pending && waiter && !game.swap2 && game[waiter].ai_level ? waiter : null;
  /** @param {Color} color */
  const seat = (color) =>
    html(
      "div",
      {
        className: "seat",
        ariaCurrent: String(color === (thinker ?? actor(game) ?? game.result?.winner)),
      },
      html("span", { className: `chip ${color}`, role: "img", ariaLabel: color }),
      html("bdi", {}, nameOf(game, color)),
      own.length === 1 && own[0] === color && html("small", {}, "you"),
      clocks[color],
    );
  fill(byId("seats", HTMLElement), ...COLORS.map(seat));
  drawClocks(game);

  const status = byId("status", HTMLElement);
  const text = thinker ? `${nameOf(game, thinker)} is thinking…` : statusOf(game);
  // A screen reader speaks every change, even to the same words.
  if (status.textContent !== text) status.textContent = text;
  document.title = `${text} · Gomoku`;
}

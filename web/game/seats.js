// The two players, with their ratings and clocks.

import { serverNow } from "../api/request.js";
import { soleColor } from "../session/seats.js";
import { addressOf } from "../shell/address.js";
import { html } from "../ui/dom.js";
import { chip, link } from "../ui/parts.js";
import { COLORS, actor, nameOf } from "../words/game.js";
import { clockFace, signed } from "../words/text.js";

/** @import { Color, Game } from "../types.js" */

const LOW_MS = 10_000;

/**
 * The clock holds the times as they stood at `since`. A deadline shows in its place while it is nearer.
 * @type {(game: Game, color: Color) => number | null}
 */
function timeLeft(game, color) {
  const { clock, deadline } = game;
  if (game[color].ai_level) return null;
  if (deadline && actor(game) === color) return Date.parse(deadline) - serverNow();
  return clock && clock[`${color}_ms`];
}

/** @type {(game: Game, color: Color) => HTMLElement | null} */
function clockOf(game, color) {
  const left = timeLeft(game, color);
  if (left === null) return null;
  const className = left < LOW_MS ? "clock low" : "clock";
  return html("span", { className, role: "timer" }, clockFace(Math.max(left, 0)));
}

/** @type {(game: Game, color: Color) => HTMLElement} */
function seatOf(game, color) {
  const { name, registered, rating, rating_change: change } = game[color];
  const label = html("bdi", {}, nameOf(game, color));
  const isCurrent = color === (actor(game) ?? game.result?.winner);
  const details = html(
    "small",
    {},
    // A phone has no room for all three.
    soleColor(game) === color && change === null && html("span", {}, "you"),
    rating !== null && html("span", { title: "Rating" }, String(Math.round(rating))),
    change !== null && html("span", { className: change < 0 ? "loss" : "gain" }, signed(change)),
  );
  return html(
    "div",
    { className: `seat${isCurrent ? " current" : ""}` },
    chip(color),
    html("div", {}, registered && name ? link(addressOf("player", name), label) : label, details),
    clockOf(game, color),
  );
}

/** @param {Game} game */
export const seatsOf = (game) => COLORS.map((color) => seatOf(game, color));

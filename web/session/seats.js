// Which seats of a game are the user's.

import { COLORS } from "../words/game.js";
import { account, seatsOfBrowser, setSeats } from "./storage.js";

/** @import { AnyGame, Color, Seat } from "../types.js" */

/** Whether the signed-in player holds the seat, or is invited to it. @param {Seat} seat */
export function isMine({ registered, player_id, name }) {
  const me = account();
  if (!me || !registered) return false;
  return me.id ? player_id === me.id : name === me.name;
}

/** Whether anyone with the game's id may play the seat. @param {Seat} seat */
export const isGuest = ({ registered, ai_level, open }) => !registered && !ai_level && !open;

/** @param {AnyGame} game */
export const hasAi = (game) => COLORS.some((color) => game[color].ai_level);

/** Notes which seats are played here. A registered player's needs no note. @type {(game: AnyGame, seats: number[]) => void} */
export function keepSeats(game, seats) {
  if (COLORS.some((color) => isGuest(game[color]))) setSeats(game.id, seats);
}

/** The colours that are played from this page. @type {(game: AnyGame) => Color[]} */
export function ownColors(game) {
  const taken = seatsOfBrowser(game.id);
  return COLORS.filter((color) => {
    const seat = game[color];
    return isGuest(seat) ? (taken?.includes(seat.seat) ?? hasAi(game)) : isMine(seat);
  });
}

/** The user's colour, if they play just one. @type {(game: AnyGame) => Color | null} */
export function soleColor(game) {
  const [color, second] = ownColors(game);
  return color && !second ? color : null;
}

/** Whether the game is a challenge that the user has yet to answer. @param {AnyGame} game */
export const isChallenged = (game) =>
  game.status === "waiting" && COLORS.some((color) => game[color].invited && isMine(game[color]));

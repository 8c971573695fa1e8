// A game in words.

/** @import { Color, Game } from "./types.js" */

/** @type {Color[]} */
export const COLORS = ["black", "white"];

/** @type {(color: Color) => Color} */
export const opposite = (color) => (color === "black" ? "white" : "black");

/** @param {string} word */
export const capitalised = (word) => word.charAt(0).toUpperCase() + word.slice(1);

/** @param {number} chance */
export const percent = (chance) => `${Math.round(100 * chance)}%`;

/** @type {(game: Game, color: Color) => string} */
export function nameOf(game, color) {
  const { name, ai_level, open } = game[color];
  if (ai_level) return `AI level ${ai_level}`;
  return name ?? (open ? "Open seat" : capitalised(color));
}

/** @type {Record<string, string>} */
const REASONS = {
  five: " with five in a row",
  no_moves: ": no point is left",
  resignation: " by resignation",
  agreement: " by agreement",
  timeout: " on time",
};

/**
 * The colour of the seat that is to act, which in swap2 need not be that of the next stone.
 * @type {(game: Game) => Color | null}
 */
export const actor = (game) =>
  COLORS.find((color) => game[color].seat === game.swap2?.seat) ?? game.turn;

/** @param {Game} game */
export function statusOf(game) {
  const { result, swap2 } = game;
  const color = actor(game);
  if (result) {
    return `${result.winner ? `${nameOf(game, result.winner)} wins` : "A draw"}${REASONS[result.reason] ?? ""}.`;
  }
  if (!color)
    return game.status === "waiting" ? "Waiting for a player." : "The game was called off.";
  const name = nameOf(game, color);
  if (swap2?.step === "choose") return `${name} to choose a colour.`;
  return swap2 ? `${name} to place opening stones: ${swap2.stones_left} left.` : `${name} to move.`;
}

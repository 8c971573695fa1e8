// A game in words.

import { OPENINGS } from "./openings.js";
import { capitalised, dotted, duration } from "./text.js";

/** @import { AnyGame, Color, Terms } from "../types.js" */

/** @type {Color[]} */
export const COLORS = ["black", "white"];

export const RULES = { freestyle: "Freestyle", standard: "Standard", renju: "Renju", caro: "Caro" };

/** @type {(color: Color) => Color} */
export const opposite = (color) => (color === "black" ? "white" : "black");

/** @param {AnyGame} game */
export const isLive = ({ status, archived }) =>
  !archived && (status === "waiting" || status === "playing");

/**
 * The colour of the seat that is to act, which in an opening need not be that of the next stone.
 * @type {(game: AnyGame) => Color | null}
 */
export function actor(game) {
  if (game.status !== "playing" || game.archived) return null;
  return COLORS.find((color) => game[color].seat === game.opening_step?.seat) ?? game.turn;
}

/** @type {(game: AnyGame, color: Color) => string} */
export function nameOf(game, color) {
  const { name, ai_level, ai_rating, open } = game[color];
  if (ai_rating) return `AI ${ai_rating}`;
  if (ai_level) return `AI level ${ai_level}`;
  return name ?? (open ? "Open seat" : capitalised(color));
}

/** @param {AnyGame} game */
export const pairing = (game) => COLORS.map((color) => nameOf(game, color)).join(" – ");

/** @type {Record<string, string>} */
const REASONS = {
  five: " with five in a row",
  no_moves: ": no point is left",
  resignation: " by resignation",
  agreement: " by agreement",
  timeout: " on time",
};

/** How the game stands, as told to whoever plays `you`. @type {(game: AnyGame, you: Color | null) => string} */
export function statusOf(game, you) {
  const { result } = game;
  if (result) {
    const how = REASONS[result.reason] ?? "";
    if (!result.winner) return `A draw${how}.`;
    return `${result.winner === you ? "You win" : `${nameOf(game, result.winner)} wins`}${how}.`;
  }
  if (game.archived) return "The record has no result.";
  const color = actor(game);
  if (color === null) return unstartedStatus(game, you);
  if (color === you) return "Your turn.";
  return `${nameOf(game, color)} ${game[color].ai_level ? "is thinking…" : "to move."}`;
}

/** @type {(game: AnyGame, you: Color | null) => string} */
function unstartedStatus(game, you) {
  const invited = COLORS.find((color) => game[color].invited);
  if (game.status === "aborted") {
    if (!invited) return "The game was called off.";
    return invited === you
      ? "The challenge is off."
      : `${nameOf(game, invited)} did not accept the challenge.`;
  }
  if (you && game[you].invited)
    return `${game.created_by ?? nameOf(game, opposite(you))} challenges you.`;
  return invited ? `Waiting for ${nameOf(game, invited)} to accept.` : "Waiting for a player.";
}

/** Such as "5+3" or "3 days a move". @param {Terms} terms */
function paceOf({ clock, deadlines }) {
  if (clock) return `${Number(((clock.initial_s ?? 0) / 60).toFixed(1))}+${clock.increment_s ?? 0}`;
  return deadlines?.move_s ? `${duration(deadlines.move_s)} a move` : null;
}

/** Such as "Renju · Taraguchi-10 · 5+3 · rated". @param {Terms} terms */
export function termsOf(terms) {
  const { rule, size, opening, rated } = terms;
  return dotted(
    RULES[rule ?? "freestyle"],
    (size ?? 15) !== 15 && `${size}×${size}`,
    opening && opening !== "free" && OPENINGS[opening].name,
    paceOf(terms),
    rated && "rated",
  );
}

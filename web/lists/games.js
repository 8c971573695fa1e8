// Games, as the pages list them.

import { isChallenged, soleColor } from "../session/seats.js";
import { addressOf } from "../shell/address.js";
import { html } from "../ui/dom.js";
import { tag } from "../ui/parts.js";
import {
  COLORS,
  actor,
  isLive,
  nameOf,
  opposite,
  pairing,
  statusOf,
  termsOf,
} from "../words/game.js";
import { day, dotted, signed } from "../words/text.js";

/** @import { Child } from "../ui/dom.js" */
/** @import { AnyGame, Color } from "../types.js" */

/** A row that is one link. @type {(href: string, title: string, details: string, ...end: Child[]) => HTMLElement} */
export function entry(href, title, details, ...end) {
  const words = html("span", {}, html("bdi", {}, title), html("small", {}, details));
  const data = { key: href };
  return html("li", { data }, html("a", { href, data }, words, ...end));
}

/** @type {(entries: HTMLElement[]) => HTMLElement} */
export const entries = (items) => html("ul", { className: "entries" }, ...items);

/** @type {(game: AnyGame, side: Color | null) => Child} */
function outcomeOf(game, side) {
  const { result } = game;
  if (isChallenged(game)) return tag("Answer", "urgent");
  if (game.status === "playing" && side && side === soleColor(game)) {
    return side === actor(game) ? tag("Your turn", "urgent") : tag("Their turn");
  }
  if (!result || !side) return null;
  const change = game[side].rating_change;
  const rating = change === null ? "" : ` ${signed(change)}`;
  if (!result.winner) return tag(`Draw${rating}`);
  return result.winner === side ? tag(`Won${rating}`, "gain") : tag(`Lost${rating}`, "loss");
}

/** @type {(game: AnyGame, side: Color | null) => HTMLElement} */
function gameEntry(game, side) {
  const outcome = outcomeOf(game, side);
  const title = side ? nameOf(game, opposite(side)) : pairing(game);
  const status = !outcome && statusOf(game, soleColor(game)).replace(/\.$/, "");
  const details = dotted(status, termsOf(game), !isLive(game) && day(game.updated_at));
  return entry(addressOf("game", game.id), title, details, outcome);
}

/** From the user's side, where they have one. @param {AnyGame[]} games */
export const gameList = (games) => entries(games.map((game) => gameEntry(game, soleColor(game))));

/** From one player's side. @type {(games: AnyGame[], playerId: string) => HTMLElement} */
export const gameListOf = (games, playerId) =>
  entries(
    games.map((game) =>
      gameEntry(game, COLORS.find((color) => game[color].player_id === playerId) ?? null),
    ),
  );

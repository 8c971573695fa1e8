// The row of buttons by the board. While a game is on each keeps its place, so none slides under the pointer.

import { hasAi, ownColors, soleColor } from "../session/seats.js";
import { openNewGame } from "../start/new-game.js";
import { PRIMARY, button, onlyIf } from "../ui/parts.js";
import { COLORS, isLive } from "../words/game.js";
import * as commands from "./commands.js";
import { askRematch } from "./rematch.js";
import { isOwnTurn } from "./scene.js";

/** @import { Child } from "../ui/dom.js" */
/** @import { Store } from "./store.js" */

/** Renju allows a pass once this many stones are down. */
const STONES_BEFORE_PASS = 6;

/** @type {(store: Store) => Child[]} */
function whilePlaying(store) {
  const { game } = store;
  const { rated, tournament, opening_step: step, offer, moves } = game;
  const isCasual = !rated && !tournament && !step;
  const mayPass = isOwnTurn(game) && !step && moves.length >= STONES_BEFORE_PASS;
  const mayAbort = game.abortable && !hasAi(game) && soleColor(game);
  return [
    button("Undo", () => commands.undo(store), onlyIf(isCasual && !offer && moves.length > 0)),
    button("Hint", () => commands.hint(store), onlyIf(isCasual && isOwnTurn(game))),
    game.rule === "renju" && button("Pass", () => commands.pass(store), onlyIf(mayPass)),
    button("Draw", () => commands.offerDraw(store), {
      ...onlyIf(!offer),
      ariaLabel: "Offer a draw",
    }),
    mayAbort
      ? button("Call it off", () => commands.abort(store))
      : button("Resign", () => commands.resign(store)),
  ];
}

/** @type {(store: Store) => Child[]} */
function afterwards(store) {
  const { game, rematch, review, isReviewing } = store;
  const wasPlayed = COLORS.every((color) => !game[color].open && !game[color].invited);
  const isRecord = game.imported && !hasAi(game);
  const offersRematch = ownColors(game).length > 0 && wasPlayed && !game.tournament && !isRecord;
  const isFree = !rematch || rematch.status === "aborted";
  return [
    offersRematch && button("Rematch", () => askRematch(store), { ...PRIMARY, ...onlyIf(isFree) }),
    game.result &&
      game.moves.length > 0 &&
      button("Review", () => commands.review(store), onlyIf(!review && !isReviewing)),
    button("New game", () => openNewGame()),
  ];
}

/** @type {(store: Store) => Child[]} */
export function actionsOf(store) {
  const { game } = store;
  if (!isLive(game)) return afterwards(store);
  const own = ownColors(game);
  if (own.length > 0 && game.status === "playing") return whilePlaying(store);
  const isHost = own.some((color) => !game[color].invited);
  return [isHost && button("Call it off", () => commands.abort(store))];
}

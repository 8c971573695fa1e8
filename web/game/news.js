// Says what the other side has done, where the board does not show it.

import { ownColors, soleColor } from "../session/seats.js";
import { announce } from "../ui/notice.js";
import { actor, isLive, nameOf, opposite } from "../words/game.js";
import { capitalised, counted } from "../words/text.js";
import { isOwnTurn } from "./scene.js";

/** @import { Game } from "../types.js" */
/** @import { Store } from "./store.js" */

/** What became of an offer that is no longer open. @type {(before: Game, store: Store) => string | null} */
function offerNews(before, { game, doing }) {
  const { offer } = before;
  const you = soleColor(game);
  if (!offer || game.offer || !you || game.status !== "playing") return null;
  const opponent = nameOf(game, opposite(you));
  const wish = offer.kind === "draw" ? "the draw" : "the undo";
  const played = game.moves.length - before.moves.length;
  if (played < 0 || doing === "decline") return null;
  if (played > 0 && actor(before) === you) return null;
  if (offer.by !== you) return `${opponent} withdrew the offer.`;
  return `${opponent} ${played > 0 ? "played on, and so declined" : "declined"} ${wish}.`;
}

/** @type {(before: Game, store: Store) => string | null} */
function undoNews(before, { game, doing }) {
  const undone = before.moves.length - game.moves.length;
  if (undone <= 0 || doing === "undo") return null;
  return `${counted(undone, "move")} ${undone === 1 ? "was" : "were"} taken back.`;
}

/** @type {(before: Game, store: Store) => string | null} */
function openingNews(before, { game }) {
  const you = soleColor(game);
  if (before.black.seat !== game.black.seat) {
    const outcome = you ? `you now play ${you}` : `${nameOf(game, "black")} now plays black`;
    return `The colours are swapped: ${outcome}.`;
  }
  const hasChosen =
    before.opening_step?.step === "choose" &&
    JSON.stringify(game.opening_step) !== JSON.stringify(before.opening_step);
  if (!hasChosen || game.status !== "playing" || game.opening_step?.stones_left === 2) return null;
  return `The colours stay as they are${you ? `: you play ${you}` : ""}.`;
}

/** @type {(before: Game, store: Store) => string | null} */
function passNews(before, { game }) {
  const pass = game.passes.length > before.passes.length && game.passes.at(-1);
  return pass && !ownColors(game).includes(pass.color)
    ? `${nameOf(game, pass.color)} passed.`
    : null;
}

/** @param {Store} store */
export function reportNews(store) {
  /** The other side may move at once, so a word on the colours outlasts their turn. @type {string | null} */
  let colors = null;
  store.advanced.on((before) => {
    const isCarried = isLive(store.game) && !isOwnTurn(before);
    colors = openingNews(before, store) ?? (isCarried ? colors : null);
    const stones = store.game.moves.slice(before.moves.length);
    if (stones.length > 0) {
      announce(stones.map(({ color, point }) => `${capitalised(color)} ${point}.`).join(" "));
    }
    const news = [offerNews, undoNews, passNews].map((tell) => tell(before, store));
    store.notice.show([colors, ...news].filter(Boolean).join(" "));
  });
}

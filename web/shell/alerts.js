// Tells the user of what happens in their games, on whatever page they are.

import { gameChanged, turns } from "../session/inbox.js";
import { hasAi, isChallenged, soleColor } from "../session/seats.js";
import { announce } from "../ui/notice.js";
import { link } from "../ui/parts.js";
import { hideToast, mention, suggest } from "../ui/toasts.js";
import { nameOf, opposite, statusOf, termsOf } from "../words/game.js";
import { addressOf } from "./address.js";

/** @import { AnyGame } from "../types.js" */

/** The games that the page on show speaks for itself. @type {Set<string>} */
const covered = new Set();

/** Keeps quiet about a game until `signal` ends. @type {(id: string, signal: AbortSignal) => void} */
export function cover(id, signal) {
  if (signal.aborted) return;
  covered.add(id);
  hideToast(id);
  signal.addEventListener("abort", () => covered.delete(id));
}

/** @type {(game: AnyGame, words: string, action: string) => void} */
const point = ({ id }, words, action) =>
  suggest(id, words, () => link(addressOf("game", id), action, "button primary"));

/** @param {{ game: AnyGame, before?: AnyGame, isNews: boolean }} change */
function onChange({ game, before, isNews }) {
  const you = soleColor(game);
  if (game.status !== before?.status) hideToast(game.id);
  // The header counts what was waiting when the page opened.
  if (!isNews || !you || hasAi(game) || covered.has(game.id)) return;
  const opponent = nameOf(game, opposite(you));

  if (isChallenged(game)) {
    if (!before) point(game, `${statusOf(game, you)} ${termsOf(game)}`, "View");
  } else if (game.status === before?.status) {
    if (turns().includes(game)) announce(`Your turn against ${opponent}.`);
  } else if (game.status === "playing") {
    point(game, `Your game with ${opponent} has started.`, "Play");
  } else if (before) {
    mention(
      `${game[opposite(you)].open ? "" : `Your game with ${opponent}: `}${statusOf(game, you)}`,
    );
  }
}

export const startAlerts = () => gameChanged.on(onChange);

// The pages' addresses. They are in the fragment, which works under any prefix and reaches no log:
// a game's id is the key to its guests' seats.

import { Topic } from "../ui/topic.js";

/** @import { Game } from "../types.js" */

/** Such as `#game=ID` or `#players&sort=wins`. @type {(page: string, subject?: string, options?: Record<string, string>) => string} */
export function addressOf(page, subject = "", options = {}) {
  const given = Object.entries(options).filter(([, value]) => value);
  const rest = given.length > 0 ? `&${new URLSearchParams(given)}` : "";
  return `#${page}${subject && `=${encodeURIComponent(subject)}`}${rest}`;
}

export function currentAddress() {
  const options = new URLSearchParams(location.hash.slice(1));
  const [page, subject] = [...options][0] ?? ["", ""];
  return { page, subject, options };
}

/** The page should be drawn afresh from its address. */
export const navigated = new Topic();

/** Changes the address of the page on show, so that a reload comes back to the same. @param {string} address */
export const setAddress = (address) => history.replaceState(null, "", address);

/** @type {(address: string, options?: { replace?: boolean }) => void} */
export function navigate(address, { replace = false } = {}) {
  if (replace || address === location.hash) setAddress(address);
  else history.pushState(null, "", address);
  navigated.emit();
}

/** @type {Game | null} */
let handed = null;

/** Opens a game that is in hand, which saves fetching it. @type {(game: Game, options?: { replace?: boolean }) => void} */
export function openGame(game, options) {
  handed = game;
  navigate(addressOf("game", game.id), options);
}

/** @param {string} id */
export function takeHandedGame(id) {
  const game = handed?.id === id ? handed : null;
  handed = null;
  return game;
}

// The game on the page, and what the user is doing with it.

import { notify } from "../notice.js";
import { account, seatsOfBrowser, setLastGame } from "../storage.js";
import { COLORS } from "../words.js";
import { follow } from "./live.js";

/** @import { Color, Game, Review } from "../types.js" */

/**
 * @typedef {object} State
 * @property {Game} game
 * @property {number | null} ply The past position on show, or null for the present one.
 * @property {string | null} pending A move that has been sent and not yet answered.
 * @property {string | null} hint
 * @property {Review | null} review
 * @property {boolean} busy Whether a request is under way.
 * @property {boolean} offline
 */

/** @type {State | null} */
let state = null;
let stopFollowing = () => {};
/** @type {((state: State) => void)[]} */
const listeners = [];

export const current = () => state;

/** @param {(state: State) => void} listener */
export const subscribe = (listener) => listeners.push(listener);

/**
 * Changes the state, unless the page has moved on to another game than `id`.
 * @param {Partial<State>} changes
 */
export function update(changes, id = state?.game.id) {
  if (!state || state.game.id !== id) return;
  state = { ...state, ...changes };
  for (const listener of listeners) listener(state);
}

/**
 * Takes a game from an answer or an event. They can arrive in any order, so the version decides.
 * @param {Game} game
 */
export function receive(game) {
  if (!state || game.version <= state.game.version) return;
  const ply = state.ply !== null && state.ply < game.moves.length ? state.ply : null;
  update({ game, ply, pending: null, hint: null }, game.id);
}

/**
 * Makes `game` the one on the page.
 * @param {Game} game
 */
export function enter(game) {
  const address = `#game=${game.id}`;
  if (location.hash !== address)
    history[location.hash ? "pushState" : "replaceState"](null, "", address);
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  setLastGame(game.id);
  notify(game.warnings.join(" "));

  stopFollowing();
  state = { game, ply: null, pending: null, hint: null, review: null, busy: false, offline: false };
  update({});
  stopFollowing = follow(game.id, {
    onGame: receive,
    onLink: (up) => state?.offline === up && update({ offline: !up }),
  });
}

/** Shows the position after `ply` moves, or the nearest that there is. @param {number} ply */
export function goTo(ply) {
  if (state) update({ ply: ply < state.game.moves.length ? Math.max(ply, 0) : null });
}

/** @param {State} state */
export const shownPly = ({ game, ply }) => ply ?? game.moves.length;

/**
 * The colours that are played from this page.
 * @type {(game: Game) => Color[]}
 */
export function ownColors(game) {
  const taken = seatsOfBrowser(game.id);
  return COLORS.filter((color) => {
    const { seat, name, registered, ai_level, open } = game[color];
    if (registered) return name === account()?.name;
    const againstAi = Boolean(game.black.ai_level ?? game.white.ai_level);
    return !ai_level && !open && (taken?.includes(seat) ?? againstAi);
  });
}

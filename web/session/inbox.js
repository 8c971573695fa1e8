// The signed-in player's challenges and games under way, kept up to date.

import { getGame } from "../api/games.js";
import { Topic } from "../ui/topic.js";
import { actor, isLive } from "../words/game.js";
import { accountChanged } from "./account.js";
import { hasAi, isChallenged, soleColor } from "./seats.js";
import { listenInAllTabs } from "./shared-stream.js";
import { account } from "./storage.js";

/** @import { AnyGame } from "../types.js" */

/**
 * A game that has changed, and how it was. `isNews` is false for those that were there when the page opened.
 * @type {Topic<{ game: AnyGame, before?: AnyGame, isNews: boolean }>}
 */
export const gameChanged = new Topic();
export const inboxChanged = new Topic();

/** @type {Map<string, AnyGame>} */
const games = new Map();
let loaded = false;

export const isInboxLoaded = () => loaded;

/** Those that have waited longest come first. */
export const liveGames = () =>
  [...games.values()].sort((one, other) => one.updated_at.localeCompare(other.updated_at));

export const challenges = () => liveGames().filter(isChallenged);

/** The games in which a person is waiting for the user to act. */
export const turns = () =>
  liveGames().filter(
    (game) => game.status === "playing" && !hasAi(game) && soleColor(game) === actor(game),
  );

/** @param {AnyGame} game */
function take(game) {
  const before = games.get(game.id);
  if (before && before.version >= game.version) return;
  if (isLive(game)) games.set(game.id, game);
  else games.delete(game.id);
  gameChanged.emit({ game, before, isNews: loaded });
  inboxChanged.emit();
}

/** @type {(token: string, signal: AbortSignal) => void} */
function open(token, signal) {
  /** The games that this connection has not listed. @type {Set<string> | null} */
  let missing = null;
  listenInAllTabs("me/events", { token, signal }, ({ type, data }) => {
    if (type === "open") missing = new Set(games.keys());
    if (type === "game") {
      missing?.delete(data.id);
      take(data);
    }
    if (type === "ready" && missing) {
      // They ended while nothing was listening.
      for (const id of missing) {
        getGame(id).then(
          (game) => signal.aborted || take(game),
          () => games.delete(id) && inboxChanged.emit(),
        );
      }
      loaded = true;
      inboxChanged.emit();
    }
  });
}

export function startInbox() {
  let session = new AbortController();
  function restart() {
    session.abort();
    session = new AbortController();
    games.clear();
    loaded = false;
    const token = account()?.token;
    if (token) open(token, session.signal);
    inboxChanged.emit();
  }
  accountChanged.on((before) => before?.token !== account()?.token && restart());
  restart();
}

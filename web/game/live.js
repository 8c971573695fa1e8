// Follows a game's events, through dropped connections and restarts.

import { gamePath, getGame } from "../api.js";

/** @import { Game } from "../types.js" */

const MAX_DELAY_MS = 8000;
/** A connection can die in silence, so the game is also fetched now and then. Its ETag makes that cheap. */
const CHECK_MS = 30_000;

/**
 * Each stream starts with the whole game, so nothing that was missed needs catching up on.
 * @param {string} id
 * @param {{ onGame: (game: Game) => void, onLink: (up: boolean) => void }} listeners
 * @returns {() => void} Stops following.
 */
export function follow(id, { onGame, onLink }) {
  const stopped = new AbortController();
  /** @type {EventSource | undefined} */
  let source;
  let [failures, retry, version] = [0, 0, 0];

  function connect() {
    source?.close();
    clearTimeout(retry);
    // A browser has only six connections to a host, so a hidden tab gives its own back.
    if (stopped.signal.aborted || document.hidden) return;
    source = new EventSource(`${gamePath(id)}/events`);
    source.onmessage = (event) => {
      [failures, version] = [0, Number(event.lastEventId)];
      onLink(true);
      onGame(JSON.parse(event.data));
    };
    // EventSource retries by itself, but gives up for good on an error status such as 503.
    source.onerror = () => {
      source?.close();
      if (failures > 0) onLink(false);
      retry = setTimeout(connect, Math.min(250 * 2 ** failures++, MAX_DELAY_MS));
    };
  }

  const check = setInterval(async () => {
    const game = document.hidden ? null : await getGame(id).catch(() => null);
    if (game && game.version > version) connect();
  }, CHECK_MS);
  addEventListener("online", connect, { signal: stopped.signal });
  document.addEventListener("visibilitychange", connect, { signal: stopped.signal });
  connect();

  return () => {
    stopped.abort();
    clearInterval(check);
    connect();
  };
}

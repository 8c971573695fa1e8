// Shares one stream among the tabs of a browser, which has only six connections to a host. The tab
// that claimed it last holds it, and passes its events on.

import { onlineChanged } from "../api/connection.js";
import { listen } from "../api/stream.js";

/** @import { StreamEvent } from "../api/stream.js" */
/** @typedef {{ claim?: number, left?: true, event?: StreamEvent }} Message */

/** A holder that is silent for this long has been frozen or has crashed. */
const SILENCE_MS = 45_000;
/** Tabs wait up to this long before they take over, so that only one does. */
const TAKEOVER_MS = 300;

/**
 * @param {string} path
 * @param {{ signal: AbortSignal, token: string }} options
 * @param {(event: StreamEvent) => void} onEvent
 */
export function listenInAllTabs(path, { signal, token }, onEvent) {
  const channel = new BroadcastChannel(`${path} ${token}`);
  /** @type {{ claim: number, stream: AbortController } | null} */
  let held = null;
  let takeover = 0;

  /** @param {Message} message */
  const tell = (message) => channel.postMessage(message);

  function release() {
    clearTimeout(takeover);
    held?.stream.abort();
    held = null;
  }

  function claim() {
    release();
    held = { claim: Date.now() + Math.random(), stream: new AbortController() };
    tell({ claim: held.claim });
    listen(path, { signal: held.stream.signal, token }, (event) => {
      tell({ event });
      onEvent(event);
    });
  }

  /** @param {number} ms */
  function claimAfter(ms) {
    release();
    takeover = setTimeout(claim, ms + Math.random() * TAKEOVER_MS);
  }

  /** @param {MessageEvent<Message>} message */
  channel.onmessage = ({ data }) => {
    if (held && (data.claim ?? 0) < held.claim) return;
    claimAfter(data.left ? 0 : SILENCE_MS);
    if (data.event) onEvent(data.event);
  };

  function leave() {
    if (held) tell({ left: true });
    release();
  }

  addEventListener("pagehide", leave, { signal });
  document.addEventListener("visibilitychange", () => !document.hidden && claim(), { signal });
  onlineChanged.on((online) => online && held && claim(), signal);
  signal.addEventListener("abort", () => {
    leave();
    channel.close();
  });
  claim();
}

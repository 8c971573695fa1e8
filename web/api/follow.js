// Keeps up with a game or a tournament.

import { every } from "../ui/timers.js";
import { onlineChanged } from "./connection.js";
import { call } from "./request.js";
import { listen } from "./stream.js";

const CHECK_MS = 2500;
const HIDDEN_CHECK_MS = 15_000;

/**
 * @template {{ version: number }} T
 * @param {string} path
 * @param {object} options
 * @param {(latest: T) => void} options.onChange It may be given a version twice, or out of order.
 * @param {() => boolean} [options.isUrgent] Whether a stream that dies in silence must be noticed in seconds.
 * @param {AbortSignal} options.signal
 */
export function follow(path, { onChange, isUrgent = () => false, signal }) {
  let stream = new AbortController();
  let streamed = 0;
  let fetched = 0;
  let heardAt = performance.now();
  let checking = false;

  function connect() {
    stream.abort();
    // A browser has only six connections to a host, so a hidden tab gives its own back.
    if (document.hidden) return;
    stream = new AbortController();
    listen(`${path}/events`, { signal: AbortSignal.any([signal, stream.signal]) }, ({ data }) => {
      if (!data) return;
      streamed = data.version;
      heardAt = performance.now();
      onChange(data);
    });
  }

  /** The ETag makes this cheap. */
  async function check() {
    const quietMs = performance.now() - heardAt;
    if (checking || !isUrgent() || quietMs < (document.hidden ? HIDDEN_CHECK_MS : CHECK_MS)) return;
    // The stream has had since the last check to catch up.
    if (streamed < fetched) connect();
    checking = true;
    /** @type {T | null} */
    const latest = await call("GET", path, { once: true, signal }).catch(() => null);
    checking = false;
    heardAt = performance.now();
    if (!latest || signal.aborted) return;
    fetched = latest.version;
    onChange(latest);
  }

  every(CHECK_MS / 5, check, signal);
  onlineChanged.on((online) => online && connect(), signal);
  document.addEventListener("visibilitychange", connect, { signal });
  connect();
}

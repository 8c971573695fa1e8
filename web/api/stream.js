// Reads server-sent events. EventSource cannot send a token, and hides the comments that show a
// quiet stream to be alive.

import { sleep } from "../ui/timers.js";
import { probe } from "./connection.js";
import { tokenRefused } from "./request.js";

/**
 * Besides the service's own types, `open` starts each connection and `alive` stands for a comment.
 * @typedef {{ type: string, data?: any }} StreamEvent
 */

/** The service sends something every 15 s. */
const SILENCE_MS = 20_000;
const MAX_DELAY_MS = 4000;

/** @type {(block: string) => StreamEvent} */
function parse(block) {
  const type = /^event: ?(.*)$/m.exec(block)?.[1] ?? "message";
  // Not `.`, which stops at separators that JSON allows in a string.
  const data = /(?:^|\n)data: ?([^\n]*)/.exec(block)?.[1];
  return data ? { type, data: JSON.parse(data) } : { type: "alive" };
}

/**
 * The events of one connection, until it ends, fails or falls silent.
 * @param {string} path
 * @param {AbortSignal} stop
 * @param {string} [token]
 * @returns {AsyncGenerator<StreamEvent>}
 */
async function* connect(path, stop, token) {
  const dead = new AbortController();
  let watchdog = setTimeout(() => dead.abort(), SILENCE_MS);
  try {
    const response = await fetch(path, {
      headers: token ? { Authorization: `Bearer ${token}` } : {},
      cache: "no-store",
      signal: AbortSignal.any([stop, dead.signal]),
    });
    if (response.status === 401 && token) tokenRefused.emit(token);
    if (!response.ok || !response.body) return;
    yield { type: "open" };
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    let unfinished = "";
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      clearTimeout(watchdog);
      watchdog = setTimeout(() => dead.abort(), SILENCE_MS);
      const blocks = (unfinished + chunk.value).split("\n\n");
      unfinished = blocks.pop() ?? "";
      yield* blocks.map(parse);
    }
  } catch {
    // However it ended, the cure is to connect again.
  } finally {
    clearTimeout(watchdog);
    dead.abort();
  }
}

/**
 * Follows a stream through dropped connections. Each starts with the present state, so nothing that
 * was missed needs catching up on.
 * @param {string} path
 * @param {{ signal: AbortSignal, token?: string }} options
 * @param {(event: StreamEvent) => void} onEvent
 */
export async function listen(path, { signal, token }, onEvent) {
  for (let failures = 0; !signal.aborted; failures++) {
    for await (const event of connect(path, signal, token)) {
      if (signal.aborted) return;
      if (event.data) failures = 0;
      onEvent(event);
    }
    if (signal.aborted) return;
    probe();
    await sleep(Math.min(250 * 2 ** failures, MAX_DELAY_MS));
  }
}

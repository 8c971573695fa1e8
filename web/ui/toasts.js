// Messages that float over any page, and so move nothing on it.

import { Notice } from "./notice.js";
import { byId, html } from "./dom.js";
import { button } from "./parts.js";
import { redraw } from "./redraw.js";

/** @import { Child } from "./dom.js" */

const MAX_SHOWN = 3;
const BRIEF_MS = 8000;
const SUGGESTION_MS = 30_000;

/** @type {Map<string, { words: string, actions: () => Child[] }>} */
const toasts = new Map();

/** For what goes wrong outside a form or a game. It goes at the next press. */
export const pageNotice = new Notice();
byId("toasts").before(pageNotice.element);
addEventListener("click", () => pageNotice.show(), { capture: true });

function draw() {
  const shown = [...toasts].slice(-MAX_SHOWN);
  redraw(
    byId("toasts"),
    ...shown.map(([key, { words, actions }]) =>
      html("div", { className: "toast", data: { key } }, html("p", {}, words), ...actions()),
    ),
  );
}

/**
 * Shows a message until it is hidden, or replaced by another with its key.
 * @type {(key: string, words: string, actions?: () => Child[]) => void}
 */
export function showToast(key, words, actions = () => [dismissal(key)]) {
  toasts.set(key, { words, actions });
  draw();
}

/** @param {string} key */
export function hideToast(key) {
  if (toasts.delete(key)) draw();
}

/** @param {string} key */
const dismissal = (key) =>
  button("×", () => hideToast(key), { ariaLabel: "Dismiss", className: "quiet" });

/** Shows a message with a way to act on it, for half a minute. @type {(key: string, words: string, action: () => Child) => void} */
export function suggest(key, words, action) {
  showToast(key, words, () => [action(), dismissal(key)]);
  const shown = toasts.get(key);
  setTimeout(() => toasts.get(key) === shown && hideToast(key), SUGGESTION_MS);
}

/** Shows a message for a few seconds. @param {string} words */
export function mention(words) {
  showToast(words, words);
  setTimeout(() => hideToast(words), BRIEF_MS);
}

// Tells the user what went wrong, in the open dialog or beside the board.

import { byId } from "./dom.js";

/** Shows `text`, or hides the notice if there is none. */
export function notify(text = "") {
  const inDialog = document.querySelector("dialog[open] .notice");
  const notice = inDialog instanceof HTMLElement ? inDialog : byId("notice", HTMLElement);
  notice.textContent = text;
  notice.hidden = text === "";
}

/**
 * Runs what the user asked for, and says why if it fails.
 * @param {() => unknown} task
 */
export async function attempt(task) {
  notify();
  try {
    await task();
  } catch (error) {
    const cause = error instanceof Error ? error.message : String(error);
    // The API's details are clauses, and may start with a point such as h8.
    notify(`${cause.replace(/^[a-z](?!\d)/, (first) => first.toUpperCase())}.`);
  }
}

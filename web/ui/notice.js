// Tells the user what has happened, or what went wrong.

import { onlineChanged } from "../api/connection.js";
import { ApiError } from "../api/request.js";
import { explain } from "../words/problems.js";
import { byId, html } from "./dom.js";

/** Enough for a screen reader to have taken the words. */
const ANNOUNCEMENT_MS = 10_000;

export class Notice {
  element = html("p", { className: "notice", role: "alert" });

  /** Shows `words`, or nothing. `code` is that of the refusal that they explain. */
  show(words = "", code = "") {
    this.element.textContent = words;
    this.element.dataset.code = code;
  }

  /**
   * Runs what the user asked for, and says why if it fails.
   * @param {() => unknown} task
   * @param {Record<string, string>} [wording] Better words for some codes, in this place.
   * @returns {Promise<boolean>} Whether it succeeded.
   */
  async attempt(task, wording) {
    this.show();
    try {
      await task();
      return true;
    } catch (error) {
      if (error instanceof DOMException && error.name === "AbortError") return false;
      this.show(explain(error, wording), error instanceof ApiError ? error.code : "");
      return false;
    }
  }
}

/** Says something to a screen reader that others can see for themselves. @param {string} words */
export function announce(words) {
  const line = byId("announcer").appendChild(html("p", {}, words));
  setTimeout(() => line.remove(), ANNOUNCEMENT_MS);
}

onlineChanged.on((online) => {
  if (!online) return;
  for (const stale of document.querySelectorAll('[data-code="unreachable"]'))
    stale.textContent = "";
});

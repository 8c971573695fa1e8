// What this server offers and allows.

import { get } from "./request.js";

/** @import { Rulebook } from "../types.js" */

/** @type {Promise<Rulebook> | null} */
let kept = null;

/** It is asked for once, unless that fails. @returns {Promise<Rulebook>} */
export function getRules() {
  kept ??= get("rules").catch((error) => {
    kept = null;
    throw error;
  });
  return kept;
}

// Checks a name before it is sent, to say just what is wrong with it.

import { Refusal } from "./problems.js";

/** @import { Rulebook } from "../types.js" */

/** For the refusals that are left once the length is right. */
export const NAME_WORDING = { invalid_request: "That cannot be a name. Use letters or digits." };

/** The name without spaces around it. @type {(typed: string | undefined, rules: Rulebook) => string} */
export function checkedName(typed = "", { limits }) {
  const name = typed.trim();
  if ([...name.normalize()].length > limits.name_chars) {
    throw new Refusal(`A name can have up to ${limits.name_chars} characters.`);
  }
  // In a path, these would lead to another route.
  if (name === "." || name === "..") throw new Refusal(NAME_WORDING.invalid_request);
  return name;
}

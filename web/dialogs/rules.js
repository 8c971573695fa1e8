// The rules dialog, and the choices in other dialogs that come from the same answer.

import { byId, fill, html } from "../dom.js";
import { capitalised } from "../words.js";
import { setUpDialog } from "./dialog.js";

/** @import { Rulebook } from "../types.js" */

const DEFAULT_LEVEL = 3;
const SWAP2 =
  "The opener places three stones. The other player picks a colour, or places two more and lets the opener pick. " +
  "That takes away the advantage of moving first.";

/** @param {Rulebook} rulebook */
export function setUpRules({ rules, sizes, ai_levels }) {
  setUpDialog("rules");
  const entries = [...rules, { name: "swap2", description: SWAP2 }];
  fill(
    byId("rule-list", HTMLElement),
    ...entries.flatMap(({ name, description }) => [
      html("dt", {}, capitalised(name)),
      html("dd", {}, description),
    ]),
  );
  fill(
    byId("level-list", HTMLElement),
    ...ai_levels.map(({ description, rating }) =>
      html("li", {}, `${description} Rated ${rating}.`),
    ),
  );

  for (const select of document.querySelectorAll("[data-rules]")) {
    select.append(...rules.map(({ name }) => new Option(capitalised(name), name)));
  }
  for (const id of ["levels", "import-levels"]) {
    const options = ai_levels.map(
      ({ level }) =>
        new Option(String(level), String(level), level === DEFAULT_LEVEL, level === DEFAULT_LEVEL),
    );
    byId(id, HTMLSelectElement).append(...options);
  }
  Object.assign(byId("size", HTMLInputElement), {
    min: sizes.min,
    max: sizes.max,
    value: sizes.default,
  });
}

// The fields for a game's terms, which a new game, a seek and a tournament share.

import { html } from "../ui/dom.js";
import { input, select, showFields } from "../ui/forms.js";
import { RULES } from "../words/game.js";
import { OPENINGS } from "../words/openings.js";

/** @import { Values } from "../ui/forms.js" */
/** @import { Opening, Rule, Rulebook, Terms } from "../types.js" */

const DAY_S = 86_400;
/** The renju openings need this size. */
const RENJU_SIZE = 15;

/** A clock is minutes each and seconds added a move. @type {[value: string, label: string][]} */
const PACES = [
  ["none", "No clock"],
  ["3+2", "3 min + 2 s"],
  ["5+3", "5 min + 3 s"],
  ["10+5", "10 min + 5 s"],
  ["30+20", "30 min + 20 s"],
  ["1d", "1 day a move"],
  ["3d", "3 days a move"],
  ["custom", "Another clock…"],
];

/** @type {(values: Values) => Pick<Terms, "clock" | "deadlines">} */
function timeFrom({ pace = "none", minutes, increment }) {
  if (pace === "none") return {};
  if (pace.endsWith("d")) {
    const move_s = DAY_S * Number.parseInt(pace);
    return { deadlines: { first_move_s: move_s, move_s } };
  }
  const [each, added] = pace === "custom" ? [minutes, increment] : pace.split("+");
  return { clock: { initial_s: Math.round(60 * Number(each)), increment_s: Number(added) } };
}

/** @type {(values: Values) => Terms} */
export const termsFrom = (values) => ({
  rule: /** @type {Rule} */ (values.rule),
  size: values.size ? Number(values.size) : undefined,
  opening: /** @type {Opening | undefined} */ (values.opening),
  rated: Boolean(values.rated),
  ...timeFrom(values),
});

/** Offers only what goes together. @type {(rules: Rulebook, pace?: string) => HTMLElement} */
export function termsFields({ sizes }, pace = "none") {
  const openings = Object.entries(OPENINGS);
  const size = { type: "number", required: true, min: `${sizes.min}`, max: `${sizes.max}` };
  const description = html("p", { className: "faint wide" });
  const fields = html(
    "div",
    { className: "fields" },
    select("Rule", "rule", RULES),
    select("Time", "pace", PACES, pace),
    input("Minutes each", "minutes", {
      type: "number",
      required: true,
      min: "0.1",
      max: "10080",
      step: "any",
      value: "15",
    }),
    input("Seconds added a move", "increment", {
      type: "number",
      min: "0",
      max: `${DAY_S}`,
      value: "10",
    }),
    select(
      "Opening",
      "opening",
      openings.map(([id, { name }]) => [id, name]),
    ),
    input("Board size", "size", { ...size, value: `${sizes.default}` }),
    description,
  );

  /** @param {string} name */
  const menu = (name) => /** @type {HTMLSelectElement} */ (fields.querySelector(`[name=${name}]`));
  function adapt() {
    const isRenju = menu("rule").value === "renju";
    for (const option of menu("opening").options) {
      const { renju = isRenju } = OPENINGS[/** @type {Opening} */ (option.value)];
      option.hidden = option.disabled = renju !== isRenju;
      if (option.disabled && option.selected) menu("opening").value = "free";
    }
    const opening = /** @type {Opening} */ (menu("opening").value);
    const isCustom = menu("pace").value === "custom";
    const isSizeFixed = Boolean(OPENINGS[opening].renju) && sizes.default === RENJU_SIZE;
    showFields(fields, { minutes: isCustom, increment: isCustom, size: !isSizeFixed });
    description.textContent = opening === "free" ? "" : OPENINGS[opening].description;
  }
  fields.onchange = adapt;
  adapt();
  return fields;
}

/** For the one refusal that the fields do not rule out. */
export const TERMS_WORDING = {
  invalid_request:
    "Those settings do not go together. A rated game needs a board of 15 or more, and an opening needs room.",
};

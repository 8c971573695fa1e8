// The dial for the AI's strength, which is a rating.

import { recall, remember } from "../session/storage.js";
import { html } from "../ui/dom.js";

/** @import { SeatRequest } from "../types.js" */

const GENTLE = 600;
/** One notch past the highest rating that can be asked for, which stands for the top level. */
const FULL = 3100;
const TOP_LEVEL = 8;
/** @type {[from: number, name: string][]} */
const BANDS = [
  [FULL, "Full strength"],
  [2500, "Master"],
  [2000, "Expert"],
  [1500, "Strong"],
  [1100, "Steady"],
  [700, "Casual"],
  [0, "Gentle"],
];

/** The strength that was last dialled. */
export const strength = () => recall("strength") ?? GENTLE;

/** @returns {SeatRequest} */
export const aiSeat = () =>
  strength() < FULL ? { ai_rating: strength() } : { ai_level: TOP_LEVEL };

export const aiName = () => (strength() < FULL ? `AI ${strength()}` : `AI level ${TOP_LEVEL}`);

export function strengthDial() {
  const reading = html("strong", { ariaHidden: "true" });
  const dial = html("input", {
    type: "range",
    name: "strength",
    min: "100",
    max: `${FULL}`,
    step: "50",
  });
  dial.valueAsNumber = strength();
  function read() {
    const rating = dial.valueAsNumber;
    const band = BANDS.find(([from]) => rating >= from)?.[1];
    reading.textContent = dial.ariaValueText = rating < FULL ? `${band}, ${rating}` : `${band}`;
  }
  dial.oninput = () => {
    remember("strength", dial.valueAsNumber);
    read();
  };
  read();
  return html("label", { className: "dial" }, html("span", {}, "The AI’s strength"), reading, dial);
}

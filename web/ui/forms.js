// Forms and their fields.

import { html } from "./dom.js";
import { Notice } from "./notice.js";
import { PRIMARY, row } from "./parts.js";

/** @import { Child } from "./dom.js" */
/** @typedef {Record<string, string>} Values */
/** @typedef {Record<string, string> | string[][]} Choices Values with their labels. */

/** @param {Choices} choices */
const entries = (choices) => (Array.isArray(choices) ? choices : Object.entries(choices));

/** @type {(label: string, control: HTMLElement) => HTMLLabelElement} */
export const field = (label, control) => html("label", {}, html("span", {}, label), control);

/** @type {(label: string, name: string, properties?: Partial<HTMLInputElement>) => HTMLLabelElement} */
export const input = (label, name, properties = {}) =>
  field(label, html("input", { name, ...properties }));

/** @type {(label: string, name: string, choices: Choices, chosen?: string | null) => HTMLLabelElement} */
export function select(label, name, choices, chosen) {
  const options = entries(choices).map(([value, words]) =>
    html("option", { value, defaultSelected: value === chosen }, words),
  );
  return field(label, html("select", { name }, ...options));
}

/** @type {(label: string, name: string, checked?: boolean) => HTMLLabelElement} */
export const checkbox = (label, name, checked = false) =>
  html("label", { className: "check" }, html("input", { type: "checkbox", name, checked }), label);

/** One choice of a few, all in view. @type {(legend: string, name: string, choices: Choices, chosen: string) => HTMLElement} */
export const segments = (legend, name, choices, chosen) =>
  html(
    "fieldset",
    { className: "segments" },
    html("legend", { className: "unseen" }, legend),
    ...entries(choices).map(([value, words]) =>
      html(
        "label",
        {},
        html("input", { type: "radio", name, value, checked: value === chosen }),
        words,
      ),
    ),
  );

/** @type {(...children: Child[]) => HTMLElement} */
export const grid = (...children) => html("div", { className: "fields" }, ...children);

/** A form's text fields by name. Those that are hidden or unticked are missing. @type {(form: HTMLFormElement) => Values} */
export function valuesOf(form) {
  const all = [...new FormData(form)];
  return Object.fromEntries(
    all.flatMap(([name, value]) => (typeof value === "string" ? [[name, value]] : [])),
  );
}

/** Shows or hides fields by name. @type {(within: Element, shown: Record<string, boolean>) => void} */
export function showFields(within, shown) {
  for (const label of within.querySelectorAll("label")) {
    const control = label.querySelector("input, select");
    const isShown = shown[control?.getAttribute("name") ?? ""];
    if (isShown === undefined) continue;
    label.hidden = !isShown;
    control?.toggleAttribute("disabled", !isShown);
  }
}

/**
 * @typedef {object} FormOptions
 * @property {string} action The words on its button.
 * @property {(values: Values, form: HTMLFormElement) => unknown} onSubmit
 * @property {Record<string, string>} [wording] Better words for some refusals.
 * @property {Child} [other] Another button.
 */

/**
 * A form that is sent once at a time, and shows a refusal beside its button.
 * @type {(options: FormOptions, ...fields: Child[]) => HTMLFormElement}
 */
export function form({ action, onSubmit, wording, other }, ...fields) {
  const notice = new Notice();
  const buttons = row(other, html("button", PRIMARY, action));
  const foot = html("div", { className: "foot" }, notice.element, buttons);
  const element = html(
    "form",
    { className: "stack", oninput: () => notice.show() },
    ...fields,
    foot,
  );
  element.onsubmit = async (event) => {
    event.preventDefault();
    if (buttons.ariaBusy) return;
    buttons.ariaBusy = "true";
    const succeeded = await notice.attempt(() => onSubmit(valuesOf(element), element), wording);
    buttons.ariaBusy = null;
    if (!succeeded) foot.scrollIntoView({ block: "nearest" });
  };
  return element;
}

/**
 * Fields that take effect as they change.
 * @type {(onChange: (values: Values) => unknown, ...fields: Child[]) => HTMLFormElement}
 */
export function filters(onChange, ...fields) {
  const element = html("form", { className: "fields filters" }, ...fields);
  element.oninput = () => onChange(valuesOf(element));
  element.onsubmit = (event) => event.preventDefault();
  return element;
}

// The small parts that pages are made of.

import { html } from "./dom.js";

/** @import { Child } from "./dom.js" */
/** @import { Color } from "../types.js" */

export const PRIMARY = { className: "primary" };
export const QUIET = { className: "quiet" };

/** Unlike `disabled`, this lets a button keep the focus. @param {boolean} available */
export const onlyIf = (available) => ({ ariaDisabled: String(!available) });

/** @type {(label: string, onclick: () => unknown, properties?: Parameters<typeof html<"button">>[1]) => HTMLButtonElement} */
export const button = (label, onclick, properties = {}) =>
  html("button", { type: "button", onclick, ...properties }, label);

/** @type {(href: string, label: Child, className?: string) => HTMLAnchorElement} */
export const link = (href, label, className = "") => html("a", { href, className }, label);

/** @type {(...children: Child[]) => HTMLElement} */
export const row = (...children) => html("div", { className: "row" }, ...children);

/** @type {(...children: Child[]) => HTMLElement} */
export const text = (...children) => html("p", {}, ...children);

/** @type {(...children: Child[]) => HTMLElement} */
export const aside = (...children) => html("p", { className: "faint" }, ...children);

/** @type {(label: string, kind?: string) => HTMLElement} */
export const tag = (label, kind = "") => html("span", { className: `tag ${kind}` }, label);

/** @type {(color: Color) => HTMLElement} */
export const chip = (color) =>
  html("span", { className: `chip ${color}`, role: "img", ariaLabel: color });

/** @type {(title: string, ...children: Child[]) => HTMLElement} */
export const card = (title, ...children) =>
  html("section", { className: "card", tabIndex: -1 }, html("h2", {}, title), ...children);

/** A page's heading, with its main actions. @type {(title: string, ...actions: Child[]) => HTMLElement} */
export const masthead = (title, ...actions) =>
  html("div", { className: "masthead" }, html("h1", { dir: "auto" }, title), row(...actions));

/** @type {(...children: Child[]) => HTMLElement} */
export const stack = (...children) => html("div", { className: "stack" }, ...children);

/** Side by side where there is room. @type {(...children: Child[]) => HTMLElement} */
export const columns = (...children) => html("div", { className: "columns" }, ...children);

/** @type {(label: string, value: string, note?: string) => HTMLElement} */
export const figure = (label, value, note) =>
  html(
    "div",
    { className: "figure" },
    html("small", {}, label),
    html("strong", {}, value),
    note && html("small", {}, note),
  );

/** The first cell of each row names it. @type {(headings: string[], rows: Child[][]) => HTMLElement} */
export const table = (headings, rows) =>
  html(
    "table",
    {},
    html(
      "thead",
      {},
      html("tr", {}, ...headings.map((each) => html("th", { scope: "col" }, each))),
    ),
    html(
      "tbody",
      {},
      ...rows.map(([name, ...cells]) =>
        html(
          "tr",
          {},
          html("th", { scope: "row" }, name),
          ...cells.map((cell) => html("td", {}, cell)),
        ),
      ),
    ),
  );

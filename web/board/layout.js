// The layout of a page with a board. Only a strip of fixed height is ever above it, so it never moves.

import { html } from "../ui/dom.js";

/** @import { Child } from "../ui/dom.js" */
/** @import { Board } from "./board.js" */

/** @type {(strip: HTMLElement, board: Board, ...panels: Child[]) => HTMLElement} */
export const boardLayout = (strip, board, ...panels) =>
  html(
    "div",
    { className: "table" },
    html("div", { className: "strip" }, strip),
    html("div", { className: "board-frame" }, board.element),
    html("div", { className: "panels" }, ...panels),
  );

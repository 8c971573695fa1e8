// The tab's title: what needs the user, and then what is on show.

import { dotted } from "../words/text.js";

let page = "";
let attention = "";

const draw = () => (document.title = dotted(attention, page, "Gomoku"));

/** @param {string} title */
export function setTitle(title) {
  page = title;
  draw();
}

/** @param {string} words */
export function setAttention(words) {
  attention = words;
  draw();
}

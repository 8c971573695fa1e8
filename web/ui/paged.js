// A list that the API gives a page at a time.

import { html } from "./dom.js";
import { aside, button } from "./parts.js";
import { redraw } from "./redraw.js";
import { pageNotice } from "./toasts.js";

/** @import { Child } from "./dom.js" */
/** @import { List } from "../types.js" */

/** @template T */
export class PagedList {
  element = html("div", { className: "stack" });
  #draw;
  #empty;
  #latest = 0;

  /**
   * @param {(items: T[]) => Child} draw
   * @param {string} empty What to say if there is nothing.
   */
  constructor(draw, empty) {
    this.#draw = draw;
    this.#empty = empty;
  }

  /**
   * Shows the first page, or the next after `earlier`. Of loads that overlap, the last one asked for wins.
   * @param {(cursor: string) => Promise<List<T>>} getPage
   * @param {T[]} earlier
   */
  async load(getPage, cursor = "", earlier = []) {
    const turn = ++this.#latest;
    const { items, next } = await getPage(cursor);
    if (turn !== this.#latest) return;
    const all = [...earlier, ...items];
    redraw(
      this.element,
      all.length > 0 ? this.#draw(all) : !next && aside(this.#empty),
      next && button("More", () => pageNotice.attempt(() => this.load(getPage, next, all))),
    );
  }
}

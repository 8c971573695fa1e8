// A board to aim and play on with a mouse, a finger or the keyboard. It knows no rules.

import { svg } from "../ui/dom.js";
import { announce } from "../ui/notice.js";
import { redraw } from "../ui/redraw.js";
import { cursorOf, gridOf, markOf, shading, stoneOf, zoneOf } from "./drawing.js";
import { MARGIN, isOnBoard, placeOf, pointAt } from "./geometry.js";

/** @import { Color } from "../types.js" */
/** @import { Mark, Stone, Zone } from "./drawing.js" */

/**
 * @typedef {object} Scene
 * @property {number} size
 * @property {Stone[]} stones
 * @property {Mark[]} [marks]
 * @property {Zone | null} [zone]
 * @property {Color | null} [next] The stone that the user would place, if they may.
 * @property {boolean} [isBusy]
 */

/**
 * @typedef {object} Handlers
 * @property {(point: string) => unknown} onPick
 * @property {(advice: string) => void} onAim A first tap has only aimed.
 * @property {(plies: number) => void} [onStep]
 */

/** Lines closer than this are easy to miss with a finger, so a first tap only aims. */
const FINGER_PX = 36;
/** @type {Record<string, [rows: number, cols: number]>} */
const ARROWS = { ArrowUp: [1, 0], ArrowDown: [-1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
/** @type {Record<string, number>} */
const STEPS = { PageUp: -1, PageDown: 1, Home: -Infinity, End: Infinity };

export class Board {
  element = svg("svg", { id: "board", tabindex: 0, role: "application" });
  #grid = svg("g", { "aria-hidden": "true" });
  #position = svg("g", { "aria-hidden": "true" });
  #cursor = svg("g");
  /** @type {Scene} */
  #scene = { size: 0, stones: [] };
  /** @type {string | null} */
  #aimed = null;
  #byTouch = false;
  #handlers;

  /** @param {Handlers} handlers */
  constructor(handlers) {
    this.#handlers = handlers;
    const { element } = this;
    const stepping = handlers.onStep ? ", Page Up and Page Down step through the game" : "";
    element.ariaLabel = `Board. Arrow keys aim, Enter plays, S reads the stones${stepping}.`;
    element.append(shading(), this.#grid, this.#position, this.#cursor);
    element.onpointerdown = (event) => (this.#byTouch = event.pointerType === "touch");
    element.onpointermove = (event) => {
      if (event.pointerType !== "touch") this.#aim(this.#pointUnder(event));
    };
    element.onpointerleave = (event) => {
      if (event.pointerType !== "touch") this.#aim(null);
    };
    element.onclick = (event) => this.#onClick(event);
    element.onkeydown = (event) => this.#onKey(event);
  }

  /** @param {Scene} scene */
  draw(scene) {
    const { size, stones, marks = [], zone, isBusy } = scene;
    if (size !== this.#scene.size) {
      const extent = size - 1 + 2 * MARGIN;
      this.element.setAttribute("viewBox", `${-MARGIN} ${-MARGIN} ${extent} ${extent}`);
      this.#grid.replaceChildren(...gridOf(size));
    }
    this.#scene = scene;
    this.element.ariaBusy = String(Boolean(isBusy));
    this.element.classList.toggle("playable", Boolean(scene.next));
    redraw(
      this.#position,
      ...(zone ? zoneOf(zone, size) : []),
      ...stones.flatMap((stone) => stoneOf(stone, size)),
      ...marks.map((mark) => markOf(mark, size)),
    );
    this.#aim(this.#aimed);
  }

  /** What is on a point, in words, or null if it is free. @param {string} point */
  #contentOf(point) {
    const { stones, marks = [] } = this.#scene;
    const stone = stones.find((each) => each.point === point);
    if (stone) return stone.isTrial ? `${stone.color}, not yet placed` : stone.color;
    const isForbidden = marks.some((mark) => mark.point === point && mark.kind === "forbidden");
    return isForbidden ? "forbidden" : null;
  }

  /** @param {string | null} point */
  #aim(point) {
    const { size, next = null } = this.#scene;
    this.#aimed = point;
    const ghost = point && !this.#contentOf(point) ? next : null;
    this.#cursor.replaceChildren();
    if (point) redraw(this.#cursor, ...cursorOf(point, ghost, size));
  }

  /** @param {MouseEvent} event */
  #pointUnder({ clientX, clientY }) {
    const { size } = this.#scene;
    const toBoard = this.element.getScreenCTM()?.inverse();
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(toBoard);
    const place = { row: size - Math.round(y), col: Math.round(x) + 1 };
    return isOnBoard(place, size) ? pointAt(place) : null;
  }

  /** @param {MouseEvent} event */
  #onClick(event) {
    const point = this.#pointUnder(event);
    // The first click of the two may have been on a dialog or a page that has since gone.
    if (!point || (!this.#byTouch && event.detail > 1)) return;
    const isCramped = this.#byTouch && (this.element.getScreenCTM()?.a ?? 0) < FINGER_PX;
    if (isCramped && point !== this.#aimed && this.#scene.next) {
      this.#aim(point);
      this.#handlers.onAim(`Tap ${point} again to choose it.`);
      return;
    }
    if (this.#byTouch) this.#aim(null);
    this.#handlers.onPick(point);
  }

  /** The first key aims at the last move, or the centre. @param {[rows: number, cols: number]} shift */
  #aimByKey([rows, cols]) {
    const { size, marks = [] } = this.#scene;
    const middle = Math.floor(size / 2) + 1;
    let point =
      marks.find(({ kind }) => kind === "last")?.point ?? pointAt({ row: middle, col: middle });
    if (this.#aimed) {
      const { row, col } = placeOf(this.#aimed);
      const to = { row: row + rows, col: col + cols };
      point = isOnBoard(to, size) ? pointAt(to) : this.#aimed;
    }
    this.#aim(point);
    announce(`${point}, ${this.#contentOf(point) ?? "empty"}`);
  }

  #readStones() {
    const byColor = Map.groupBy(this.#scene.stones, ({ color }) => color);
    const lists = [...byColor].map(
      ([color, stones]) =>
        `${color}: ${stones
          .map(({ point }) => point)
          .sort()
          .join(", ")}.`,
    );
    announce(lists.join(" ") || "The board is empty.");
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const arrow = ARROWS[event.key];
    const step = STEPS[event.key];
    if (step && this.#handlers.onStep) {
      this.#handlers.onStep(step);
    } else if (arrow) {
      this.#aimByKey(arrow);
    } else if (event.key.toLowerCase() === "s") {
      this.#readStones();
    } else if (event.key !== "Enter" && event.key !== " ") {
      return;
    } else if (!this.#aimed) {
      this.#aimByKey([0, 0]);
    } else if (!event.repeat) {
      this.#handlers.onPick(this.#aimed);
    }
    event.preventDefault();
  }
}

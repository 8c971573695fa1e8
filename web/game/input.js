// Aims and plays with a mouse, a finger or the keyboard.

import { byId } from "../dom.js";
import { notify } from "../notice.js";
import { actor } from "../words.js";
import { drawCursor, stonesOf } from "./board.js";
import { play } from "./commands.js";
import { isOnBoard, placeOf, pointAt } from "./geometry.js";
import { current, goTo, ownColors, shownPly, subscribe } from "./state.js";

/** Lines closer than this are easy to miss with a finger, so a first tap only aims. */
const FINGER_PX = 36;
/** @type {Record<string, [rows: number, cols: number]>} */
const ARROWS = { ArrowUp: [1, 0], ArrowDown: [-1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
/** @type {Record<string, number>} */
const STEPS = { PageUp: -1, PageDown: 1, Home: -Infinity, End: Infinity };

const board = byId("board", SVGSVGElement);
/** @type {string | null} */
let aimed = null;

/** @param {string | null} point */
function aim(point) {
  const state = current();
  if (!state) return;
  const { game, ply, busy } = state;
  aimed = point && isOnBoard(placeOf(point), game.size) ? point : null;
  const isFoul = game.forbidden.some((foul) => foul.point === aimed);
  const mayMove =
    !isFoul && ply === null && !busy && ownColors(game).some((color) => color === actor(game));
  drawCursor(aimed, game.size, mayMove && aimed && !stonesOf(state).has(aimed) ? game.turn : null);
}

/** @param {MouseEvent} event */
function pointUnder(event) {
  const size = current()?.game.size ?? 0;
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(
    board.getScreenCTM()?.inverse(),
  );
  const place = { row: size - Math.round(y), col: Math.round(x) + 1 };
  return isOnBoard(place, size) ? pointAt(place) : null;
}

/** @type {(event: MouseEvent, byTouch: boolean) => void} */
function onClick(event, byTouch) {
  const point = pointUnder(event);
  const isCramped = byTouch && (board.getScreenCTM()?.a ?? 0) < FINGER_PX;
  if (point && isCramped && point !== aimed && current()?.game.status === "playing") {
    aim(point);
    notify(`Tap ${point} again to play there.`);
  } else if (point) {
    if (byTouch) aim(null);
    play(point);
  }
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const state = current();
  if (!state || event.altKey || event.ctrlKey || event.metaKey) return;
  const [arrow, step, middle] = [
    ARROWS[event.key],
    STEPS[event.key],
    Math.ceil(state.game.size / 2),
  ];
  const from = placeOf(
    aimed ?? state.game.last_move?.point ?? pointAt({ row: middle, col: middle }),
  );
  if (step) {
    goTo(shownPly(state) + step);
  } else if (arrow) {
    const to = aimed ? { row: from.row + arrow[0], col: from.col + arrow[1] } : from;
    const point = pointAt(isOnBoard(to, state.game.size) ? to : from);
    aim(point);
    byId("cursor", HTMLElement).textContent = `${point}, ${stonesOf(state).get(point) ?? "empty"}`;
  } else if (event.key === "Enter" || event.key === " ") {
    if (aimed) play(aimed);
    else aim(pointAt(from));
  } else {
    return;
  }
  event.preventDefault();
}

export function setUpInput() {
  let byTouch = false;
  board.addEventListener("pointerdown", (event) => (byTouch = event.pointerType === "touch"));
  board.addEventListener(
    "pointermove",
    (event) => event.pointerType !== "touch" && aim(pointUnder(event)),
  );
  board.addEventListener("pointerleave", (event) => event.pointerType !== "touch" && aim(null));
  board.addEventListener("click", (event) => onClick(event, byTouch));
  board.addEventListener("keydown", onKey);
  subscribe(() => aim(aimed));
}

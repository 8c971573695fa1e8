// Draws the board.

import { byId, fill, svg } from "../dom.js";
import { COLORS } from "../words.js";
import { MARGIN, centreOf, letter, starPoints } from "./geometry.js";
import { shownPly } from "./state.js";

/** @import { Color } from "../types.js" */
/** @import { State } from "./state.js" */

const board = byId("board", SVGSVGElement);
const [grid, stones, marks, cursor] = [svg("g"), svg("g"), svg("g"), svg("g")];

/** @param {Color} color */
const shading = (color) =>
  svg(
    "radialGradient",
    { id: `${color}-stone`, cx: 0.35, cy: 0.3, r: 0.75 },
    svg("stop"),
    svg("stop", { offset: 1 }),
  );

board.append(svg("defs", {}, ...COLORS.map(shading)), grid, stones, marks, cursor);

/** @type {(kind: string, point: string, size: number, r: number) => SVGElement} */
const disc = (kind, point, size, r) =>
  svg("circle", { class: kind, "data-point": point, ...centreOf(point, size), r });

/**
 * Browsers misplace text under a pixel high, so it is set large and scaled down.
 * @type {(x: number, y: number, text: string) => SVGElement}
 */
const label = (x, y, text) => svg("text", { transform: `translate(${x} ${y}) scale(0.02)` }, text);

/** @param {number} size */
function drawGrid(size) {
  const [last, extent] = [size - 1, size - 1 + 2 * MARGIN];
  const lines = Array.from({ length: size }, (_, index) => index);
  const edges = [-0.78, last + 0.78];
  board.setAttribute("viewBox", `${-MARGIN} ${-MARGIN} ${extent} ${extent}`);
  fill(
    grid,
    svg("path", {
      class: "lines",
      d: lines.map((at) => `M${at} 0V${last}M0 ${at}H${last}`).join(""),
    }),
    svg("rect", { class: "lines frame", width: last, height: last }),
    ...starPoints(size).map((point) => disc("star", point, size, 0.09)),
    ...edges.flatMap((edge) => lines.map((at) => label(at, edge, letter(at + 1)))),
    ...edges.flatMap((edge) => lines.map((at) => label(edge, at, String(size - at)))),
  );
}

/**
 * The stones of the position on show, by point.
 * @param {State} state
 */
export function stonesOf(state) {
  const { setup, moves } = state.game;
  /** @type {Map<string, Color>} */
  const placed = new Map();
  for (const color of COLORS) for (const point of setup?.[color] ?? []) placed.set(point, color);
  for (const { point, color } of moves.slice(0, shownPly(state))) placed.set(point, color);
  return placed;
}

/** @param {State} state */
export function drawBoard(state) {
  const { game, ply, pending, hint, review } = state;
  const { size } = game;
  const placed = stonesOf(state);
  let last = game.moves[shownPly(state) - 1]?.point;
  if (pending && game.turn && !placed.has(pending)) {
    placed.set(pending, game.turn);
    last = pending;
  }
  const remark = review?.moves[shownPly(state) - 1];
  const better = remark && !["best", "good"].includes(remark.verdict) ? remark.best_move : null;
  const advice = better ?? (ply === null ? hint : null);
  const fouls = ply === null && !pending ? game.forbidden : [];

  drawGrid(size);
  fill(
    stones,
    ...Array.from(placed, ([point, color]) => disc(`stone ${color}`, point, size, 0.46)),
  );
  fill(
    marks,
    ...fouls.map(({ point }) => {
      const { cx, cy } = centreOf(point, size);
      const d = `M${cx - 0.18} ${cy - 0.18}l.36.36m0-.36l-.36.36`;
      return svg("path", { class: "forbidden", "data-point": point, d });
    }),
    ...((ply === null && game.result?.line) || []).map((point) =>
      disc("winning", point, size, 0.46),
    ),
    last && disc("last", last, size, 0.13),
    advice && disc("advice", advice, size, 0.34),
  );
}

/**
 * Marks the point that the user is aiming at, with the stone that would go there.
 * @type {(point: string | null, size: number, color: Color | null) => void}
 */
export function drawCursor(point, size, color) {
  fill(
    cursor,
    point && color && disc(`ghost ${color}`, point, size, 0.46),
    point && disc("aim", point, size, 0.54),
  );
}

// Draws a position. Lengths are in gaps between lines.

import { svg } from "../ui/dom.js";
import { COLORS } from "../words/game.js";
import { centreOf, letter, starPoints } from "./geometry.js";

/** @import { Color } from "../types.js" */

/** @typedef {{ point: string, color: Color, number?: number, isTrial?: boolean }} Stone `isTrial` if it is only being tried or offered. */
/** @typedef {{ point: string, kind: "last" | "winning" | "advice" | "forbidden" | "wrong" }} Mark */
/** @typedef {{ reach: number, isOutside: boolean }} Zone A square around the centre. */

/** @type {(kind: string, point: string, size: number, r: number) => SVGElement} */
const disc = (kind, point, size, r) =>
  svg("circle", {
    class: kind,
    "data-key": `${kind} ${point}`,
    "data-point": point,
    ...centreOf(point, size),
    r,
  });

/**
 * Browsers misplace text under a pixel high, so it is set large and scaled down.
 * @type {(x: number, y: number, words: string, kind: string) => SVGElement}
 */
const label = (x, y, words, kind) =>
  svg("text", { class: kind, transform: `translate(${x} ${y}) scale(0.02)` }, words);

/** @param {Color} color */
const gradient = (color) =>
  svg(
    "radialGradient",
    { id: `${color}-stone`, cx: 0.35, cy: 0.3, r: 0.75 },
    svg("stop"),
    svg("stop", { offset: 1 }),
  );

export const shading = () => svg("defs", {}, ...COLORS.map(gradient));

/** @param {number} size */
export function gridOf(size) {
  const last = size - 1;
  const lines = Array.from({ length: size }, (_, index) => index);
  const edges = [-0.78, last + 0.78];
  const d = lines.map((at) => `M${at} 0V${last}M0 ${at}H${last}`).join("");
  return [
    svg("path", { class: "lines", d }),
    svg("rect", { class: "lines frame", width: last, height: last }),
    ...starPoints(size).map((point) => disc("star", point, size, 0.09)),
    ...edges.flatMap((edge) => lines.map((at) => label(at, edge, letter(at + 1), "coordinate"))),
    ...edges.flatMap((edge) => lines.map((at) => label(edge, at, `${size - at}`, "coordinate"))),
  ];
}

/** Shades where a stone may not go. @type {(zone: Zone, size: number) => SVGElement[]} */
export function zoneOf({ reach, isOutside }, size) {
  const middle = Math.floor(size / 2) + 1;
  const { cx, cy } = centreOf(`${letter(middle)}${middle}`, size);
  const side = 2 * reach + 1;
  const square = `M${cx - side / 2} ${cy - side / 2}h${side}v${side}h${-side}z`;
  const whole = `M-.5 -.5h${size}v${size}h${-size}z`;
  return [
    svg("path", { class: "barred", d: isOutside ? square : whole + square }),
    svg("path", { class: "zone", d: square, "data-side": side }),
  ];
}

/** @type {(stone: Stone, size: number) => SVGElement[]} */
export function stoneOf({ point, color, number, isTrial }, size) {
  const { cx, cy } = centreOf(point, size);
  const body = disc(`${isTrial ? "trial" : "stone"} ${color}`, point, size, 0.46);
  const parts = isTrial ? [body] : [disc("shadow", point, size, 0.46), body];
  return number ? [...parts, label(cx, cy, String(number), `number on-${color}`)] : parts;
}

/** @type {(kind: Mark["kind"], ...points: (string | null | undefined)[]) => Mark[]} */
export const marked = (kind, ...points) =>
  points.flatMap((point) => (point ? [{ point, kind }] : []));

const RADII = { last: 0.13, winning: 0.46, advice: 0.34 };

/** @type {(mark: Mark, size: number) => SVGElement} */
export function markOf({ point, kind }, size) {
  if (kind !== "forbidden" && kind !== "wrong") return disc(kind, point, size, RADII[kind]);
  const { cx, cy } = centreOf(point, size);
  const d = `M${cx - 0.18} ${cy - 0.18}l.36.36m0-.36l-.36.36`;
  return svg("path", { class: kind, "data-point": point, d });
}

/**
 * Marks the point aimed at, with its two lines and the stone that would go there.
 * @type {(point: string, color: Color | null, size: number) => (SVGElement | null)[]}
 */
export function cursorOf(point, color, size) {
  const { cx, cy } = centreOf(point, size);
  return [
    svg("path", { class: "sights", d: `M${cx} 0V${size - 1}M0 ${cy}H${size - 1}` }),
    color && disc(`ghost ${color}`, point, size, 0.46),
    disc("aim", point, size, 0.54),
  ];
}

// Points such as h8, and where they are in the board's SVG, whose unit is the gap between lines.

/** @typedef {{ row: number, col: number }} Place */

/** The room for coordinates around the outer lines. */
export const MARGIN = 1.15;

/** @param {number} col */
export const letter = (col) => String.fromCharCode(96 + col);

/** @param {Place} place */
export const pointAt = ({ row, col }) => `${letter(col)}${row}`;

/** @type {(point: string) => Place} */
export const placeOf = (point) => ({ row: Number(point.slice(1)), col: point.charCodeAt(0) - 96 });

/** Row 1 is at the bottom. @type {(point: string, size: number) => { cx: number, cy: number }} */
export function centreOf(point, size) {
  const { row, col } = placeOf(point);
  return { cx: col - 1, cy: size - row };
}

/** @type {(place: Place, size: number) => boolean} */
export const isOnBoard = ({ row, col }, size) =>
  Math.min(row, col) >= 1 && Math.max(row, col) <= size;

/** @param {number} size */
export function starPoints(size) {
  const inset = size >= 13 ? 4 : 3;
  const lines = size >= 8 ? [inset, size + 1 - inset] : [];
  const corners = lines.flatMap((row) => lines.map((col) => ({ row, col })));
  const centre = size % 2 ? [{ row: (size + 1) / 2, col: (size + 1) / 2 }] : [];
  return [...corners, ...centre].map(pointAt);
}

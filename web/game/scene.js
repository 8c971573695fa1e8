// What the board shows of a game.

import { marked } from "../board/drawing.js";
import { ownColors } from "../session/seats.js";
import { COLORS, actor } from "../words/game.js";

/** @import { Scene } from "../board/board.js" */
/** @import { Stone, Zone } from "../board/drawing.js" */
/** @import { Game } from "../types.js" */
/** @import { Store } from "./store.js" */

/** @type {(game: Pick<Game, "setup" | "moves">, ply: number) => Stone[]} */
export const stonesAt = ({ setup, moves }, ply) => [
  ...COLORS.flatMap((color) => (setup?.[color] ?? []).map((point) => ({ point, color }))),
  ...moves.slice(0, ply).map(({ point, color }) => ({ point, color })),
];

/** Whether the seat that must act is played here. @param {Game} game */
export const isOwnTurn = (game) => ownColors(game).some((color) => color === actor(game));

/** @type {(game: Game) => Zone | null} */
function zoneOf({ opening_step: step }) {
  if (typeof step?.beyond === "number") return { reach: step.beyond, isOutside: true };
  return typeof step?.zone === "number" ? { reach: step.zone, isOutside: false } : null;
}

/** @type {(store: Store) => Scene} */
function presentScene({ game, pending, hint, proposed }) {
  const { size, opening_step: step } = game;
  const stones = stonesAt(game, game.moves.length);
  if (pending) return { size, stones: [...stones, pending], marks: marked("last", pending.point) };

  const offered = step?.points ?? proposed;
  const usesBoard = !step || ["place", "propose", "select"].includes(step.step);
  return {
    size,
    stones: [
      ...stones,
      ...offered.map((point) => /** @type {Stone} */ ({ point, color: "black", isTrial: true })),
    ],
    marks: [
      ...marked("forbidden", ...game.forbidden.map(({ point }) => point)),
      ...marked("winning", ...(game.result?.line ?? [])),
      ...marked("last", game.last_move?.point),
      ...marked("advice", hint),
    ],
    zone: game.status === "playing" ? zoneOf(game) : null,
    next: usesBoard && isOwnTurn(game) ? game.turn : null,
  };
}

/** @type {(store: Store) => Scene} */
export function sceneOf(store) {
  const { game, ply, line, review, shownPly } = store;
  const { size } = game;
  const isBusy = Boolean(store.pending ?? store.doing);
  if (line) {
    return { size, stones: [...stonesAt(game, line.from), ...line.stones.slice(0, line.shown)] };
  }
  const scene =
    ply === null
      ? presentScene(store)
      : { size, stones: stonesAt(game, ply), marks: marked("last", game.moves[ply - 1]?.point) };
  const remark = review?.moves[shownPly - 1];
  const better = remark && !["best", "good"].includes(remark.verdict) ? remark.best_move : null;
  return { ...scene, isBusy, marks: [...(scene.marks ?? []), ...marked("advice", better)] };
}

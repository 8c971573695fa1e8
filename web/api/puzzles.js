// The routes for puzzles.

import { get, post } from "./request.js";

/** @import { Query } from "./request.js" */
/** @import { Puzzle, PuzzleVerdict } from "../types.js" */

/** @param {string} id */
const puzzlePath = (id) => `puzzles/${encodeURIComponent(id)}`;

/** `id` may also be `daily` or `next`. @type {(id: string, query?: Query) => Promise<Puzzle>} */
export const getPuzzle = (id, query) => get(puzzlePath(id), query);

/** @type {(id: string, moves: string[]) => Promise<PuzzleVerdict>} */
export const attemptPuzzle = (id, moves) => post(`${puzzlePath(id)}/attempts`, { moves });

/** @type {(id: string) => Promise<{ moves: string[] }>} */
export const getSolution = (id) => get(`${puzzlePath(id)}/solution`);

// The routes for games, seeks and files.

import { PATIENT, call, get, post, send } from "./request.js";

/** @import { Query } from "./request.js" */
/** @import { Analysis, Archive, Game, GameRequest, List, Review, Seek, SeekRequest, Summary } from "../types.js" */

/** @param {string} id */
export const gamePath = (id) => `games/${encodeURIComponent(id)}`;

/** @type {(request: GameRequest) => Promise<Game>} */
export const createGame = (json) => call("POST", "games", { json, ...PATIENT });

/** @type {(id: string) => Promise<Game>} */
export const getGame = (id) => get(gamePath(id));

/** @type {(query: Query) => Promise<List<Summary>>} */
export const listGames = (query) => get("games", { ...query, view: "summary" });

/** @type {(query: Query) => Promise<List<Summary>>} */
export const listOwnGames = (query) => get("me/games", query);

/**
 * A move or a choice. It is answered at once, and the AI's reply comes as an event.
 * @type {(id: string, route: "moves" | "choice", body: object) => Promise<Game>}
 */
export const act = (id, route, json) =>
  call("POST", `${gamePath(id)}/${route}`, { json, headers: { Prefer: "respond-async" } });

/** @type {(id: string, name: "undo" | "resign" | "draw" | "abort" | "join" | "rematch", body?: object) => Promise<Game>} */
export const command = (id, name, body) => post(`${gamePath(id)}/${name}`, body);

/** @type {(id: string) => Promise<Game>} */
export const declineOffer = (id) => call("DELETE", `${gamePath(id)}/offer`);

/** @type {(id: string) => Promise<Analysis>} */
export const getHint = (id) => get(`${gamePath(id)}/hint`);

/** @type {(id: string, signal: AbortSignal) => Promise<Review>} */
export const reviewGame = (id, signal) =>
  call("POST", `${gamePath(id)}/review`, { signal, ...PATIENT });

/** @type {(file: Blob | string, query: Query) => Promise<Game>} */
export const importGame = (body, query) =>
  call("POST", "games/import", { query, body, ...PATIENT });

/** @type {(file: Blob | string, query: Query) => Promise<Archive>} */
export const importArchive = (body, query) => call("POST", "imports", { query, body, ...PATIENT });

/** @type {(id: string) => Promise<void>} */
export const deleteImport = (id) => call("DELETE", gamePath(id));

/** @type {(id: string, route: string, query: Query) => Promise<Blob>} */
export const downloadGame = (id, route, query) =>
  send("GET", `${gamePath(id)}/${route}`, { query });

/** @type {(query: Query) => Promise<Blob>} */
export const downloadGames = (query) => send("GET", "games/export", { query, ...PATIENT });

/** @type {(request: SeekRequest) => Promise<Seek>} */
export const createSeek = (request) => post("seeks", request);

/** @type {(id: string, signal: AbortSignal) => Promise<Seek>} */
export const awaitSeek = (id, signal) =>
  call("GET", `seeks/${id}`, { query: { wait_s: "15" }, timeoutMs: 20_000, signal });

/** @type {(id: string) => Promise<void>} */
export const withdrawSeek = (id) => call("DELETE", `seeks/${id}`, { keepalive: true });

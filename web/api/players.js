// The routes for players and accounts.

import { PATIENT, call, get, post, send } from "./request.js";

/** @import { Query } from "./request.js" */
/** @import { AccountChanges, BlockedPlayer, Counts, Device, IssuedToken, List, Player, RatingChange, RegisterRequest, Statistic } from "../types.js" */

/** @param {string} name */
const playerPath = (name) => `players/${encodeURIComponent(name)}`;

/** @type {(query: Query) => Promise<List<Player>>} */
export const listPlayers = (query) => get("players", query);

/** @type {(name: string) => Promise<Player>} */
export const getPlayer = (name) => get(playerPath(name));

/** @type {(name: string, query: Query) => Promise<List<RatingChange>>} */
export const listRatings = (name, query) => get(`${playerPath(name)}/ratings`, query);

/** @type {(name: string, query: Query) => Promise<List<Statistic>>} */
export const listStats = (name, query) => get(`${playerPath(name)}/stats`, query);

/** @type {(name: string, other: string) => Promise<Counts>} */
export const getVersus = (name, other) =>
  get(`${playerPath(name)}/versus/${encodeURIComponent(other)}`);

/** @type {(request: RegisterRequest) => Promise<Player>} */
export const register = (request) => post("players", request);

/** @type {(token?: string) => Promise<Player>} */
export const getMe = (token) => call("GET", "me", { token });

/** @type {() => Promise<boolean>} */
export const hasPassword = async () => (await get("me/password")).set;

/** @type {(changes: AccountChanges) => Promise<Player>} */
export const changeMe = (json) => call("PATCH", "me", { json });

/** @type {() => Promise<void>} */
export const deleteMe = () => call("DELETE", "me");

export const exportMe = () => send("GET", "me/export", PATIENT);

/** @type {(name: string, password: string, label: string) => Promise<IssuedToken>} */
export const signIn = (name, password, label) =>
  call("POST", "tokens", { json: { name, password, label }, token: null });

/** @type {(token: string, label: string) => Promise<IssuedToken>} */
export const addDevice = (token, label) => call("POST", "me/tokens", { json: { label }, token });

/** @type {(cursor?: string) => Promise<List<Device>>} */
export const listDevices = (cursor) => get("me/tokens", { cursor, limit: "100" });

/** @type {(id: string, token?: string) => Promise<void>} */
export const revokeDevice = (id, token) => call("DELETE", `me/tokens/${id}`, { token });

/** @type {(cursor: string) => Promise<List<BlockedPlayer>>} */
export const listBlocks = (cursor) => get("me/blocks", { cursor });

/** @type {(name: string, blocked: boolean) => Promise<void>} */
export const setBlocked = (name, blocked) =>
  call(blocked ? "PUT" : "DELETE", `me/blocks/${encodeURIComponent(name)}`);

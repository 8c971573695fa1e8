// Every call that the page makes. Paths are relative, so it works under any prefix.

import { account, setAccount } from "./storage.js";

/** @import { Account, Analysis, Game, GameRequest, List, Player, Problem, Review, Rulebook } from "./types.js" */
/** @typedef {Record<string, string>} Query */

const RETRY_DELAYS_MS = [300, 1000, 3000];
/** The `Date` header is in whole seconds, so a smaller difference means nothing. */
const SKEW_NOISE_MS = 2000;

/** A refusal. Its message is for people, and its code for programs. */
export class ApiError extends Error {
  /** @param {Pick<Problem, "code" | "detail">} problem */
  constructor({ code, detail }) {
    super(detail);
    this.code = code;
  }
}

let skew = 0;

/** The time by the server's clock, which is the one that game clocks run on. */
export const serverNow = () => Date.now() + skew;

/** A random secret. `crypto.randomUUID` would need HTTPS. */
function randomKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(24));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * Sends a request, and repeats it if no answer comes. The idempotency key makes that safe.
 * @param {string} method
 * @param {string} path
 * @param {{ query?: Query, body?: BodyInit, token?: string }} [options]
 */
async function send(method, path, { query = {}, body, token = account()?.token } = {}) {
  const search = new URLSearchParams(Object.entries(query).filter(([, value]) => value !== ""));
  const headers = new Headers(token ? { Authorization: `Bearer ${token}` } : {});
  if (method === "POST") headers.set("Idempotency-Key", randomKey());
  const attempt = () => fetch(`${path}?${search}`, { method, headers, body }).catch(() => null);

  let response = await attempt();
  for (const delay of RETRY_DELAYS_MS) {
    if (response && response.status < 502) break;
    await new Promise((resolve) => setTimeout(resolve, delay));
    response = await attempt();
  }
  const ahead = Date.parse(response?.headers.get("Date") ?? "") - Date.now();
  if (!Number.isNaN(ahead)) skew = Math.abs(ahead) > SKEW_NOISE_MS ? ahead : 0;
  if (response?.ok) return response;

  const unreachable = { code: "unreachable", detail: "the service cannot be reached; try again" };
  const error = new ApiError((await response?.json().catch(() => null)) ?? unreachable);
  if (error.code === "invalid_token" && token === account()?.token) {
    setAccount(null);
    error.message = "your token is no longer valid, so you are signed out; try again";
  }
  throw error;
}

/** @type {(path: string, query?: Query) => Promise<any>} */
const get = async (path, query) => (await send("GET", path, { query })).json();

/** @type {(path: string, body?: object) => Promise<any>} */
const post = async (path, body = {}) =>
  (await send("POST", path, { body: JSON.stringify(body) })).json();

/** @param {string} id */
export const gamePath = (id) => `games/${encodeURIComponent(id)}`;

/** @type {() => Promise<Rulebook>} */
export const getRules = () => get("rules");

/** @type {(request: GameRequest) => Promise<Game>} */
export const createGame = (request) => post("games", request);

/** @type {(id: string) => Promise<Game>} */
export const getGame = (id) => get(gamePath(id));

/** @type {(query: Query) => Promise<List<Game>>} */
export const listGames = (query) => get("games", query);

/** @typedef {"moves" | "undo" | "resign" | "draw" | "abort" | "join" | "choice" | "rematch"} Command */

/** @type {(id: string, command: Command, body?: object) => Promise<Game>} */
export const command = (id, name, body) => post(`${gamePath(id)}/${name}`, body);

/** @type {(id: string) => Promise<Game>} */
export const declineOffer = async (id) => (await send("DELETE", `${gamePath(id)}/offer`)).json();

/** @type {(id: string) => Promise<Analysis>} */
export const getHint = (id) => get(`${gamePath(id)}/hint`);

/** @type {(id: string) => Promise<Review>} */
export const reviewGame = (id) => post(`${gamePath(id)}/review`);

/** @type {(file: Blob | string, query: Query) => Promise<Game>} */
export const importGame = async (file, query) =>
  (await send("POST", "games/import", { query, body: file })).json();

/** @type {(id: string, route: string, query: Query) => Promise<Blob>} */
export const download = async (id, route, query) =>
  (await send("GET", `${gamePath(id)}/${route}`, { query })).blob();

/** @type {(query: Query) => Promise<List<Player>>} */
export const listPlayers = (query) => get("players", query);

/** @type {(name: string) => Promise<Player>} */
export const getPlayer = (name) => get(`players/${encodeURIComponent(name)}`);

/** @type {(token: string) => Promise<Player>} */
export const tokenOwner = async (token) => (await send("GET", "me", { token })).json();

/**
 * The token is our own, so a repeat after a lost answer succeeds.
 * @type {(name: string) => Promise<Account>}
 */
export const register = (name) => post("players", { name, token: randomKey() });

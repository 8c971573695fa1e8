// Sends a request. Paths are relative, so the page works under any prefix.

import { account } from "../session/storage.js";
import { sleep } from "../ui/timers.js";
import { Topic } from "../ui/topic.js";
import { probe } from "./connection.js";

/** @typedef {Record<string, string | null | undefined>} Query */

/**
 * @typedef {object} Options
 * @property {Query} [query] Empty values are left out.
 * @property {object} [json]
 * @property {BodyInit} [body]
 * @property {Record<string, string>} [headers]
 * @property {string | null} [token] The signed-in player's, unless given.
 * @property {number} [timeoutMs] For each attempt.
 * @property {boolean} [once] Whether to give up after one attempt.
 * @property {boolean} [keepalive] Whether it should outlive the page.
 * @property {AbortSignal} [signal]
 */

const RETRY_DELAYS_MS = [300, 1000, 3000];
const SLOW_MS = 2000;
const TIMEOUT_MS = 10_000;
/** For work that takes a while, such as a review or a big file. */
export const PATIENT = { timeoutMs: 120_000 };
/** The `Date` header is in whole seconds, so a smaller difference means nothing. */
const SKEW_NOISE_MS = 2000;

/** A refusal. Its message is the API's, for programmers; `explain` has words for players. */
export class ApiError extends Error {
  /** @param {{ code: string, detail?: string }} problem */
  constructor({ code, detail }) {
    super(detail);
    this.code = code;
  }
}

/** @type {(error: unknown, ...codes: string[]) => boolean} */
export const hasCode = (error, ...codes) => error instanceof ApiError && codes.includes(error.code);

/** For `catch`: turns these refusals into null. @param {string[]} codes */
export const nullOn =
  (...codes) =>
  (/** @type {unknown} */ error) => {
    if (hasCode(error, ...codes)) return null;
    throw error;
  };

/** A token that the service no longer knows. @type {Topic<string>} */
export const tokenRefused = new Topic();

let skew = 0;

/** The time by the server's clock, which is the one that game clocks run on. */
export const serverNow = () => Date.now() + skew;

/** @param {Response} response */
function noteTime(response) {
  const ahead = Date.parse(response.headers.get("Date") ?? "") - Date.now();
  if (!Number.isNaN(ahead)) skew = Math.abs(ahead) > SKEW_NOISE_MS ? ahead : 0;
}

/** A random secret. `crypto.randomUUID` would need HTTPS. */
export function randomKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(24));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * The whole answer, or null if none came in time.
 * @type {(url: string, request: RequestInit, timeoutMs: number) => Promise<{ status: number, body: Blob } | null>}
 */
async function attempt(url, request, timeoutMs) {
  const timeout = AbortSignal.timeout(timeoutMs);
  const signal = request.signal ? AbortSignal.any([request.signal, timeout]) : timeout;
  const watch = setInterval(probe, SLOW_MS);
  try {
    const response = await fetch(url, { ...request, signal });
    noteTime(response);
    if (response.status >= 502) probe();
    return { status: response.status, body: await response.blob() };
  } catch {
    request.signal?.throwIfAborted();
    probe();
    return null;
  } finally {
    clearInterval(watch);
  }
}

/** @type {(body: Blob | undefined) => Promise<ApiError>} */
async function refusal(body) {
  try {
    const problem = JSON.parse((await body?.text()) ?? "");
    if (typeof problem.code === "string") return new ApiError(problem);
  } catch {
    // It is a proxy's own page, or there was no answer.
  }
  return new ApiError({ code: "unreachable" });
}

/**
 * Gives the answer's body, and asks again if none comes. The idempotency key makes that safe.
 * @type {(method: string, path: string, options?: Options) => Promise<Blob>}
 */
export async function send(method, path, options = {}) {
  const { json, signal, keepalive, token = account()?.token, timeoutMs = TIMEOUT_MS } = options;
  const search = new URLSearchParams();
  for (const [name, value] of Object.entries(options.query ?? {}))
    if (value) search.set(name, value);
  const headers = new Headers(options.headers);
  if (token) headers.set("Authorization", `Bearer ${token}`);
  if (method === "POST") headers.set("Idempotency-Key", randomKey());
  const url = search.size > 0 ? `${path}?${search}` : path;
  const body = json ? JSON.stringify(json) : options.body;
  const request = { method, headers, body, signal, keepalive };

  let answer = await attempt(url, request, timeoutMs);
  for (const delay of options.once ? [] : RETRY_DELAYS_MS) {
    if (answer && answer.status < 502) break;
    await sleep(delay);
    answer = await attempt(url, request, timeoutMs);
  }
  if (answer && answer.status < 300) return answer.body;

  const error = await refusal(answer?.body);
  if (token && error.code === "invalid_token") tokenRefused.emit(token);
  throw error;
}

/** @type {(method: string, path: string, options?: Options) => Promise<any>} */
export const call = async (method, path, options) =>
  JSON.parse((await (await send(method, path, options)).text()) || "null");

/** @type {(path: string, query?: Query) => Promise<any>} */
export const get = (path, query) => call("GET", path, { query });

/** @type {(path: string, json?: object) => Promise<any>} */
export const post = (path, json = {}) => call("POST", path, { json });

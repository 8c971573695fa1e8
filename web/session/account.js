// Who is signed in, and how that changes.

import * as api from "../api/players.js";
import { ApiError, nullOn, randomKey, tokenRefused } from "../api/request.js";
import { getRules } from "../api/rules.js";
import { Topic } from "../ui/topic.js";
import { account, recall, remember } from "./storage.js";

/** @import { Player, RegisterRequest } from "../types.js" */
/** @import { Account } from "./storage.js" */

/** Gives the account as it was before. @type {Topic<Account | null>} */
export const accountChanged = new Topic();
/** The service has revoked the token that was in use. */
export const signedOutElsewhere = new Topic();

let leaving = false;

/** @param {Account | null} next */
function setAccount(next) {
  const before = account();
  if (JSON.stringify(before) === JSON.stringify(next)) return;
  remember("account", next);
  accountChanged.emit(before);
}

/** @type {(me: Player, token: string) => void} */
function adopt({ id, name, anonymous }, token) {
  setAccount({ id, name, token, anonymous });
}

/** Takes the service's word for the signed-in player, who may have changed on another device. @param {Player} me */
export function noteChanges(me) {
  const current = account();
  if (current && (current.id ?? me.id) === me.id) adopt(me, current.token);
}

/** Signs in to the account that was being made, if it was made and the answer was lost. */
async function recoverRegistration() {
  const token = recall("newToken");
  const me = token && (await api.getMe(token).catch(nullOn("invalid_token")));
  if (!me) return;
  adopt(me, token);
  remember("newToken", null);
}

/** The token is stored before it is sent, so no lost answer or closed tab can lose the account. @param {RegisterRequest} request */
async function register(request) {
  const token = recall("newToken") ?? randomKey();
  remember("newToken", token);
  adopt(await api.register({ ...request, token }), token);
  remember("newToken", null);
}

/** Gives a visitor an anonymous account. Where the server makes none, they stay a guest. */
export async function ensureAccount() {
  if (!account()) await recoverRegistration();
  if (!account() && (await getRules()).registration) await register({ anonymous: true });
  return account();
}

/** The same, for what a guest cannot do. */
export async function requireAccount() {
  const me = await ensureAccount();
  if (!me) throw new ApiError({ code: "token_required" });
  return me;
}

/** Names the user's account, which keeps its games, or makes one. @type {(name: string, password?: string) => Promise<void>} */
export async function claimName(name, password) {
  if (!account()) await recoverRegistration();
  if (!account()) return register({ name, password });
  // A registration whose answer was lost has set the password already.
  const isSet = Boolean(password) && (await api.hasPassword());
  noteChanges(await api.changeMe({ name, password: isSet ? undefined : password }));
}

/** Such as "Firefox on Android". */
function deviceLabel() {
  /** @param {Record<string, RegExp>} patterns */
  const first = (patterns) =>
    Object.entries(patterns).find(([, pattern]) => pattern.test(navigator.userAgent))?.[0];
  const browser = first({
    Edge: /Edg/,
    Firefox: /Firefox|FxiOS/,
    Chrome: /Chrom|CriOS/,
    Safari: /Safari/,
  });
  const system = first({
    Android: /Android/,
    iOS: /iPhone|iPad/,
    Windows: /Windows/,
    macOS: /Mac/,
    Linux: /Linux/,
  });
  return `${browser ?? "A browser"}${system ? ` on ${system}` : ""}`;
}

/** @type {(name: string, password: string) => Promise<void>} */
export async function signInByPassword(name, password) {
  const { token } = await api.signIn(name, password, deviceLabel());
  adopt(await api.getMe(token), token);
}

/** This device gets a token of its own, so that signing out here leaves the given one valid. @param {string} given */
export async function signInByToken(given) {
  // Anything else could not even be sent as a header.
  if (!/^[!-~]+$/.test(given)) throw new ApiError({ code: "invalid_token" });
  const { token } = await api.addDevice(given, deviceLabel());
  adopt(await api.getMe(token), token);
}

/** @param {{ keepsToken: boolean }} options Without a password, the token is the only way back in. */
export async function signOut({ keepsToken }) {
  const me = account();
  const devices = keepsToken ? null : await api.listDevices().catch(() => null);
  const device = devices?.items.find(({ current }) => current);
  remember("game", null);
  setAccount(null);
  // The user is signed out here even if the service cannot be told.
  if (device) await api.revokeDevice(device.id, me?.token).catch(() => {});
}

export async function deleteAccount() {
  const before = account();
  // The streams are refused before the answer comes, which is no surprise to report.
  leaving = true;
  try {
    await api.deleteMe().catch(nullOn("invalid_token"));
  } finally {
    leaving = false;
  }
  remember("game", null);
  if (account()?.token === before?.token) setAccount(null);
}

export function startSession() {
  tokenRefused.on((token) => {
    if (token !== account()?.token) return;
    setAccount(null);
    if (!leaving) signedOutElsewhere.emit();
  });
  addEventListener("storage", ({ key, oldValue }) => {
    if (key === "gomoku.account") accountChanged.emit(JSON.parse(oldValue ?? "null"));
  });
  // The page works from what it remembers if this fails.
  (account() ? api.getMe().then(noteChanges) : recoverRegistration()).catch(() => {});
}

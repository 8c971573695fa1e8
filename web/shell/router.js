// Shows the page that the address names.

import { probe } from "../api/connection.js";
import { ApiError, hasCode } from "../api/request.js";
import { accountChanged } from "../session/account.js";
import { account } from "../session/storage.js";
import { byId, html } from "../ui/dom.js";
import { link, row, text } from "../ui/parts.js";
import { sleep } from "../ui/timers.js";
import { pageNotice } from "../ui/toasts.js";
import { explain } from "../words/problems.js";
import { currentAddress, navigated } from "./address.js";
import { setTitle } from "./title.js";

/** @typedef {{ subject: string, options: URLSearchParams, signal: AbortSignal }} Visit `signal` ends when the user leaves. */
/** @typedef {(visit: Visit) => Promise<{ title: string, content: HTMLElement }>} Page */

const RETRY_MS = 2000;

/** Each is loaded when it is first wanted. `section` is its link in the header. @type {Map<string, { section?: string, load: () => Promise<{ default: Page }> }>} */
const PAGES = new Map([
  ["", { load: () => import("../pages/home.js") }],
  ["game", { load: () => import("../pages/game.js") }],
  ["play", { section: "play", load: () => import("../pages/play.js") }],
  ["games", { section: "games", load: () => import("../pages/games.js") }],
  ["import", { section: "games", load: () => import("../pages/import.js") }],
  ["puzzle", { section: "puzzle", load: () => import("../pages/puzzle.js") }],
  ["tournaments", { section: "tournaments", load: () => import("../pages/tournaments.js") }],
  ["tournament", { section: "tournaments", load: () => import("../pages/tournament.js") }],
  ["players", { section: "players", load: () => import("../pages/players.js") }],
  ["player", { section: "players", load: () => import("../pages/profile.js") }],
  ["account", { section: "account", load: () => import("../pages/account.js") }],
  ["rules", { load: () => import("../pages/rules.js") }],
]);

let visit = new AbortController();

/** @type {(title: string, words: string) => Awaited<ReturnType<Page>>} */
function apology(title, words) {
  const ways = row(
    link("#", "Play a game", "button primary"),
    link("#games", "My games", "button"),
  );
  const content = html("div", { className: "apology" }, html("h1", {}, title), text(words), ways);
  return { title, content };
}

/** A browser never fetches a script again once that has failed, so only a reload can mend it. @param {AbortSignal} signal */
async function reloadWhenOnline(signal) {
  await sleep(RETRY_MS);
  await probe();
  if (!signal.aborted) location.reload();
}

/** The page, or an apology if it cannot be had. @type {(signal: AbortSignal) => ReturnType<Page>} */
async function build(signal) {
  const { page, subject, options } = currentAddress();
  const trouble = () => apology("One moment", "The service is not answering. Trying again…");
  const route = PAGES.get(page);
  const module = await route?.load().catch(() => null);
  if (module === null) {
    reloadWhenOnline(signal);
    return trouble();
  }
  try {
    if (!module) throw new ApiError({ code: "route_not_found" });
    return await module.default({ subject, options, signal });
  } catch (error) {
    // A revoked token signs the user out, and the next try goes without it.
    if (!hasCode(error, "unreachable", "busy", "rate_limited", "invalid_token")) {
      return apology("Sorry", signal.aborted ? "" : explain(error));
    }
    setTimeout(() => signal.aborted || show(), RETRY_MS);
    return trouble();
  }
}

/** @param {string | undefined} section */
function markSection(section) {
  for (const each of document.querySelectorAll("nav a")) {
    each.ariaCurrent = each.getAttribute("data-section") === section ? "page" : null;
  }
}

async function show({ isFirst = false } = {}) {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  const main = byId("main");
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  markSection(PAGES.get(currentAddress().page)?.section);
  pageNotice.show();
  main.ariaBusy = "true";

  const { title, content } = await build(signal);
  if (signal.aborted) return;
  main.replaceChildren(content);
  main.ariaBusy = null;
  setTitle(title);
  scrollTo(0, 0);
  if (isFirst) return;
  // A keyboard and a screen reader go on from the start of the new page.
  const start = document.getElementById("board") ?? main.querySelector("h1") ?? main;
  if (!start.hasAttribute("tabindex")) start.tabIndex = -1;
  start.focus({ preventScroll: true });
}

export function startRouter() {
  addEventListener("hashchange", () => show());
  navigated.on(() => show());
  // Getting a first account is part of what the user is doing on the page, so that leaves it be.
  accountChanged.on((before) => before && before.token !== account()?.token && show());
  show({ isFirst: true });
}

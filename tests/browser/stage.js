// Sets up a test: a new service, and browsers that visit it.

import assert from "node:assert/strict";
import { after } from "node:test";
import { chromium } from "playwright-core";

import { onPath } from "./programs.js";
import { Player } from "./player.js";
import { startService } from "./service.js";
import { PATIENCE_MS, Visitor } from "./visitor.js";

export const DESKTOP = { viewport: { width: 1180, height: 760 } };
export const PHONE = { viewport: { width: 390, height: 664 }, hasTouch: true, isMobile: true };

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? onPath("chromium"),
});
after(() => browser.close());

/** Notes each script error, breach of the content policy and request to another site. */
function watchForFaults(page, service, faults) {
  page.on("pageerror", (error) => faults.push(error.stack ?? error.message));
  page.on("dialog", (dialog) => faults.push(`alert: ${dialog.message()}`));
  page.on("console", (line) => {
    if (/Content.Security.Policy|Trusted/i.test(line.text())) faults.push(line.text());
  });
  page.on("request", (request) => {
    if (!request.url().includes(service.url)) faults.push(request.url());
  });
}

/** What a browser remembers once the player has signed in. */
function signedIn({ id, name, token }, service) {
  const localStorage = [{ name: "gomoku.account", value: JSON.stringify({ id, name, token }) }];
  return { cookies: [], origins: [{ origin: new URL(service.url).origin, localStorage }] };
}

export async function stage(t, ...flags) {
  return stageAt(t, await startService(...flags));
}

/** The same for a service that is running. */
export function stageAt(t, service) {
  const contexts = [];
  const faults = [];
  t.after(async () => {
    await Promise.all(contexts.map((context) => context.close()));
    await service.remove();
    assert.deepEqual(faults, []);
  });

  /**
   * Opens an address such as `#play` in a new browser. `as` is a player who is signed in there, and
   * `prepare` is given the page before it loads.
   */
  async function visit(address = "", { as, prepare, ...options } = {}) {
    const storageState = as && signedIn(as, service);
    const context = await browser.newContext({ ...DESKTOP, storageState, ...options });
    contexts.push(context);
    context.setDefaultTimeout(PATIENCE_MS);
    context.on("page", (page) => watchForFaults(page, service, faults));
    const visitor = new Visitor(await context.newPage(), service.url);
    await prepare?.(visitor.page);
    await visitor.open(address);
    return visitor;
  }

  const register = (name, password) => Player.register(service.url, { name, password });

  /** A game that has started, in which Ana has black and Ben white. */
  async function match(settings = {}) {
    const [ana, ben] = [await register("Ana"), await register("Ben")];
    const game = await ana.startWith(ben, settings);
    return { ana, ben, game, address: `#game=${game.id}` };
  }

  return { service, visit, register, match };
}

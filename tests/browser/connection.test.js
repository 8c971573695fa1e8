// Faults between the page and the service. Where the page must notice in seconds, its clock is
// stopped and moved on by that much, so the machine's speed does not matter.

import assert from "node:assert/strict";
import { test } from "node:test";

import { startRelay } from "./relay.js";
import { startService } from "./service.js";
import { stage, stageAt } from "./stage.js";
import { eventually } from "./visitor.js";

async function stopClock(page) {
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(Date.now());
}

test("after a restart, the game goes on and no word of the outage is left", async (t) => {
  const { service, visit, match } = await stage(t);
  const { ana, ben, game, address } = await match();
  const page = await visit(address, { as: ana });
  await service.kill();
  await page.click("h8");
  await page.hears("The service is not answering");
  await page.hears("cannot be reached");
  await page.shows(".stone", "");

  await service.start();
  await page.misses("#offline, .notice", /./);
  await page.play("h8");
  await ben.move(game, "i9");
  await page.shows(".stone", "h8 i9");
});

test("a service that hangs is reported within six seconds, and the move is made", async (t) => {
  const { service, visit } = await stage(t);
  const visitor = await visit("", { prepare: stopClock });
  await visitor.play("h8");
  await visitor.sees("#board .stone.white");
  service.freeze();
  await visitor.click("a1");
  await visitor.page.clock.runFor(6000);
  await visitor.hears("The service is not answering");
  await visitor.sees("#status", "Reconnecting");

  service.thaw();
  await visitor.page.clock.resume();
  await visitor.sees("#moves li:nth-child(4)");
  await visitor.misses("#offline", /./);
});

test("a move that a dead stream fails to bring shows within four seconds", async (t) => {
  const { service: relay, visit, match } = stageAt(t, await startRelay(await startService()));
  const { ana, ben, game, address } = await match({ clock: { initial_s: 3600, increment_s: 0 } });
  const page = await visit(address, { as: ben, prepare: stopClock });
  await eventually(relay.countStreams, 2);
  await ana.alternate(ben, game, "h8 i9");
  await page.shows(".stone", "h8 i9");
  relay.silenceStreams();

  await ana.move(game, "j8");
  await page.page.clock.runFor(4000);
  await page.shows(".stone", "h8 i9 j8");
  await page.sees(".seat.current", "Ben");
});

test("the first screen needs no rules, and a page that does gets them when it can", async (t) => {
  const { visit } = await stage(t);
  const prepare = (page) => page.route("**/rules", (route) => route.abort());
  const visitor = await visit("", { prepare });
  await visitor.sees("#board.playable");
  await visitor.press("Rules");
  await visitor.sees("main", "Trying again");
  await visitor.page.unrouteAll();
  await visitor.sees("main", "Exactly five");
});

test("a move whose answer is lost is made once", async (t) => {
  const { visit, match } = await stage(t);
  const { ana, game, address } = await match();
  const page = await visit(address, { as: ana });
  await page.loseAnswer("**/moves");
  const repeat = page.page.waitForResponse("**/moves");
  await page.play("h8");
  assert.equal((await repeat).ok(), true);
  assert.equal((await ana.get(`/games/${game.id}`)).moves.length, 1);
  await page.misses(".notice", /./);
});

import assert from "node:assert/strict";
import { test } from "node:test";

import { stage } from "./visit.js";

async function friends(t, fields = {}) {
  const { service, visit } = await stage(t);
  const ana = await visit();
  await ana.newGame({ opponent: "friend", me: "Ana", ...fields });
  await ana.screenshot("invitation");
  const ben = await visit(await ana.page.getByLabel("Link to this game").inputValue());
  await ben.page.locator("#prompt").getByLabel("Your name").fill("Ben");
  await ben.press("Join as white");
  return { service, visit, ana, ben };
}

test("two browsers play each other live, through swap2 and into a rematch", async (t) => {
  const { visit, ana, ben } = await friends(t, { swap2: true, minutes: "5", increment: "3" });
  await ana.sees("#status", "Ana to place opening stones: 3 left");
  await ana.play("h8 a1 i8");
  await ben.press("Play black");
  await ben.play("o15");
  await ben.sees("#notice", "not your turn");
  const watcher = await visit(ana.page.url());
  await watcher.sees("#prompt", "watching");

  for (const [white, black] of [
    ["a3", "j8"],
    ["a5", "k8"],
    ["a7", "l8"],
  ]) {
    await ana.sees("#status", "Ana to move");
    await ana.play(white);
    await ben.shows(".last", white);
    await ben.play(black);
  }
  for (const each of [ana, ben, watcher]) await each.sees("#status", "Ben wins with five in a row");

  await ben.press("Rematch");
  await ana.press("Go to the rematch");
  // Ana opened the first game, whoever took black.
  await ben.play("c3");
  await ana.shows(".stone", "c3");
});

test("a watcher takes over a guest's seat, and can change sides", async (t) => {
  const { visit, ana } = await friends(t);
  const elsewhere = await visit(ana.page.url());
  await elsewhere.press("Play white");
  await elsewhere.press("Change sides");
  await elsewhere.press("Play black");
  await elsewhere.play("h8");
  await ana.shows(".stone", "h8");
});

test("a dropped connection recovers by itself", async (t) => {
  const { service, ana, ben } = await friends(t);
  await ana.sees("#status", "Ana to move");
  await service.kill();
  await ben.sees("#offline");
  await service.start();
  await ana.play("h8");
  await ben.shows(".stone", "h8");
  assert.equal(await ben.page.locator("#offline").isVisible(), false);
});

test("a move whose answer is lost is made once", async (t) => {
  const { service, visit } = await stage(t);
  const ana = await visit();
  await ana.page.route("**/moves*", (route) => route.fetch().then(() => route.abort()), {
    times: 1,
  });
  await ana.play("h8");
  assert.equal((await service.call(`/games/${ana.gameId}`)).moves.length, 2);
  assert.equal(await ana.page.locator("#notice").isVisible(), false);
});

test("registered players agree to an undo", async (t) => {
  const { visit } = await stage(t);
  const [ana, ben] = [await visit(), await visit()];
  await ana.register("Ana");
  await ben.register("Ben");
  await ana.newGame({ opponent: "friend" });
  await ben.page.goto(ana.page.url());
  await ben.press("Join as white");
  await ana.sees("#status", "Ana to move");
  await ana.play("h8");
  await ana.press("Undo");
  await ben.sees("#prompt", "Ana asks to take back 1 move");
  await ben.press("Accept");
  await ana.shows(".stone", "");
});

// Finding an opponent: a link, Play now, the lobby and challenges.

import assert from "node:assert/strict";
import { test } from "node:test";

import { stage } from "./stage.js";
import { eventually } from "./visitor.js";

test("two visitors play by a link, and a third can only watch", async (t) => {
  const { visit } = await stage(t);
  const ana = await visit();
  await ana.newGame({ opponent: "friend", me: "Ana", pace: "10+5" });
  const { hash } = new URL(await ana.page.getByLabel("Link to this game").inputValue());
  const ben = await visit(hash);
  await ben.page.getByLabel("Your name").fill("Ben");
  await ben.press("Join as white");
  await ana.play("h8");
  await ben.play("a1");
  await ana.sees(".seat.current .clock", /^\d:/);

  const watcher = await visit(hash);
  await watcher.click("c3");
  await watcher.hears("You are watching");
  for (const [black, white] of [
    ["i8", "a3"],
    ["j8", "a5"],
    ["k8", "a7"],
  ]) {
    await ana.play(black);
    await ben.play(white);
  }
  await ana.play("l8");
  for (const each of [ben, watcher]) await each.hears("Ana wins with five in a row");
});

test("Play now pairs two strangers, while one looks at another page", async (t) => {
  const { visit } = await stage(t);
  const first = await visit("#play");
  await first.submit("Play now", { pace: "3d" }, "main");
  await first.hears("Looking for an opponent");
  await first.goTo("players", "Players");

  const second = await visit("#play");
  await second.submit("Play now", { pace: "3d" }, "main");
  for (const each of [first, second]) {
    await each.sees("#terms", "3 days a move · rated");
    await each.misses(".toast");
  }
  assert.equal(first.address, second.address);
});

test("a search that is cancelled is withdrawn", async (t) => {
  const visitor = await (await stage(t)).visit();
  const asked = visitor.page.waitForRequest("**/seeks/*");
  await visitor.press("Play now");
  const { pathname } = new URL((await asked).url());
  const withdrawn = visitor.page.waitForResponse(
    (answer) => answer.request().method() === "DELETE",
  );
  await visitor.press("Cancel");
  await withdrawn;
  await assert.rejects((await visitor.player()).get(pathname), /seek_not_found/);
  await visitor.misses(".toast");
});

test("an open game comes into the lobby, is joined there, and can then be watched", async (t) => {
  const { visit, register } = await stage(t);
  const visitor = await visit("#play");
  await visitor.sees("#lobby", "Nobody is waiting");
  const ana = await register("Ana");
  const game = await ana.post("/games", { white: { open: true }, public: true, rated: true });
  await visitor.page.locator("#lobby a", { hasText: "Ana" }).click();
  await visitor.press("Join as white");
  await ana.move(game, "h8");
  await visitor.hears("Your turn");
  await visitor.page.goBack();
  await visitor.sees("#live", "Ana");
});

test("a challenge from a profile shows at once, in the title too, and so does a turn", async (t) => {
  const { visit, register } = await stage(t);
  const ben = await visit("#games", { as: await register("Ben") });
  await ben.sees("#under-way", "no game on");
  await ben.goTo("players", "Players");
  const ana = await visit("#player=Ben", { as: await register("Ana") });
  const title = () => ben.page.title();
  await ana.press("Challenge");
  await ana.submit("Start", { rule: "renju" });
  await ana.hears("Waiting for Ben to accept");
  await ben.hears("Ana challenges you. Renju");
  await eventually(title, "(1) Ana challenges you · Players · Gomoku");

  await ben.press("View");
  await ben.press("Accept");
  await ben.goTo("games", "My games");
  await ben.sees("#under-way a", /Ana.*Their turn/);
  await ana.play("h8");
  await ben.sees("#under-way a", /Ana.*Your turn/);
  await eventually(title, "(1) Your turn · My games · Gomoku");
});

test("a tab hears of a challenge through a newer one, and alone once that is closed", async (t) => {
  const { visit, register } = await stage(t);
  const [ana, ben] = [await register("Ana"), await register("Ben")];
  const back = await visit("#games", { as: ben });
  await back.sees("#under-way", "no game on");
  const front = await back.page.context().newPage();
  await front.goto(back.page.url());
  await front.getByText("no game on").waitFor();
  await ana.challenge(ben);
  await eventually(() => back.page.title(), "(1) Ana challenges you · My games · Gomoku");

  await front.close({ runBeforeUnload: true });
  await ana.challenge(ben);
  await eventually(() => back.page.title(), "(2) Ana challenges you · My games · Gomoku");
});

test("whoever challenges by name is told of a refusal, on any page", async (t) => {
  const { visit, register } = await stage(t);
  const ben = await register("Ben");
  const ana = await visit("#play", { as: await register("Ana") });
  await ana.press("Challenge a player");
  await ana.submit("Start", { player: "Bem" });
  await ana.hears("No registered player has that name");
  await ana.submit("Start", { player: "Ben" });
  await ana.hears("Waiting for Ben");
  await ben.command(ana.game, "abort");
  await ana.hears("Ben did not accept the challenge");

  await ana.goTo("games", "My games");
  const game = await (await ana.player()).challenge(ben);
  await ana.sees("#under-way", "Waiting for Ben");
  await ben.command(game, "abort");
  await ana.hears("Ben did not accept the challenge");
});

test("a game whose opponent never moves can be called off, until they do", async (t) => {
  const { visit, match } = await stage(t);
  const { ana, ben, address } = await match();
  const page = await visit(address, { as: ana });
  await page.play("h8");
  await page.press("Call it off");
  await page.hears("The game was called off");

  const game = await ana.startWith(ben);
  await ana.alternate(ben, game, "h8 i9");
  await page.open(`#game=${game.id}`);
  await page.sees("#actions", "Resign");
  await page.misses("#actions", "Call it off");
});

test("a watcher takes over a guest's seat, and can change sides", async (t) => {
  const { service, visit } = await stage(t);
  const { id } = await service.call("/games", { white: {} });
  const visitor = await visit(`#game=${id}`);
  await visitor.press("Play white");
  await visitor.press("Change sides");
  await visitor.press("Play black");
  await visitor.play("h8");
  assert.equal((await service.call(`/games/${id}`)).last_move.point, "h8");
});

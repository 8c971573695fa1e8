// The first screen, and games against the AI.

import assert from "node:assert/strict";
import { test } from "node:test";

import { stage } from "./stage.js";

test("a visitor gets an account and a game at their first stone, and not before", async (t) => {
  const { visit } = await stage(t);
  const writes = [];
  const prepare = (page) =>
    page.on("request", (request) => request.method() === "GET" || writes.push(request.url()));
  const visitor = await visit("", { prepare });
  await visitor.sees("#status", "Place a stone");
  await visitor.sees(".dial", "Gentle");
  assert.deepEqual(writes, []);

  await visitor.play("h8");
  await visitor.sees("#board .stone.white");
  const player = await visitor.player();
  const game = await player.get(`/games/${visitor.game.id}`);
  assert.equal((await player.get("/me")).anonymous, true);
  assert.deepEqual([game.black.player_id, game.black.registered], [player.id, true]);
  assert.equal(game.white.ai_rating, 600);

  const watcher = await visit(visitor.address);
  await watcher.sees("#prompt", "watching");
  await watcher.misses("#prompt button");

  for (const address of [visitor.address, ""]) {
    await visitor.open(address);
    await visitor.shows(".stone", `h8 ${game.last_move.point}`);
  }
  await visitor.play("h8");
  await visitor.hears("h8 is taken");
  await visitor.press("Hint");
  await visitor.sees("#board .advice");
  await visitor.press("Undo");
  await visitor.shows(".stone", "");
});

test("the dial sets the AI's strength, and one's stone shows before any answer", async (t) => {
  const visitor = await (await stage(t)).visit();
  await visitor.set({ strength: "1250" }, "main");
  await visitor.play("h8");
  await visitor.sees(".seat", "AI 1250");
  await visitor.sees("#board .stone.white");

  const move = await visitor.hold("**/moves");
  await visitor.click("a1");
  await visitor.shows(".stone.black", "h8 a1");
  move.release();
  await visitor.sees("#moves li:nth-child(4)");
});

test("a whole game against the AI is won, and played again with the other colour", async (t) => {
  const ana = await (await stage(t)).visit();
  await ana.newGame({ me: "Ana", strength: "100" });
  const player = await ana.player();
  const path = `/games/${ana.game.id}`;
  let game = await player.get(path);
  while (game.status === "playing") {
    await ana.play((await player.get(`${path}/hint?time_ms=100`)).best_move.point);
    await ana.sees("#status", /Your turn|win/);
    game = await player.get(path);
  }
  await ana.hears("You win with five in a row");
  await ana.shows(".winning", game.result.line.join(" "));

  await ana.press("Rematch");
  await ana.sees("#status", "Your turn");
  await ana.sees(".seat:has(.chip.white)", "Ana");
  await ana.press("Resign");
  await ana.submit("Resign");
  await ana.hears("AI 100 wins by resignation");
});

test("a double click on Undo takes back one turn", async (t) => {
  const visitor = await (await stage(t)).visit();
  await visitor.play("a1 o15");
  await visitor.sees("#moves li:nth-child(4)");
  await visitor.doubleClick("Undo");
  await visitor.shows(".stone.black", "a1");
  const game = await (await visitor.player()).get(`/games/${visitor.game.id}`);
  assert.equal(game.moves.length, 2);
});

test("where only the operator makes players, a visitor plays as a guest", async (t) => {
  const visitor = await (await stage(t, "--registration", "closed")).visit();
  await visitor.play("h8");
  await visitor.sees("#board .stone.white");
  await visitor.open("");
  await visitor.sees("#status", "Your turn");
  await visitor.sees("nav", "Sign in");
});

test("where guests may not play, a visitor's account lets them", async (t) => {
  const visitor = await (await stage(t, "--no-guests")).visit();
  await visitor.play("h8");
  await visitor.sees("#board .stone.white");
});

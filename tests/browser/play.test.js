import assert from "node:assert/strict";
import { test } from "node:test";

import { PHONE, stage } from "./visit.js";

test("a visitor can play at once, and a reload resumes the game", async (t) => {
  const { service, visit } = await stage(t);
  const ana = await visit();
  await ana.play("h8");
  const { moves } = await service.call(`/games/${ana.gameId}`);
  for (const address of [ana.page.url(), service.url]) {
    await ana.page.goto("about:blank");
    await ana.page.goto(address);
    await ana.shows(".stone", `h8 ${moves[1].point}`);
  }
  await ana.shows(".last", moves[1].point);
  await ana.play("h8");
  await ana.sees("#notice", "h8 already holds a black stone");
  await ana.press("Hint");
  await ana.sees("#board .advice");
  await ana.press("Undo");
  await ana.shows(".stone", "");
});

test("a whole game against the AI is played, reviewed and played again", async (t) => {
  const { service, visit } = await stage(t);
  const ana = await visit();
  await ana.newGame({ me: "Ana", level: "3" });
  const path = `/games/${ana.gameId}`;
  let game;
  while ((game = await service.call(path)).status === "playing") {
    await ana.play((await service.call(`${path}/hint?time_ms=100`)).best_move.point);
  }
  await ana.sees("#status", "Ana wins with five in a row");
  await ana.shows(".winning", game.result.line.join(" "));

  await ana.press("Review");
  await ana.sees("#chart .share");
  await ana.screenshot("review");
  await ana.press("First position");
  await ana.press("Next move");
  await ana.shows(".stone", game.moves[0].point);
  await ana.sees("#remark", `1. ${game.moves[0].point} is`);

  await ana.press("Rematch");
  await ana.sees("#status", "Ana to move");
  assert.equal(await ana.page.locator("#board .stone.black").count(), 1);
  await ana.press("Resign");
  await ana.sees("#question", "for Ana");
  await ana.press("Resign");
  await ana.sees("#status", "AI level 3 wins by resignation");
});

test("two at one screen see renju's forbidden points, and play by keyboard", async (t) => {
  const both = await (await stage(t)).visit(undefined, { colorScheme: "dark" });
  await both.newGame({ opponent: "here", rule: "renju", me: "Ana", other: "Ben", minutes: "5" });
  await both.play("h8 g6 f6 g5 f7 g4 h7 g3 g2 a1 g7");
  await both.shows(".forbidden", "g7");
  await both.sees("#notice", "double three");
  await both.sees(".seat time", "4:5");
  await both.screenshot("renju-dark");

  await both.page.mouse.move(0, 0);
  for (const key of ["ArrowUp", "ArrowUp", "ArrowRight", "Enter"])
    await both.page.keyboard.press(key);
  await both.sees("#status", "Ben to move");
  await both.shows(".last", "b2");
  await both.press("Offer draw");
  await both.press("Accept");
  await both.sees("#status", "A draw by agreement");
});

test("on a phone the page fits, and a first tap only aims", async (t) => {
  const ana = await (await stage(t)).visit(undefined, PHONE);
  await ana.page.touchscreen.tap(...(await ana.place("c4")));
  await ana.shows(".ghost", "c4");
  await ana.shows(".stone", "");
  await ana.page.touchscreen.tap(...(await ana.place("c4")));
  await ana.shows(".stone.black", "c4");
  await ana.settle();
  assert.equal(
    await ana.page.evaluate(() => document.documentElement.scrollWidth),
    PHONE.viewport.width,
  );
  await ana.screenshot("phone");
  await ana.press("New game");
  await ana.screenshot("phone-new-game");
});

// The keyboard, and where its focus goes.

import { test } from "node:test";

import { stage } from "./stage.js";
import { eventually } from "./visitor.js";

async function type(visitor, keys) {
  for (const key of keys.split(" ")) await visitor.page.keyboard.press(key);
  await visitor.settle();
}

async function enter(visitor, name, within) {
  await visitor.control(name, within).press("Enter");
  await visitor.settle();
}

const focusIsOn = (visitor, expected) =>
  eventually(
    () =>
      visitor.page.evaluate(() => document.activeElement.id || document.activeElement.innerText),
    expected,
  );

test("a game is played and stepped through by keys, and each step is said", async (t) => {
  const visitor = await (await stage(t)).visit();
  await type(visitor, "Tab Enter ArrowUp ArrowUp ArrowRight");
  await visitor.hears("i9, empty");
  await type(visitor, "Enter");
  await visitor.sees("#board .stone.white");
  await focusIsOn(visitor, "board");
  await type(visitor, "s");
  await visitor.hears("black: i9.");
  await type(visitor, "PageUp");
  await visitor.hears("Move 1, black i9");
  await visitor.shows(".stone", "i9");
});

test("the focus stays useful after an answer, Resign, Review and Rematch", async (t) => {
  const { visit, match } = await stage(t);
  const { ana, ben, game, address } = await match();
  await ana.alternate(ben, game, "h8 i9");
  const visitor = await visit(address, { as: ana });
  await ben.command(game, "draw");
  await enter(visitor, "Decline");
  await focusIsOn(visitor, "board");

  await enter(visitor, "Resign");
  await enter(visitor, "Keep playing");
  await focusIsOn(visitor, "Resign");
  await enter(visitor, "Resign");
  await enter(visitor, "Resign", "dialog");
  await visitor.hears("Ben wins");
  await focusIsOn(visitor, "board");

  await enter(visitor, "Review");
  await visitor.sees("#chart");
  await focusIsOn(visitor, "Review");
  await enter(visitor, "Rematch");
  await focusIsOn(visitor, "Rematch");
  await ben.command(game, "rematch");
  await visitor.hears("Ben to move");
  await focusIsOn(visitor, "board");
});

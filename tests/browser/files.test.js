// Imports, exports and reviews.

import assert from "node:assert/strict";
import { test } from "node:test";

import { stage } from "./stage.js";

const GBK_NAME = Buffer.from("d5c5ceb0", "hex");
const WON = ";B[hh];W[ao];B[ih];W[am];B[jh];W[ak];B[kh];W[ai];B[lh])";
const TWO_GAMES = {
  name: "two.sgf",
  mimeType: "application/octet-stream",
  buffer: Buffer.concat([Buffer.from("(;B[aa])(;PB["), GBK_NAME, Buffer.from(`]${WON}`)]),
};

test("one game of a file is imported, and the export says what each format drops", async (t) => {
  const ana = await (await stage(t)).visit("#import");
  await ana.submit("Import", { file: TWO_GAMES }, "main");
  await ana.hears("The file holds several games");
  await ana.submit("Import", { game: "2" }, "main");
  await ana.hears("张伟 wins");

  await ana.press("Export");
  await ana.sees("dialog label", /psq.*Drops a win by resignation/);
  await ana.sees("dialog label", /Move list.*Drops the rule.*the result/);
  await ana.sees("dialog label", /Grid.*Drops their order, the rule.*the result/);
  await ana.set({ format: "moves" });
  assert.equal(await ana.download("Save"), "h8 a1 i8 a3 j8 a5 k8 a7 l8\n");
});

test("a whole file is kept in My games, where a game can be read and deleted", async (t) => {
  const ana = await (await stage(t)).visit("#import");
  await ana.submit("Import", { file: TWO_GAMES, all: true }, "main");
  await ana.sees("h2", "2 games kept");
  await ana.goTo("games", "My games");
  await ana.page.locator(".entries a", { hasText: "no result" }).click();
  await ana.shows(".stone", "a15");
  await ana.misses("#prompt button");
  await ana.press("Delete");
  await ana.submit("Delete");
  await ana.sees(".entries", "张伟");
  await ana.misses(".entries", "no result");
});

test("a review gives its reasons, and plays their lines out on the board", async (t) => {
  const ana = await (await stage(t)).visit("#import");
  // Black has an open three, and does not use it.
  await ana.submit("Import", { text: "h8 c3 i8 d3 j8 e3 a15 f3 g3 b3" }, "main");
  await ana.press("Review");
  await ana.hears("7. a15 is a blunder, and the turning point. Black had a forced win");
  await ana.sees("#chart .blunder");
  await ana.sees("#moves .blunder", "a15??");
  await ana.press("Show the line");
  await ana.sees("#board .number", "3");
  await ana.misses('.stone[data-point="a15"]');
  assert.equal(await ana.page.locator('.stone.black[data-point$="8"]').count(), 5);
  await ana.press("Hide the line");
  await ana.shows(".stone.black", "h8 i8 j8 a15");
});

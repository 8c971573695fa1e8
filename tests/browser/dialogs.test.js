import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";

import { stage } from "./visit.js";

const MARKUP = `<img src=x onerror=alert(1)>"'&`;

test("a name full of markup is shown as text", async (t) => {
  const mallory = await (await stage(t)).visit();
  await mallory.register(MARKUP);
  await mallory.newGame({ opponent: "here", other: "<b>Ben</b>" });
  await mallory.play("h8 a1 i8 a2 j8 a3 k8 a4 l8");
  await mallory.sees("#status", `${MARKUP} wins`);
  await mallory.sees(".seat", "<b>Ben</b>");
  await mallory.press("Players");
  await mallory.press(MARKUP);
  await mallory.sees("#record li", `${MARKUP} – <b>Ben</b>`);
  await mallory.screenshot("players");
  assert.equal(await mallory.page.locator('img[src="x"], b').count(), 0);
});

test("a file is imported, reviewed with its blunder marked, and exported", async (t) => {
  const ana = await (await stage(t)).visit();
  const gbk = Buffer.from("d5c5ceb0", "hex");
  const moves = ";B[hh];W[ao];B[ih];W[am];B[jh];W[ak];B[kh];W[ai];B[lh])";
  const buffer = Buffer.concat([Buffer.from("(;B[aa])(;PB["), gbk, Buffer.from(`]${moves}`)]);
  await ana.press("Files");
  await ana.set({ file: { name: "two.sgf", mimeType: "application/octet-stream", buffer } });
  await ana.press("Import");
  await ana.sees("dialog .notice", "2 games");
  await ana.screenshot("files");
  await ana.set({ game: "2" });
  await ana.press("Import");
  await ana.sees("#status", "张伟 wins");

  await ana.press("Files");
  const download = ana.page.waitForEvent("download");
  await ana.press("Move list");
  assert.equal(
    await readFile(await (await download).path(), "utf8"),
    "h8 a1 i8 a3 j8 a5 k8 a7 l8\n",
  );

  // Black has an open three, and does not use it.
  await ana.set({ text: "h8 a1 i8 a2 j8 a3 o15 a4 o13 a5" });
  await ana.press("Import");
  await ana.press("Review");
  await ana.sees("#chart .blunder");
  await ana.sees("#moves .blunder", "??");
});

test("a token signs in on another browser, and a wrong one does not", async (t) => {
  const { visit } = await stage(t);
  const [first, second] = [await visit(), await visit()];
  const token = await first.register("Ana");
  await first.newGame({ rated: true });
  await second.press("Sign in");
  await second.set({ token: "wrong" });
  await second.press("Sign in");
  await second.sees("dialog .notice", "No player has that token");
  await second.set({ token });
  await second.press("Sign in");
  await second.page.getByRole("link", { name: "Ana – AI level 3" }).click();
  await second.sees("#terms", "rated");
  await second.play("h8");
  await first.shows(".stone.black", "h8");
  await second.press("Rules");
  await second.sees("#rule-list", "Exactly five");
});

test("where guests may not play, the page asks for a name first", async (t) => {
  const ana = await (await stage(t, "--no-guests")).visit();
  await ana.set({ name: "Ana" });
  await ana.press("Register");
  await ana.press("Close");
  await ana.sees("#status", "Ana to move");
});

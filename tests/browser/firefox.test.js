// Playwright drives only its own build of Firefox, so this test uses Puppeteer.

import assert from "node:assert/strict";
import { test } from "node:test";
import puppeteer from "puppeteer-core";

import { Player } from "./player.js";
import { onPath } from "./programs.js";
import { startService } from "./service.js";
import { PATIENCE_MS, placeOf } from "./visitor.js";

test("a game is played in Firefox, from the link to the review", async (t) => {
  const service = await startService();
  t.after(() => service.remove());
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: process.env.FIREFOX ?? onPath("firefox-esr"),
    defaultViewport: { width: 1180, height: 760 },
    timeout: PATIENCE_MS,
  });
  t.after(() => browser.close());
  const page = await browser.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.setDefaultTimeout(PATIENCE_MS);
  const press = (label) => page.locator(`button::-p-text(${label})`).click();
  async function play(point) {
    await page.waitForSelector("#board.playable");
    await page.mouse.click(...(await page.evaluate(placeOf, point)));
    await page.waitForSelector(`#board[aria-busy="false"] .stone[data-point="${point}"]`);
  }

  await page.goto(service.url);
  await page.locator('[aria-label="Play a friend"]').click();
  await press("Start");
  await page.waitForSelector("#history");
  const game = { id: page.url().split("#game=")[1] };
  const ben = await Player.register(service.url, { name: "Ben" });
  await ben.command(game, "join");
  for (const [black, white] of [
    ["h8", "a1"],
    ["i8", "a3"],
    ["j8", "a5"],
    ["k8", "a7"],
  ]) {
    await play(black);
    await ben.move(game, white);
  }
  await play("l8");
  await page.waitForSelector("#status::-p-text(You win with five in a row)");
  await press("Review");
  await page.waitForSelector("#chart .share");
  assert.deepEqual(faults, []);
});

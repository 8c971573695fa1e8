// A small phone.

import assert from "node:assert/strict";
import { test } from "node:test";

import { PHONE, stage } from "./stage.js";

const { width, height } = PHONE.viewport;

async function assertInView(locator) {
  const box = await locator.boundingBox();
  assert.ok(box.y >= 0 && box.y + box.height <= height, `it is at ${JSON.stringify(box)}`);
}

test("a first tap aims, and an offer before the second does not move the board", async (t) => {
  const { visit, match } = await stage(t);
  const { ana, ben, game, address } = await match();
  await ana.alternate(ben, game, "h8 i9");
  const phone = await visit(address, { as: ana, ...PHONE });
  const aimedAt = await phone.place("c4");
  await phone.tap("c4");
  await phone.shows(".ghost", "c4");
  await phone.shows(".stone.black", "h8");

  await ben.command(game, "draw");
  await phone.hears("Ben offers a draw");
  await assertInView(phone.control("Accept"));
  assert.deepEqual(await phone.place("c4"), aimedAt);
  await phone.tap("c4");
  await phone.hears("Ben to move");
  await phone.shows(".stone.black", "h8 c4");
  assert.deepEqual(await phone.place("c4"), aimedAt);
});

test("a refusal is in view, and the rules open at their start", async (t) => {
  const phone = await (await stage(t)).visit("#import", PHONE);
  await phone.submit("Import", { text: "h8 h8 i9" }, "main");
  await phone.hears("h8");
  await assertInView(phone.page.locator("main .notice"));
  await phone.press("Rules");
  await phone.sees("h1", "Rules");
  await assertInView(phone.page.locator("h1"));

  await phone.open("");
  await phone.press("New game");
  await phone.submit("Start", { pace: "custom", opening: "swap2", size: "9", rated: true });
  await phone.hears("A rated game needs");
  await assertInView(phone.page.locator("dialog .notice"));
});

test("the longest names leave every page as wide as the phone", async (t) => {
  const { visit, register } = await stage(t);
  const [ana, ben] = [await register("W".repeat(32)), await register("M".repeat(32))];
  const game = await ana.beat(ben, { rated: true, clock: { initial_s: 3600, increment_s: 0 } });
  await ben.challenge(ana);
  await ben.post("/games", { white: { open: true }, public: true });
  const { id } = await ana.post("/tournaments", { name: "W".repeat(80), public: true });
  for (const each of [ana, ben]) await each.post(`/tournaments/${id}/join`);
  await ana.post(`/tournaments/${id}/rounds`);

  const phone = await visit("", { as: ana, ...PHONE });
  for (const address of [
    `#game=${game.id}`,
    "#play",
    "#games",
    "#players&by=wins",
    `#player=${ben.name}`,
    "#account",
    "#tournaments",
    `#tournament=${id}`,
  ]) {
    await phone.open(address);
    await phone.sees("main", /W{32}|M{32}/);
    const shown = await phone.page.evaluate(() => document.documentElement.scrollWidth);
    assert.equal(shown, width, address);
  }
});

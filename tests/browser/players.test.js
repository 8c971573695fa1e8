// Ratings, profiles and the leaderboard.

import assert from "node:assert/strict";
import { test } from "node:test";

import { stage } from "./stage.js";
import { eventually } from "./visitor.js";

test("a rated game shows the ratings and their change, and a profile shows the record", async (t) => {
  const { visit, match } = await stage(t);
  const { ana, ben, game, address } = await match({ rated: true });
  await ana.alternate(ben, game, "h8 a1 i8 a3 j8 a5 k8 a7");
  const visitor = await visit(address, { as: ana });
  await visitor.play("l8");
  await visitor.sees(".seat", /Ana.*1500.*\+162/);
  await visitor.sees(".seat", /Ben.*1500.*−162/);

  await ana.beat(ben, { rated: true });
  await visitor.press("Ben", "#seats");
  await visitor.sees("#record", "0 won, 0 drawn, 2 lost");
  await visitor.sees(".figure", /Your score\s*2 – 0/);
  await visitor.sees('#rating-chart[aria-label^="From 1338 to"]');
  await visitor.set({ by: "opponent" }, "main");
  await visitor.sees("tbody tr", /^Ana002$/);
  assert.equal((await visitor.download("Save all as SGF")).match(/PB\[Ana\]/g).length, 2);
});

test("a provisional player does not lead, and the address keeps the choice of list", async (t) => {
  const { visit, register } = await stage(t);
  const [ana, ben, cy] = [await register("Ana"), await register("Ben"), await register("Cy")];
  async function winQuickly(winner, loser) {
    const game = await winner.startWith(loser, { rated: true });
    await winner.alternate(loser, game, "h8 i9");
    await loser.command(game, "resign");
  }
  while ((await ana.get("/me")).ratings.freestyle?.provisional ?? true) {
    await winQuickly(ben, ana);
    await winQuickly(ana, ben);
  }
  await winQuickly(cy, ben);

  const visitor = await visit("#players");
  const names = () => visitor.page.locator("tbody a").allInnerTexts();
  assert.deepEqual(await names(), ["Ana", "Ben"]);
  await visitor.set({ by: "provisional" }, "main");
  await eventually(names, ["Cy", "Ana", "Ben"]);
  await visitor.sees("tbody tr", /Cy\d+\?/);
  await visitor.set({ q: "b" }, "main");
  await eventually(names, ["Ben"]);
  await visitor.press("Ben");
  await visitor.sees(".figure", "#2");
  await visitor.page.goBack();
  await visitor.sees("h1", "Players");
  await eventually(names, ["Ben"]);
});

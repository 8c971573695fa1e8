// Draws, undos and rematches between two people.

import assert from "node:assert/strict";
import { test } from "node:test";

import { stage } from "./stage.js";

/** Ana's browser, on her turn in a game that is under way. */
async function underWay(t) {
  const { visit, match } = await stage(t);
  const { ana, ben, game, address } = await match();
  await ana.alternate(ben, game, "h8 i9");
  return { page: await visit(address, { as: ana }), ben, game };
}

test("a notice that it is not one's turn goes when it is", async (t) => {
  const { page, ben, game } = await underWay(t);
  await page.play("c3");
  await page.click("c4");
  await page.hears("It is not your turn");
  await ben.move(game, "d4");
  await page.hears("White d4");
  await page.misses(".notice", "not your turn");
});

test("a double click on Decline declines, and does no more", async (t) => {
  const { page, ben, game } = await underWay(t);
  const offered = await ben.command(game, "draw");
  await page.hears("Ben offers a draw");
  await page.doubleClick("Decline");
  const { version, offer } = await ben.get(`/games/${game.id}`);
  assert.deepEqual({ version, offer }, { version: offered.version + 1, offer: null });
});

test("a move stands when an offer overtakes it", async (t) => {
  const { page, ben, game } = await underWay(t);
  const move = await page.hold("**/moves");
  await page.click("c3");
  await move.sent;
  await ben.command(game, "draw");
  await page.hears("Ben offers a draw");
  await page.shows(".stone.black", "h8 c3");
  move.release();
  await page.hears("Ben to move");
  await page.shows(".stone.black", "h8 c3");
  await page.misses(".notice", /./);
});

test("each side is told what became of an offer", async (t) => {
  const { page, ben, game } = await underWay(t);
  const refuse = () => ben.call("DELETE", `/games/${game.id}/offer`);
  await page.press("Offer a draw");
  await page.hears("You have offered a draw");
  await refuse();
  await page.hears("Ben declined the draw");

  await ben.command(game, "undo");
  await page.hears("Ben asks to take back 1 move");
  await refuse();
  await page.hears("Ben withdrew the offer");

  await page.press("Undo");
  await page.hears("You have asked to take back 2 moves");
  await page.shows(".stone", "h8 i9");
  await ben.command(game, "undo");
  await page.hears("2 moves were taken back");
  await page.shows(".stone", "");
});

test("a rematch is declined, called off and accepted, and both end in one game", async (t) => {
  const { visit, register } = await stage(t);
  const players = [await register("Ana"), await register("Ben")];
  const { id } = await players[0].beat(players[1]);
  const ana = await visit(`#game=${id}`, { as: players[0] });
  const ben = await visit(`#game=${id}`, { as: players[1] });

  await ana.press("Rematch");
  await ben.hears("Ana asks for a rematch");
  await ben.press("Decline");
  await ana.hears("Ben declined the rematch");

  await ben.press("Rematch");
  await ana.hears("Ben asks for a rematch");
  await ben.press("Withdraw");
  await ana.hears("Ben called off the rematch");

  // A review that is still being made holds up nothing.
  await ben.hold("**/review");
  await ben.press("Review");
  await ana.press("Rematch");
  await ben.press("Accept");
  await ben.play("c3");
  await ana.shows(".stone", "c3");
  assert.equal(ana.address, ben.address);
  for (const each of [ana, ben]) await each.misses(".toast");
});

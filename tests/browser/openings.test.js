// Openings, and the rest of renju.

import assert from "node:assert/strict";
import { test } from "node:test";

import { stage } from "./stage.js";

const zone = (side) => `#board .zone[data-side="${side}"]`;

test("swap2 is played between two browsers, with each step in words", async (t) => {
  const { visit, match } = await stage(t);
  const { address, ...players } = await match({ opening: "swap2" });
  const ana = await visit(address, { as: players.ana });
  const ben = await visit(address, { as: players.ben });
  await ana.hears("Place a black stone anywhere, and then 2 more stones");
  await ben.hears("Ana is to place a black stone");
  await ana.play("h8 a1 i8");
  await ben.hears("Choose a colour, or place two more stones");
  await ben.press("Place two more");
  await ben.play("a3 j9");
  await ana.press("Play white");
  await ben.hears("The colours are swapped: you now play black");
  await ana.play("c3");
  await ben.shows(".stone.white", "a1 a3 c3");
});

test("Taraguchi-10 draws each zone, and ten fifth stones are offered", async (t) => {
  const both = await (await stage(t)).visit();
  await both.newGame({ opponent: "here", rule: "renju", opening: "taraguchi10" });
  await both.sees(zone(1));
  await both.play("a1");
  await both.hears("does not allow a stone there");
  await both.play("h8");
  for (const [side, keep, point] of [
    [3, "white", "h9"],
    [5, "black", "i9"],
    [7, "white", "g7"],
  ]) {
    await both.press(`Play ${keep}`);
    await both.sees(zone(side));
    await both.hears(`inside the marked ${side}×${side} square`);
    await both.play(point);
  }
  await both.sees("#terms", "Kagetsu");
  await both.press("Offer ten");
  const offered = "c3 c4 c5 c6 c7 c8 c9 c10 c11 c12";
  await both.play(offered);
  await both.press("Offer these");
  await both.hears("pick black’s fifth stone");
  await both.shows(".trial", offered);
  await both.play("c7");
  await both.shows(".stone.black", "h8 i9 c7");
  await both.shows(".trial", "");
});

test("Soosyrv-8 has a number named, and refuses symmetric fifth stones", async (t) => {
  const both = await (await stage(t)).visit();
  await both.newGame({ opponent: "here", rule: "renju", opening: "soosyrv8" });
  await both.play("h8 h9 h10");
  await both.press("Play white");
  await both.play("h7");
  await both.hears("say how many fifth stones");
  await both.press("2", "#prompt");
  await both.hears("black will offer 2 fifth stones");
  await both.press("Play black");
  await both.play("g8 i8");
  await both.press("Offer these");
  await both.hears("the same shape");
  await both.play("i8 i9");
  await both.press("Offer these");
  await both.play("i9");
  await both.shows(".stone.black", "h8 h10 i9");
});

test("pro keeps the third stone out of the centre", async (t) => {
  const both = await (await stage(t)).visit();
  await both.newGame({ opponent: "here", opening: "pro" });
  await both.play("h8 h9");
  await both.hears("outside the marked 5×5 square");
  await both.sees(zone(5));
  await both.play("j8 k8");
  await both.shows(".stone.black", "h8 k8");
  await both.misses("#board .zone");
});

test("in each other opening, the AI opens and the page asks for a colour", async (t) => {
  const visitor = await (await stage(t)).visit();
  for (const [rule, opening] of [
    ["standard", "swap"],
    ["renju", "yamaguchi"],
    ["renju", "rif"],
  ]) {
    await visitor.newGame({ rule, opening, color: "white" });
    await visitor.sees("#terms", new RegExp(opening, "i"));
    await visitor.hears("Choose a colour");
    assert.equal(await visitor.page.locator("#board .stone").count(), 3);
    await visitor.press("Play black");
    await visitor.hears("you now play black");
  }
});

test("renju marks forbidden points, and two passes draw", async (t) => {
  const both = await (await stage(t)).visit();
  await both.newGame({ opponent: "here", rule: "renju", me: "Ana", other: "Ben" });
  await both.play("h8 g6 f6 g5 f7 g4 h7 g3 g2 a1 g7");
  await both.shows(".forbidden", "g7");
  await both.hears("forbidden double three");
  for (const color of ["black", "white"]) {
    await both.press("Pass");
    await both.submit("Pass");
    await both.sees("#moves", `${color} passes`);
  }
  await both.hears("A draw");
});

import assert from "node:assert/strict";
import { test } from "node:test";

import { stage } from "./stage.js";

test("a tournament is made, joined, played, watched and ranked", async (t) => {
  const { visit, register } = await stage(t);
  const ben = await register("Ben");
  const organiser = await visit("#tournaments", { as: await register("Olga") });
  await organiser.press("New tournament");
  await organiser.submit("Create", { name: "Friday club", system: "round_robin" });
  await organiser.sees("h1", "Friday club");

  const ana = await visit("#tournaments", { as: await register("Ana") });
  await ana.page.getByRole("link", { name: "Friday club" }).click();
  await ana.press("Join");
  await organiser.sees("tbody", "Ana");
  await ben.post(`/tournaments/${organiser.address.split("=")[1]}/join`);
  await organiser.press("Start round 1");
  await ana.hears("Your game with Ben has started");
  await ana.press("Go to your game");

  await organiser.press("Watch: Ana – Ben");
  await ana.play("h8");
  await organiser.shows(".stone", "h8");
  await ben.move(ana.game, "i9");
  await ben.command(ana.game, "resign");
  await ana.press("Back to the tournament");
  await ana.hears("Finished");
  await ana.sees("tbody tr:first-child", /^1Anayou100$/);
});

test("over the board, the organiser enters the players, pairings and results", async (t) => {
  const organiser = await (await stage(t)).visit("#tournaments");
  await organiser.press("New tournament");
  await organiser.submit("Create", { name: "Club", where: "board", rounds: "2", auto: false });
  for (const name of ["Bo", "Cy", "Di", "bo"]) {
    await organiser.press("Enter a player");
    await organiser.submit("Enter", { name });
  }
  await organiser.hears("is in the tournament already");
  await organiser.submit("Cancel");

  await organiser.press("Pair by hand");
  await organiser.submit("Start the round", { "first-0": "Di" });
  await organiser.hears("Di is on two boards");
  await organiser.submit("Start the round", { "first-1": "Bo" });
  await organiser.press("Result of Di – Cy");
  await organiser.submit("Save", { result: "draw" });
  await organiser.sees("tbody tr", /Cy½/);
  assert.match(await organiser.download("Save the standings as CSV"), /1,Bo,1/);
  await organiser.press("Start round 2");
  await organiser.hears("Round 2 of 2");
});

import assert from "node:assert/strict";
import { test } from "node:test";

import { stage } from "./stage.js";
import { eventually } from "./visitor.js";

/** An empty corner, which wins no puzzle. */
function idlePoint({ setup, size }) {
  const corners = ["a1", `a${size}`, "o1", `o${size}`];
  return corners.find((point) => ![...setup.black, ...setup.white].includes(point));
}

test("the daily puzzle is solved, and enters a visitor's record", async (t) => {
  const { service, visit } = await stage(t);
  const daily = await service.call("/puzzles/daily");
  const { id } = daily;
  // Midnight may pass during the test.
  const prepare = (page) =>
    page.route("**/puzzles/daily", (route) => route.fulfill({ json: daily }));
  const visitor = await visit("", { prepare });
  await visitor.goTo("puzzle", "Daily puzzle");
  const { moves } = await service.call(`/puzzles/${id}/solution`);
  await visitor.hears("to play and win");
  await visitor.play(moves.filter((_, index) => index % 2 === 0).join(" "));
  await visitor.hears("Solved");
  await visitor.sees("#record", /Solved1In a row1/);
});

test("in a run, a wrong move is tried again or given up, and a reload keeps the puzzle", async (t) => {
  const { service, visit } = await stage(t);
  const visitor = await visit("#puzzle=next&rule=freestyle&goal=vcf");
  const { address } = visitor;
  const path = `/puzzles/${new URLSearchParams(address.slice(1)).get("puzzle")}`;
  const puzzle = await service.call(path);
  const given = [...puzzle.setup.black, ...puzzle.setup.white];
  assert.deepEqual([puzzle.rule, puzzle.goal], ["freestyle", "vcf"]);
  await visitor.open(address);
  await visitor.shows(".stone", given.join(" "));

  await visitor.play(idlePoint(puzzle));
  await visitor.hears("is not the way");
  await visitor.sees("#record", /−\d+/);
  await visitor.press("Try again");
  await visitor.shows(".stone", given.join(" "));
  await visitor.press("Solution");
  const { moves } = await service.call(`${path}/solution`);
  await visitor.shows(".stone", [...given, ...moves].join(" "));

  await visitor.press("Next puzzle");
  await visitor.hears("to play and win");
  await eventually(() => visitor.address.includes(puzzle.id), false);
});

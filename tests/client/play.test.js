import assert from "node:assert/strict";
import { test } from "node:test";

import { startService } from "../browser/service.js";
import { playAGame } from "./play.js";

test("a generated client plays a game", async (t) => {
  const service = await startService();
  t.after(() => service.remove());
  const outcome = await playAGame(service.url, "Ana");
  assert.deepEqual(outcome, { winner: "Ana", wins: 1, refusal: "game_over" });
});

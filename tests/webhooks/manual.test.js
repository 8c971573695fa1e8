import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { test } from "node:test";

import { example } from "../browser/manual.js";
import { listening, reservePort } from "../browser/ports.js";
import { PATIENCE, startService } from "../browser/service.js";
import { newSecret } from "./receiver.js";
import { seatPlayers } from "./table.js";

test("the manual's receiver names the player whose turn it is", PATIENCE, async (t) => {
  const secret = newSecret();
  const urlAt = (port) => `http://127.0.0.1:${port}/`;
  const [port, service] = await reservePort((port) =>
    startService("--webhook-url", urlAt(port), "--webhook-secret", secret),
  );
  t.after(() => service.remove());
  const receiver = spawn(process.execPath, ["--input-type=module", "--eval", example("js")], {
    env: { PORT: port, GOMOKU_WEBHOOK_SECRET: secret },
    stdio: ["ignore", "pipe", "inherit"],
  });
  t.after(() => receiver.kill());
  await listening(receiver, port);
  assert.equal((await fetch(urlAt(port), { method: "POST", body: "{}" })).status, 400);

  const { ana, ben, post, challenge } = await seatPlayers(service);
  await post(`/games/${(await challenge()).id}/join`, {}, ben);
  const [line] = await once(receiver.stdout, "data");
  assert.equal(String(line), `notify ${ana.id}\n`);
});

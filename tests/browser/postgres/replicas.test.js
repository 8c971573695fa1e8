// Needs GOMOKU_TEST_POSTGRES, and psql and nginx on the PATH.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { test } from "node:test";

import { startReplicas } from "../nginx.js";
import { stageAt } from "../stage.js";

/** Gives the address of a new database, which goes with the test. */
function newDatabase(t) {
  const server = process.env.GOMOKU_TEST_POSTGRES;
  assert.ok(server, "GOMOKU_TEST_POSTGRES must name a PostgreSQL server");
  const name = `page_${randomUUID().replaceAll("-", "")}`;
  const psql = (command) => execFileSync("psql", ["--quiet", "--command", command, server]);
  psql(`CREATE DATABASE ${name}`);
  t.after(() => psql(`DROP DATABASE ${name} WITH (FORCE)`));
  return Object.assign(new URL(server), { pathname: name }).href;
}

test("two browsers play live across two replicas behind nginx, while each is killed", async (t) => {
  const { service, visit } = stageAt(t, await startReplicas(newDatabase(t)));
  const ana = await visit();
  await ana.newGame({ opponent: "friend", me: "Ana" });
  const ben = await visit(ana.address);
  await ben.press("Join as white");
  async function playTurn(black, white) {
    await ana.play(black);
    await ben.play(white);
    await ana.shows(".last", white);
  }
  await playTurn("h8", "a1");
  await playTurn("i8", "a3");

  const [one, two] = service.replicas;
  await one.kill();
  await playTurn("j8", "a5");
  await one.start();
  await two.kill();
  await playTurn("k8", "a7");
  await ana.play("l8");
  await ben.hears("Ana wins with five in a row");
});

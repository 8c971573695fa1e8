import assert from "node:assert/strict";
import { test } from "node:test";

import { PATIENCE, startService } from "../browser/service.js";
import { Receiver } from "./receiver.js";
import { BLACK_WINS, seatPlayers } from "./table.js";

/** How many deliveries the service makes at a time. */
const AT_ONCE = 4;

const never = () => new Promise(() => {});
const label = (type, game) => `${game.id} ${game.version} ${type}`;

async function stage(t) {
  const receiver = new Receiver();
  await receiver.start();
  t.after(() => receiver.stop());
  const flags = ["--webhook-url", receiver.url, "--webhook-secret", receiver.secret];
  const service = await startService(...flags);
  t.after(() => service.remove());
  return { receiver, service, table: await seatPlayers(service) };
}

/** The events that a game from `playGame` makes. */
function eventsOf([challenge, ...states]) {
  return [
    label("challenge.created", challenge),
    label("game.started", states[0]),
    ...states.slice(0, -1).map((game) => label("game.turn", game)),
    label("game.finished", states.at(-1)),
  ];
}

/** Waits for these events. No other may have come, and each has one id and one body throughout. */
async function assertDelivered(receiver, expected) {
  const distinct = (attempts, part) => [...new Set(attempts.map(part))];
  const labels = (attempts) => distinct(attempts, ({ event }) => label(event.type, event.data));
  await receiver.until(() => labels(receiver.accepted).length >= expected.length);
  assert.deepEqual(labels(receiver.attempts).sort(), expected.toSorted());
  assert.equal(distinct(receiver.attempts, ({ id }) => id).length, expected.length);
  assert.equal(distinct(receiver.attempts, ({ id, body }) => id + body).length, expected.length);
  assert.deepEqual(receiver.faults, []);
}

test("each event is signed, and holds its game's summary as it was", PATIENCE, async (t) => {
  const { receiver, table } = await stage(t);
  const states = await table.playGame();
  await assertDelivered(receiver, eventsOf(states));

  for (const { event } of receiver.attempts) {
    const game = states.find(({ version }) => version === event.data.version);
    const summary = { ...game, plies: game.moves.length };
    summary.to_act = game.status === "playing" ? game.turn : null;
    for (const field of ["board", "moves", "setup", "forbidden"]) delete summary[field];
    assert.deepEqual(event, { type: event.type, timestamp: game.updated_at, data: summary });
  }
});

test("guests, offers and the AI's turns make no events", PATIENCE, async (t) => {
  const { receiver, table } = await stage(t);
  const { ana, ben, post } = table;
  const guests = await post("/games", { black: { name: "Cy" }, white: { name: "Di" } });
  for (const point of BLACK_WINS) await post(`/games/${guests.id}/moves`, { point });

  const solo = await post("/games", { white: { ai_level: 1 } }, ana);
  const replied = await post(`/games/${solo.id}/moves`, { point: "h8" }, ana);

  const challenge = await table.challenge();
  const path = `/games/${challenge.id}`;
  const started = await post(`${path}/join`, {}, ben);
  await post(`${path}/draw`, {}, ana);
  const aborted = await post(`${path}/abort`, {}, ben);
  assert.equal(aborted.status, "aborted");

  await assertDelivered(receiver, [
    ...["game.started", "game.turn"].map((type) => label(type, solo)),
    label("game.turn", replied),
    ...eventsOf([challenge, started, aborted]),
  ]);
});

test("an event is sent again until it gets a 2xx, and follows no redirect", PATIENCE, async (t) => {
  const { receiver, table } = await stage(t);
  const statusesOf = (id) =>
    receiver.attempts.filter((other) => other.id === id).map(({ status }) => status);
  const script = [500, 307, 404, 202];
  receiver.respond = ({ id }) => script[statusesOf(id).length - 1] ?? 200;

  const challenges = [await table.challenge(), await table.challenge()];
  await assertDelivered(
    receiver,
    challenges.map((game) => label("challenge.created", game)),
  );
  for (const { id } of receiver.accepted) assert.deepEqual(statusesOf(id), script);
});

test("games go on while the receiver hangs", PATIENCE, async (t) => {
  const { receiver, table } = await stage(t);
  let wake;
  const waking = new Promise((resolve) => (wake = resolve));
  receiver.respond = () => waking;
  const expected = eventsOf(await table.playGame());
  await receiver.until(() => receiver.pending.length >= AT_ONCE);

  // At one timeout for each event, these would outlast the test if a game waited for the receiver.
  for (let games = 0; games < 5; games++) expected.push(...eventsOf(await table.playGame()));
  assert.deepEqual(receiver.accepted, []);
  assert.ok(receiver.pending.length <= AT_ONCE);

  wake(200);
  await assertDelivered(receiver, expected);
});

test("a delivery that gets no answer is given up, and then made again", PATIENCE, async (t) => {
  const { receiver, table } = await stage(t);
  let firstWasGivenUp;
  receiver.respond = () => {
    if (receiver.attempts.length === 1) return never();
    firstWasGivenUp ??= receiver.attempts[0].abandoned;
    return 200;
  };
  await assertDelivered(receiver, [label("challenge.created", await table.challenge())]);
  assert.equal(firstWasGivenUp, true);
});

test("events wait for a receiver that is down, across a kill", PATIENCE, async (t) => {
  const { receiver, service, table } = await stage(t);
  await receiver.stop();
  const before = await table.playGame();
  await service.kill();
  await service.start();
  const after = await table.playGame();

  await receiver.start();
  await assertDelivered(receiver, [before, after].flatMap(eventsOf));
});

test("deliveries that a kill cuts off are made again", PATIENCE, async (t) => {
  const { receiver, service, table } = await stage(t);
  receiver.respond = never;
  const states = await table.playGame();
  await receiver.until(() => receiver.pending.length >= AT_ONCE);
  await service.kill();
  await receiver.until(() => receiver.pending.length === 0);

  receiver.respond = () => 200;
  await service.start();
  await assertDelivered(receiver, eventsOf(states));
});

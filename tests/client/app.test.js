import assert from "node:assert/strict";
import { test } from "node:test";

import { PATIENCE, startService } from "../browser/service.js";
import { App } from "./app.js";

const BLACK_WINS = "h8 a1 i8 a2 j8 a3 k8 a4 l8".split(" ");
const NOOR = { name: "Noor", password: "five stones in a row" };

const each = (items, field) => items.map((item) => item[field]);

async function newPlayer(url) {
  const app = await App.firstRun(url);
  const [player, inbox] = [await app.me(), await app.openInbox()];
  assert.equal(player.anonymous, true);
  assert.deepEqual((await inbox.next()).value, { type: "ready" });
  return { app, inbox, id: player.id };
}

test("a generated client goes from a first run to a deleted account", PATIENCE, async (t) => {
  const service = await startService();
  t.after(() => service.remove());

  // Two strangers are paired, and each moves only when their inbox tells them to.
  const players = [await newPlayer(service.url), await newPlayer(service.url)];
  const [id, sameId] = await Promise.all(players.map(({ app }) => app.playNow()));
  assert.equal(sameId, id);
  const [game, sameGame] = await Promise.all(
    players.map(({ app, inbox }) => app.playOut(inbox, id, BLACK_WINS)),
  );
  assert.deepEqual(sameGame, game);
  assert.deepEqual([game.status, game.rated, game.plies], ["finished", true, 9]);
  assert.equal(game.result.winner, "black");
  assert.ok(game.black.rating_change > 0 && game.white.rating_change < 0);
  const [winner, loser] = [game.black, game.white].map((seat) =>
    players.find((player) => player.id === seat.player_id),
  );
  assert.deepEqual(await loser.app.leaderboard(), []);

  // The winner takes a name, which their game and their rating follow.
  const phone = winner.app;
  const named = await phone.chooseName(NOOR.name, NOOR.password);
  assert.deepEqual([named.id, named.name, named.anonymous], [winner.id, "Noor", false]);
  assert.deepEqual(each(await loser.app.leaderboard(), "name"), ["Noor"]);
  assert.equal((await loser.app.games())[0].black.name, "Noor");

  const tablet = await App.signIn(service.url, { ...NOOR, label: "tablet" });
  const me = await tablet.me();
  assert.deepEqual([me.id, me.wins], [winner.id, 1]);
  assert.equal(me.ratings.freestyle.rating, game.black.rating + game.black.rating_change);
  const devices = await phone.devices();
  assert.equal(devices.length, 2);
  assert.ok(each(devices, "label").includes("tablet"));

  const kept = await tablet.export();
  assert.deepEqual(kept.player, me);
  assert.deepEqual(each(kept.tokens, "id").sort(), each(devices, "id").sort());
  assert.deepEqual(each(kept.rating_changes, "game"), [id]);
  assert.deepEqual(each(kept.games, "id"), [id]);
  assert.deepEqual(each(kept.games[0].moves, "point"), BLACK_WINS);

  // Deleting the account on one device signs out both, and the loser keeps a nameless game.
  await tablet.deleteAccount();
  for await (const event of winner.inbox) assert.equal(event.game.id, id);
  for (const device of [phone, tablet])
    await assert.rejects(device.me(), { cause: "invalid_token" });
  await assert.rejects(App.signIn(service.url, { ...NOOR, label: "tablet" }), {
    cause: "wrong_credentials",
  });
  const [left] = await loser.app.games();
  assert.deepEqual([left.id, left.black.name, left.black.player_id], [id, null, null]);
  assert.equal((await loser.app.me()).losses, 1);
  assert.deepEqual(await loser.app.leaderboard(), []);
});

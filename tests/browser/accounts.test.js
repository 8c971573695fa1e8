// Names, passwords, devices and deletion.

import assert from "node:assert/strict";
import { test } from "node:test";

import { stage } from "./stage.js";

const PASSWORD = "five in a row";

test("choosing a name keeps a visitor's games, and a password opens them elsewhere", async (t) => {
  const { visit } = await stage(t);
  const first = await visit();
  await first.play("h8");
  await first.sees("#history");
  await first.goTo("account");
  await first.submit("Keep this name", { name: "Ana", password: PASSWORD }, "#register");
  await first.sees("nav", "Ana");

  const second = await visit("#account");
  await second.submit("Sign in", { name: "Ana", password: "four in a row" }, "#sign-in");
  await second.hears("The name or the password is wrong");
  await second.submit("Sign in", { password: PASSWORD }, "#sign-in");
  await second.page.locator("#under-way a").click();
  await second.shows(".stone.black", "h8");

  await first.open("#account");
  await first.press("Sign out Chrome on Linux");
  await second.hears("This device has been signed out");
  await second.sees("#prompt", "watching");
});

test("signing out with no password warns, and gives the key that leads back in", async (t) => {
  const { visit, register } = await stage(t);
  const ana = await visit("#account", { as: await register("Ana") });
  await ana.press("Sign out");
  await ana.submit("Stay");
  await ana.sees("nav", "Ana");
  await ana.press("Sign out");
  const token = await ana.page.getByLabel("Your key").inputValue();
  await ana.submit("Sign out anyway");

  await ana.page.getByText("I have a key instead").click();
  await ana.submit("Use this key", { token: "wrong" }, "#sign-in");
  await ana.hears("No player has that key");
  await ana.submit("Use this key", { token }, "#sign-in");
  await ana.sees("nav", "Ana");
});

test("a password is set and changed, and signing out then revokes the device", async (t) => {
  const { service, visit, register } = await stage(t);
  const player = await register("Ana");
  const ana = await visit("#account", { as: player });
  await ana.submit("Set password", { password: "four in a row" }, "main");
  const change = { current_password: "four in a row", password: PASSWORD };
  await ana.submit("Change password", change, "main");
  const revoked = ana.page.waitForResponse("**/me/tokens/*");
  await ana.press("Sign out");
  await revoked;
  assert.equal((await service.call("/me", null, player.token)).code, "invalid_token");
  assert.ok((await service.call("/tokens", { name: "Ana", password: PASSWORD })).token);
});

test("an account is not lost with the answer to Register", async (t) => {
  const ana = await (await stage(t)).visit("#account");
  await ana.loseAnswer("**/players", 4);
  await ana.submit("Register", { name: "Ana" }, "#register");
  await ana.hears("cannot be reached");
  await ana.open("");
  await ana.sees("nav", "Ana");
});

test("an account is exported, and deleted once its name is typed", async (t) => {
  const { service, visit, register } = await stage(t);
  const player = await register("Ana");
  await player.beat(await register("Ben"));
  const ana = await visit("#account", { as: player });
  const exported = JSON.parse(await ana.download("Export"));
  assert.deepEqual([exported.player.name, exported.games.length], ["Ana", 1]);

  await ana.press("Delete account");
  await ana.submit("Delete for good", { typed: "Ben" });
  await ana.hears("Type Ana to go on");
  await ana.submit("Delete for good", { typed: "Ana" });
  await ana.hears("Your account is deleted");
  await ana.sees("h1", "Sign in");
  assert.equal((await service.call("/players/Ana")).code, "player_not_found");
});

test("a player is blocked from their profile, and unblocked from the account", async (t) => {
  const { visit, register } = await stage(t);
  const [player, ben] = [await register("Ana"), await register("Ben")];
  const ana = await visit("#player=Ben", { as: player });
  await ana.press("Block");
  await ana.submit("Block");
  await assert.rejects(ben.challenge(player), /blocked/);
  await ana.goTo("account", "Ana");
  await ana.press("Unblock Ben");
  await ana.misses(".entries", "Ben");
  await ben.challenge(player);
  await ana.sees("#waiting");
});

// Refusals in a player's words, and names that stay text.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";

import { explain } from "../../web/words/problems.js";
import { stage } from "./stage.js";

const MARKUP = `<img src=x onerror=alert(1)>"'&`;

/** Only a program can earn these: the page never sends such a request, or handles the answer. */
const NOT_FOR_PLAYERS = [
  "consent_required",
  "idempotency_key_reused",
  "malformed_json",
  "method_not_allowed",
  "seek_matched",
  "unsupported_encoding",
];

test("every code in the manual has words of its own", async () => {
  const manual = await readFile(new URL("../../docs/api.md", import.meta.url), "utf8");
  const rows = manual.match(/^\| [45]\d\d \|.*/gm).join("");
  const codes = [...rows.matchAll(/`([a-z_]+)`/g)].map(([, code]) => code);
  const wordsFor = (code) => explain(Object.assign(new Error("detail"), { code }));
  assert.ok(codes.includes("seat_taken"));
  const unworded = codes.filter((code) => wordsFor(code) === wordsFor("unknown"));
  assert.deepEqual(
    unworded.filter((code) => !NOT_FOR_PLAYERS.includes(code)),
    [],
  );
});

test("a bad link says what is missing, and leads on", async (t) => {
  const visitor = await (await stage(t)).visit();
  for (const [address, words] of [
    ["#game=9c1f0a7b", "There is no such game"],
    ["#game=../rules", "There is no such game"],
    ["#player=Nobody", "No registered player has that name"],
    [`#player=${"n".repeat(40)}`, "No registered player has that name"],
    ["#tournament=9c1f", "There is no such tournament"],
    ["#puzzle=9c1f", "There is no such puzzle"],
    ["#nowhere", "There is nothing at this address"],
  ]) {
    await visitor.page.evaluate((address) => (location.hash = address), address);
    await visitor.sees(".apology", words);
    await visitor.press("Play a game");
    await visitor.sees("#board");
  }
});

test("a name that is registered or too long is refused in plain words", async (t) => {
  const { visit, register } = await stage(t);
  const ana = await register("Ana");
  const visitor = await visit();
  await visitor.press("Play a friend");
  await visitor.submit("Start", { me: "ana" });
  await visitor.hears("That name is registered");
  await visitor.submit("Start", { me: "n".repeat(33) });
  await visitor.hears("A name can have up to 32 characters");
  await visitor.submit("Start", { opponent: "here", me: "", other: "Ana" });
  await visitor.hears("That name is registered");
  assert.deepEqual((await ana.get("/me/games")).items, []);
});

test("a seat that someone else has just taken says so", async (t) => {
  const { visit, register } = await stage(t);
  const [ana, ben] = [await register("Ana"), await register("Ben")];
  const game = await ana.post("/games", { white: { open: true } });
  const late = await visit(`#game=${game.id}`);
  const join = await late.hold("**/join");
  await late.control("Join as white").click();
  await join.sent;
  await ben.command(game, "join");
  join.release();
  await late.hears("Someone else has taken that seat");
  await late.sees("#prompt", "watching");
});

test("a rated link asks a visitor to sign in, where they cannot be given an account", async (t) => {
  const admin = "a".repeat(32);
  const { service, visit } = await stage(t, "--registration", "closed", "--admin-token", admin);
  const { token } = await service.call("/admin/players/Ana/tokens", {}, admin);
  const { id } = await service.call("/games", { white: { open: true }, rated: true }, token);
  const visitor = await visit(`#game=${id}`);
  await visitor.press("Join as white");
  await visitor.hears("This game is rated, so sign in to join it");
});

test("a name full of markup is shown as text", async (t) => {
  const { visit, register } = await stage(t);
  const [mallory, ben] = [await register(MARKUP), await register("<i>Ben</i>")];
  const { id } = await mallory.beat(ben);
  const visitor = await visit(`#game=${id}`, { as: ben });
  const isInert = async () =>
    assert.equal(await visitor.page.locator('img[src="x"], i').count(), 0);
  await visitor.hears(`${MARKUP} wins`);
  await mallory.challenge(ben);
  await visitor.sees("#waiting");
  await isInert();
  await visitor.press(MARKUP, "#seats");
  await visitor.sees("h1", MARKUP);
  await visitor.sees(".entries", "<i>Ben</i>");
  await isInert();
});

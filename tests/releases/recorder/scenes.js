// Every kind of player, game, rating and receipt that the service can store.

import { setTimeout as sleep } from "node:timers/promises";

import { Table } from "./table.js";

/** @import { Recorder } from "./recorder.js" */

export const RULES = ["freestyle", "standard", "renju", "caro"];
export const GUESTS = ["Gil", "五目", "O'Hara"];

const BLACK_WINS = "h8 a1 i8 a2 j8 a3 k8 a4 l8";
const WHITE_WINS = "a1 h8 a3 i8 a5 j8 a7 k8 a9 l8";
const FULL_BOARD = "a1 c1 b1 d1 e1 a2 c2 b2 d2 e2 a3 c3 b3 d3 e3 a4 c4 b4 d4 e4 a5 c5 b5 d5 e5";
/** Long enough that no flag falls during a test. */
const CLOCK = { initial_s: 7200, increment_s: 5 };

const NAMELESS = { white: {} };
const ana = { by: "Ana" };
const ben = { by: "Ben" };
const receipt = { receipt: true };

/** @param {Recorder} recorder */
export async function playEverything(recorder) {
  const groups = [
    players,
    endings,
    starts,
    seats,
    swap2,
    clocks,
    offers,
    imports,
    rematches,
    rated,
  ];
  for (const group of groups) await group(recorder);
}

/**
 * @param {string} black
 * @param {string} white
 */
function between(black, white) {
  return { black: { name: black }, white: { name: white } };
}

/**
 * A challenge from Ana, with black, that Ben has accepted.
 * @param {Recorder} recorder
 * @param {string} scene
 * @param {object} [settings]
 */
async function anaAndBen(recorder, scene, settings) {
  const game = await Table.create(recorder, scene, { ...between("Ana", "Ben"), ...settings }, ana);
  await game.call("join", ben);
  return game;
}

/** @param {Recorder} recorder */
async function players(recorder) {
  for (const name of ["Ana", "Ben", "Zoë", "Idle"]) {
    recorder.tokens[name] = (await recorder.post("/players", { name })).token;
  }
  const chosen = { name: "Cy", token: "a-token-that-the-client-chose-for-itself" };
  recorder.tokens.Cy = (await recorder.post("/players", chosen)).token;

  recorder.oldTokens.push(recorder.tokens.Ben);
  recorder.tokens.Ben = (await recorder.post("/players/Ben/token", {}, ben)).token;

  const settings = between("Dee", "Gil");
  const won = await Table.create(recorder, "won by a guest who is now registered", settings);
  await won.play(BLACK_WINS);
  const begun = await Table.create(recorder, "begun by a guest who is now registered", settings);
  await begun.play("h8 i9", receipt);
  recorder.tokens.Dee = recorder.operator(["token", "Dee"]);
}

/** @param {Recorder} recorder */
async function endings(recorder) {
  for (const rule of RULES) {
    const won = await Table.create(recorder, `five in ${rule}`, {
      rule,
      ...between("Gil", "五目"),
    });
    await won.play(rule === "caro" ? WHITE_WINS : BLACK_WINS);
    const playing = await anaAndBen(recorder, `playing ${rule}`, { rule });
    await playing.play("h8 i9 j9");
  }

  const full = await Table.create(recorder, "full board", { size: 5, ...between("O'Hara", "GIL") });
  await full.play(FULL_BOARD);

  const resigned = await anaAndBen(recorder, "resigned");
  await resigned.play("h8 i9");
  await resigned.call("resign", { ...ana, ...receipt });

  const aborted = await Table.create(recorder, "aborted", between("Gil", "五目"));
  await aborted.play("h8");
  await aborted.call("abort", receipt);
}

/** @param {Recorder} recorder */
async function starts(recorder) {
  const whiteFirst = { first: "white", size: 26, ...NAMELESS };
  const largest = await Table.create(recorder, "white opens on size 26", whiteFirst, receipt);
  await largest.play("z26 a26");

  const moves = { moves: "h8 i9 j10", ...between("Gil", "五目") };
  const given = await Table.create(recorder, "given moves", moves);
  await given.play("c3");

  const doubleThree = { black: ["g8", "i8", "h7", "h9"], white: ["a15"] };
  const renju = { rule: "renju", setup: doubleThree, ...NAMELESS };
  await Table.create(recorder, "set up with a forbidden point", renju);

  const four = { black: ["a1"], white: ["c1", "d1", "e1", "f1"] };
  const setup = { size: 9, first: "white", setup: four, ...between("Gil", "五目") };
  const won = await Table.create(recorder, "set up and won", setup);
  await won.play("g1");
}

/** @param {Recorder} recorder */
async function seats(recorder) {
  const seeded = await Table.create(recorder, "seeded AI", '{"seed":18446744073709551615}');
  await seeded.play("h8", receipt);
  await Table.create(recorder, "the AI opens", { black: { ai_level: 1 } }, { ...ana, ...receipt });

  const strongest = { black: { name: "Gil" }, white: { ai_level: 8 } };
  const lost = await Table.create(recorder, "resigned to level 8", strongest);
  await lost.play("h8");
  await lost.call("resign");

  const host = await Table.create(recorder, "with a guest", between("Zoë", "Gil"), { by: "Zoë" });
  await host.play("h8 i9");
  const watched = await anaAndBen(recorder, "public", { public: true });
  await watched.play("h8");

  const open = { white: { open: true } };
  await Table.create(recorder, "open seat", open);
  await Table.create(recorder, "in the lobby", { ...open, public: true }, ana);
  await Table.create(recorder, "two open seats", { ...open, black: { open: true }, public: true });
  await Table.create(recorder, "the AI waits", { ...open, black: { ai_level: 2 } });
  const joined = await Table.create(recorder, "joined by a guest", { ...open, public: true }, ben);
  await joined.call("join", receipt, { name: "O'Hara" });

  await Table.create(recorder, "challenge", between("Ana", "Ben"), ana);
  await Table.create(recorder, "public challenge", { ...between("Cy", "Ana"), public: true });
  const declined = await Table.create(recorder, "declined challenge", between("Ben", "Ana"), ben);
  await declined.call("abort", ana);
}

/** @param {Recorder} recorder */
async function swap2(recorder) {
  const three = "h8 h9 j10";
  const stages = {
    "nothing placed": [],
    "two placed": ["h8 h9"],
    "the first choice": [three],
    "took black": [three, "black"],
    "took white": [three, "white", "c3"],
    "one of two more": [three, "two_more", "c3"],
    "the second choice": [three, "two_more", "c3 d5"],
    "the opener took white": [three, "two_more", "c3 d5", "white"],
    "won after a swap": ["h8 a1 i8", "black", "a2 j8 a3 k8 a4 l8"],
  };
  const settings = { opening: "swap2", rule: "standard", ...between("Gil", "O'Hara") };
  for (const [stage, steps] of Object.entries(stages)) {
    const game = await Table.create(recorder, `swap2: ${stage}`, settings);
    for (const step of steps) {
      const isChoice = ["black", "white", "two_more"].includes(step);
      await (isChoice ? game.call("choice", receipt, { choice: step }) : game.play(step));
    }
  }
  await Table.create(recorder, "swap2: the AI opens", { opening: "swap2", black: { ai_level: 2 } });
}

/** @param {Recorder} recorder */
async function clocks(recorder) {
  const timed = { clock: CLOCK, ...between("Gil", "五目") };
  const unstarted = await Table.create(recorder, "clock not started", timed);
  await unstarted.play("h8");

  const running = await Table.create(recorder, "clock running", { ...timed, public: true });
  await running.play("h8 i9 j9 c3 d4");
  await running.call("undo", receipt);

  const opening = await anaAndBen(recorder, "clock in swap2", { clock: CLOCK, opening: "swap2" });
  await opening.play("h8 h9 j10");
  await opening.call("choice", ben, { choice: "two_more" });

  const stopped = await Table.create(recorder, "clock stopped by a five", timed);
  await stopped.play(BLACK_WINS);

  const flagged = await anaAndBen(recorder, "timeout", { clock: { initial_s: 1 }, rated: true });
  await flagged.play("h8 i9");
  while ((await flagged.get()).status === "playing") await sleep(100);
}

/** @param {Recorder} recorder */
async function offers(recorder) {
  const draw = await anaAndBen(recorder, "draw offered");
  await draw.play("h8 i9");
  await draw.call("draw", { ...ben, ...receipt });

  const undo = await anaAndBen(recorder, "undo offered");
  await undo.play("h8 i9 j9 c3");
  await undo.call("undo", { ...ana, ...receipt }, { plies: 3 });

  const agreed = await anaAndBen(recorder, "draw agreed");
  await agreed.play("h8 i9");
  await agreed.call("draw", ana);
  await agreed.call("draw", { ...ben, ...receipt });

  const declined = await Table.create(recorder, "draw declined by the AI", {});
  await declined.play("h8");
  await declined.call("draw", receipt);

  // These receipts hold moves that the game no longer has.
  const undone = await Table.create(recorder, "undone and played otherwise", NAMELESS);
  await undone.play("h8 i9 j9", receipt);
  await undone.call("undo");
  await undone.play("c3");
}

/** @param {Recorder} recorder */
async function imports(recorder) {
  const files = [
    ["unfinished", "", "(;SZ[15]RU[Renju]PB[Ana]PW[名人];B[hh];W[hg];B[ih])"],
    ["won on the board", "public=true", BLACK_WINS],
    ["a recorded win", "public=true", "(;SZ[19]PB[Lee]PW[Kim]RE[W+R];B[jj];W[kk])"],
    ["a recorded draw", "", "(;SZ[15]RE[0];B[hh];W[hg])"],
    ["set-up stones", "", "(;SZ[9]AB[aa][bb]AW[cc]PL[W];W[ee])"],
    ["with a warning", "", "h8 i9 h8"],
    ["against the AI", "ai=white&ai_level=2", "h8 i9 j9"],
  ];
  for (const [scene, query, file] of files) {
    const game = await recorder.post(`/games/import?${query}`, file, receipt);
    new Table(recorder, `import: ${scene}`, game);
  }
  const owned = await recorder.post("/games/import?public=true", "h8 a1 i8 a2", ana);
  await new Table(recorder, "import: played to the end", owned).play("j8 a3 k8 a4 l8");
}

/** @param {Recorder} recorder */
async function rematches(recorder) {
  const guests = await Table.create(recorder, "guests before a rematch", between("Gil", "五目"));
  await guests.play(BLACK_WINS);
  new Table(recorder, "guests' rematch", await guests.call("rematch", receipt));

  const asked = await anaAndBen(recorder, "before an unanswered rematch");
  await asked.play(WHITE_WINS);
  new Table(recorder, "unanswered rematch", await asked.call("rematch", { ...ana, ...receipt }));

  const accepted = await anaAndBen(recorder, "before an accepted rematch", { clock: CLOCK });
  await accepted.play(BLACK_WINS);
  await accepted.call("rematch", ben);
  await new Table(recorder, "accepted rematch", await accepted.call("rematch", ana)).play("h8");

  const file = await recorder.post("/games/import", "(;SZ[15]PB[Lee]PW[Kim]RE[B+R];B[hh])");
  const imported = new Table(recorder, "import before a rematch", file);
  new Table(recorder, "import's rematch", await imported.call("rematch"));
}

/** @param {Recorder} recorder */
async function rated(recorder) {
  for (const rule of RULES) {
    const game = await anaAndBen(recorder, `rated ${rule}`, { rule, rated: true });
    await game.play(rule === "renju" ? WHITE_WINS : BLACK_WINS);
  }

  const drawn = await anaAndBen(recorder, "rated draw", { rated: true });
  await drawn.play("h8 i9");
  await drawn.call("draw", ana);
  await drawn.call("draw", ben);

  const early = await anaAndBen(recorder, "rated and resigned before a move", { rated: true });
  await early.call("resign", ben);

  const zoe = { by: "Zoë" };
  const lost = await Table.create(recorder, "rated and lost to the AI", { rated: true }, zoe);
  await lost.play("h8");
  await lost.call("resign", zoe);

  // Even results settle a rating soonest.
  for (let round = 1; await isProvisional(recorder, "Zoë"); round++) {
    const settings = { rated: true, ...between("Zoë", "Cy") };
    const game = await Table.create(recorder, `rated series, game ${round}`, settings, zoe);
    await game.call("join", { by: "Cy" });
    await game.play("h8 i9");
    await game.call("resign", { by: round % 2 ? "Cy" : "Zoë" });
  }

  const untimed = await anaAndBen(recorder, "rated and playing", { rated: true });
  await untimed.play("h8 i9 j9");
  const timed = { rated: true, clock: CLOCK };
  const running = await anaAndBen(recorder, "rated with a clock running", timed);
  await running.play("h8 i9 j9");
  const unstarted = await anaAndBen(recorder, "rated with a clock not started", timed);
  await unstarted.play("h8");
  const solo = await Table.create(recorder, "rated and playing the AI", { rated: true }, zoe);
  await solo.play("h8");
  const open = { rated: true, public: true, white: { open: true } };
  await Table.create(recorder, "rated in the lobby", open, ben);
}

/**
 * @param {Recorder} recorder
 * @param {string} name
 */
async function isProvisional(recorder, name) {
  const { answer } = await recorder.send({ path: `/players/${name}` });
  return answer.ratings.freestyle?.provisional ?? true;
}

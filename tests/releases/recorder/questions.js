// What is read back once the database is full.

import { GUESTS, RULES } from "./scenes.js";

/** @import { Game, Recorder } from "./recorder.js" */

const STATUSES = ["waiting", "playing", "finished", "aborted"];
const OUTCOMES = ["win", "loss", "draw"];

/** @param {Recorder} recorder */
export async function askEverything(recorder) {
  await games(recorder);
  await gameLists(recorder);
  await players(recorder);
  await leaderboards(recorder);
}

/** @param {Recorder} recorder */
async function games(recorder) {
  for (const id of Object.values(recorder.games)) {
    const path = `/games/${id}`;
    /** @type {Game} */
    const game = (await recorder.send({ path })).answer;
    // Only its players are promised a game's `rematch`.
    const player = [game.black, game.white].find((seat) => seat.registered)?.name;
    await recorder.keep(path, game.rematch && player ? recorder.tokens[player] : undefined);
  }
  for (const scene of ["given moves", "swap2: won after a swap", "five in renju"]) {
    await recorder.keep(`/games/${recorder.games[scene]}?ply=2`);
  }
}

/** @param {Recorder} recorder */
async function gameLists(recorder) {
  const filters = [
    ...STATUSES.map((status) => `status=${status}`),
    ...RULES.map((rule) => `rule=${rule}`),
    "counted=true",
    "counted=false",
  ];
  const queries = [
    "",
    ...filters,
    ...filters.map((filter) => `player=Ana&${filter}`),
    ...OUTCOMES.map((outcome) => `player=Ana&outcome=${outcome}`),
    ...["ANA", "Dee", "Gil", "五目", "Idle"].map((name) => `player=${name}`),
    "player=Ana&opponent=Ben",
    "player=Ana&opponent=Cy",
    "player=Gil&opponent=O'Hara&outcome=loss",
    "status=finished&rule=renju&counted=true",
  ];
  for (const token of [undefined, recorder.tokens.Ana, recorder.tokens.Ben]) {
    for (const query of queries) {
      await recorder.keepList(`/games?${query}`, token, ({ id }) => ({ id }));
    }
  }
  await recorder.keepList("/games?player=Dee", recorder.tokens.Dee);
  await recorder.keepList("/games?player=Cy", recorder.tokens.Cy);
}

/** @param {Recorder} recorder */
async function players(recorder) {
  const names = [...Object.keys(recorder.tokens), ...GUESTS];
  for (const name of names) {
    await recorder.keep(`/players/${name}`);
    await recorder.keepList(`/players/${name}/ratings?`);
    for (const other of ["Ben", "Gil"].filter((other) => other !== name)) {
      await recorder.keep(`/players/${name}/versus/${other}`);
    }
  }
  for (const rule of RULES) await recorder.keepList(`/players/Ana/ratings?rule=${rule}`);
  for (const token of [...Object.values(recorder.tokens), ...recorder.oldTokens]) {
    await recorder.keep("/me", token);
  }
  // Another spelling of a player's name, and a label in an import, which is nobody's.
  await recorder.keep(`/players/${"ZOË".normalize("NFD")}`);
  await recorder.keep("/players/Lee");
}

/** @param {Recorder} recorder */
async function leaderboards(recorder) {
  for (const sort of ["wins", "games", "rating"]) {
    await recorder.keepList(`/players?sort=${sort}`);
    await recorder.keepList(`/players?sort=${sort}&rule=renju`);
  }
}

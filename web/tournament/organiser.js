// The dialogs with which an organiser runs a tournament.

import { openForm } from "../ui/dialog.js";
import { grid, input, segments, select } from "../ui/forms.js";
import { aside, text } from "../ui/parts.js";
import { NAME_WORDING } from "../words/names.js";
import { Refusal } from "../words/problems.js";

/** @import { Command } from "../api/tournaments.js" */
/** @import { Values } from "../ui/forms.js" */
/** @import { Pairing, Tournament } from "../types.js" */
/** @typedef {(name: Command, body?: object) => Promise<void>} Send */

/** @param {Tournament} tournament */
const activeNames = ({ standings }) =>
  standings.filter(({ withdrawn }) => !withdrawn).map(({ name }) => name);

/** @type {(send: Send) => void} */
export const openEntry = (send) =>
  void openForm(
    "Enter a player",
    { action: "Enter", onSubmit: ({ name }) => send("join", { name }), wording: NAME_WORDING },
    input("Name", "name", { required: true, autocomplete: "off" }),
  );

/** @type {(send: Send, tournament: Tournament) => void} */
export const openWithdrawal = (send, tournament) =>
  void openForm(
    "Withdraw a player",
    { action: "Withdraw", onSubmit: ({ name }) => send("withdraw", { name }) },
    select(
      "Player",
      "name",
      activeNames(tournament).map((name) => [name, name]),
    ),
  );

/** @type {(send: Send, round: number, pairing: Pairing) => void} */
export function openResult(send, round, { first, second, result, game }) {
  const results = {
    first: `${first} won`,
    second: `${second} won`,
    draw: "A draw",
    neither: "Neither played",
  };
  openForm(
    `Round ${round}: ${first} – ${second}`,
    { action: "Save", onSubmit: ({ result }) => send("results", { round, first, result }) },
    segments("Result", "result", results, result ?? "first"),
    game && !result && aside("Their game is still on, and will be called off."),
  );
}

/** @type {(send: Send, tournament: Tournament) => void} */
export function openPairing(send, tournament) {
  const names = activeNames(tournament);
  const boards = Array.from({ length: Math.ceil(names.length / 2) }, (_, index) => index);
  const choices = [["", "Nobody"], ...names.map((name) => [name, name])];
  /** @param {Values} values */
  function onSubmit(values) {
    const seated = Object.values(values).filter(Boolean);
    const twice = seated.find((name, index) => seated.indexOf(name) !== index);
    if (twice) throw new Refusal(`${twice} is on two boards.`);
    const pairs = boards.map((board) =>
      [values[`first-${board}`], values[`second-${board}`]].filter(Boolean),
    );
    const pairings = pairs.flatMap(([first, second = null]) => (first ? [[first, second]] : []));
    return send("rounds", { pairings });
  }
  openForm(
    `Pair round ${tournament.round + 1} by hand`,
    { action: "Start the round", onSubmit },
    aside("A player alone at a board has a bye. Whoever is left out scores nothing."),
    grid(
      ...boards.flatMap((board) => [
        select(`Board ${board + 1}, opens`, `first-${board}`, choices, names[2 * board]),
        select(`Board ${board + 1}, replies`, `second-${board}`, choices, names[2 * board + 1]),
      ]),
    ),
  );
}

/** @type {(send: Send, tournament: Tournament) => void} */
export function openFinish(send, { status }) {
  const isOpen = status === "open";
  openForm(
    isOpen ? "Cancel the tournament?" : "Make this round the last?",
    { action: isOpen ? "Cancel it" : "Finish", cancel: "Go back", onSubmit: () => send("finish") },
    text("This cannot be undone."),
  );
}

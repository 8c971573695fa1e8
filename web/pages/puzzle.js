// The daily puzzle, and a run of puzzles near the user's rating.

import { getPuzzle } from "../api/puzzles.js";
import { ApiError } from "../api/request.js";
import { Board } from "../board/board.js";
import { boardLayout } from "../board/layout.js";
import { Attempt } from "../puzzle/attempt.js";
import { account } from "../session/storage.js";
import { addressOf, navigate, setAddress } from "../shell/address.js";
import { html } from "../ui/dom.js";
import { filters, select, valuesOf } from "../ui/forms.js";
import { PRIMARY, aside, button, card, chip, figure, onlyIf } from "../ui/parts.js";
import { redraw } from "../ui/redraw.js";
import { RULES, opposite } from "../words/game.js";
import { capitalised, counted, dotted, signed } from "../words/text.js";

/** @import { Puzzle } from "../types.js" */

/** A visitor has no rating of their own to be near. */
const FIRST_RATING = "1200";
const { freestyle, standard, renju } = RULES;
const PUZZLE_RULES = { "": "Any", freestyle, standard, renju };
const GOALS = { "": "Any", vcf: "Fours only", vct: "Threes and fours" };

/** @param {Puzzle} puzzle */
function goalOf({ goal, moves }) {
  const means = goal === "vcf" ? "Every stone must make a four." : "Keep making threes and fours.";
  return `Win with at most ${counted(moves, "stone")}, the fifth included. ${means}`;
}

/** @param {Attempt} attempt */
function statusOf({ state, line, wrongAt, puzzle, isBusy }) {
  if (state === "solved") return "Solved!";
  if (state === "revealed") return "This is one solution.";
  if (state === "wrong") {
    const reply = line[wrongAt + 1];
    // It may still win, but more slowly.
    return `${line[wrongAt]} is not the way${reply ? `: ${opposite(puzzle.turn)} answers ${reply}` : ""}.`;
  }
  const isUnderWay = line.length > (isBusy ? 1 : 0);
  return isUnderWay ? "Right. Keep going." : `${capitalised(puzzle.turn)} to play and win.`;
}

/** @param {Attempt["record"]} record */
function recordOf(record) {
  if (!record) return aside("Your first try at each puzzle moves your puzzle rating.");
  const change = Math.round(record.rating) - Math.round(record.before);
  return html(
    "div",
    { className: "figures" },
    figure("Your rating", String(Math.round(record.rating)), change === 0 ? "" : signed(change)),
    figure("Solved", String(record.solved)),
    figure("In a row", String(record.streak)),
  );
}

/** @type {import("../shell/router.js").Page} */
export default async function puzzlePage({ subject, options, signal }) {
  const id = subject || "daily";
  if (!/^[\w-]+$/.test(id)) throw new ApiError({ code: "puzzle_not_found" });
  const choices = filters(
    () => {},
    select("Rule", "rule", PUZZLE_RULES, options.get("rule")),
    select("Kind", "goal", GOALS, options.get("goal")),
  );
  const wish = { ...valuesOf(choices), rating: account() ? null : FIRST_RATING };
  const puzzle = await getPuzzle(id, id === "next" ? wish : {});
  // A reload and Back come to the same puzzle.
  if (id === "next" && !signal.aborted)
    setAddress(addressOf("puzzle", puzzle.id, valuesOf(choices)));
  const title = id === "daily" ? "Daily puzzle" : "Puzzle";
  const attempt = new Attempt(puzzle);
  await attempt.loadRecord();

  const board = new Board({
    onPick: (point) => attempt.play(point),
    onAim: (advice) => attempt.notice.show(advice),
  });
  const status = html("p", { id: "status", role: "status" });
  const actions = html("div", { id: "actions", className: "actions" });
  const record = html("div", { id: "record" });
  const next = () => navigate(addressOf("puzzle", "next", valuesOf(choices)));
  function draw() {
    const { state } = attempt;
    const isOver = state === "solved" || state === "revealed";
    board.draw(attempt.scene());
    redraw(status, statusOf(attempt));
    status.className = state;
    redraw(record, recordOf(attempt.record));
    redraw(
      actions,
      button("Try again", () => attempt.retry(), onlyIf(state === "wrong")),
      button("Solution", () => attempt.reveal(), onlyIf(!isOver)),
      button("Next puzzle", next, isOver ? PRIMARY : {}),
    );
  }
  attempt.changed.on(draw);
  draw();

  const about = dotted(RULES[puzzle.rule], `rated ${Math.round(puzzle.rating)}`);
  const heading = html("div", {}, html("h1", {}, title), html("small", {}, about));
  const content = boardLayout(
    html("div", { className: "seat" }, chip(puzzle.turn), heading),
    board,
    actions,
    html(
      "section",
      { id: "standing", className: "card" },
      status,
      html("p", {}, goalOf(puzzle)),
      attempt.notice.element,
    ),
    card("Your run", record, choices),
  );
  return { title, content };
}

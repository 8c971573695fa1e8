// A review: the chart of the game, why a move was wrong, and the proof played out on the board.

import { html, svg } from "../ui/dom.js";
import { announce } from "../ui/notice.js";
import { button, onlyIf } from "../ui/parts.js";
import { redraw } from "../ui/redraw.js";
import { sleep } from "../ui/timers.js";
import { opposite } from "../words/game.js";
import { capitalised, percent } from "../words/text.js";
import { stepButton } from "./history.js";

/** @import { Color, Remark, Review } from "../types.js" */
/** @import { Store } from "./store.js" */

const WIDTH = 320;
const HEIGHT = 72;
const INSET = 6;
const STONE_MS = 450;
/** @type {Record<string, string>} */
const FAULTS = { inaccuracy: "an inaccuracy", mistake: "a mistake", blunder: "a blunder" };

/** @type {(remark: Remark, mover: Color) => string} */
function reasonOf({ reason, best_move: best }, mover) {
  switch (reason) {
    case "missed_five":
      return `${best} would have made five.`;
    case "missed_block":
      return `${capitalised(opposite(mover))} can now make five; ${best} would have blocked it.`;
    case "missed_win":
      return `${capitalised(mover)} had a forced win, starting with ${best}.`;
    case "allowed_win":
      return `It gives ${opposite(mover)} a forced win; ${best} was better.`;
    default:
      return `${best} was better.`;
  }
}

/** @type {(store: Store, review: Review) => string} */
function describe({ game, shownPly: ply }, { moves, turning_point }) {
  const remark = moves[ply - 1];
  const mover = game.moves[ply - 1]?.color;
  if (!remark || !mover) return "Step through the game, or pick a point on the chart.";
  const fault = FAULTS[remark.verdict];
  const move = `${ply}. ${remark.move}`;
  if (!fault) return `${move} is ${remark.verdict}. Black has ${percent(remark.black_win_chance)}.`;
  const weight = ply === turning_point ? ", and the turning point" : "";
  return `${move} is ${fault}${weight}. ${reasonOf(remark, mover)}`;
}

/** Puts the proof's stones down one by one. @type {(store: Store, remark: Remark, mover: Color) => Promise<void>} */
async function playOut(store, { ply, reason, line }, mover) {
  // A win that was missed starts in place of the move, and one that was allowed starts after it.
  const isMovers = reason === "missed_five" || reason === "missed_win";
  const winner = isMovers ? mover : opposite(mover);
  const from = isMovers ? ply - 1 : ply;
  const stones = (line ?? []).map((point, index) => ({
    point,
    color: index % 2 === 0 ? winner : opposite(winner),
    number: index + 1,
  }));
  announce(stones.map(({ color, point }) => `${color} ${point}`).join(", "));
  for (let shown = 1; shown <= stones.length; shown++) {
    store.update({ line: { from, stones, shown } });
    await sleep(STONE_MS);
    if (store.line?.stones !== stones) return;
  }
}

/** @type {(review: Review, shown: number) => SVGElement[]} */
function chartOf({ moves }, shown) {
  /** @param {number} ply */
  const x = (ply) => (WIDTH * ply) / moves.length;
  /** @param {number} chance */
  const y = (chance) => HEIGHT - INSET - (HEIGHT - 2 * INSET) * chance;
  const curve = moves.map(({ ply, black_win_chance }) => `L${x(ply)} ${y(black_win_chance)}`);
  const start = y(moves[0]?.black_win_chance ?? 0.5);
  return [
    svg("path", { class: "share", d: `M0 ${HEIGHT}V${start}${curve.join("")}V${HEIGHT}Z` }),
    svg("path", { class: "even", d: `M0 ${y(0.5)}H${WIDTH}` }),
    svg("path", { class: "now", d: `M${x(shown)} 0V${HEIGHT}` }),
    ...moves
      .filter(({ verdict }) => verdict in FAULTS)
      .map(({ ply, black_win_chance, verdict }) =>
        svg("circle", { class: verdict, cx: x(ply), cy: y(black_win_chance), r: 4 }),
      ),
  ];
}

/** @type {(store: Store, review: Review) => HTMLElement[]} */
function buttonsOf(store, { moves }) {
  const { game, shownPly, line } = store;
  const remark = moves[shownPly - 1];
  const mover = game.moves[shownPly - 1]?.color;
  const faults = moves.filter(({ verdict }) => verdict in FAULTS);
  const next = faults.find(({ ply }) => ply > shownPly) ?? faults[0];
  const toggle = () =>
    line ? store.goTo(shownPly) : remark && mover && playOut(store, remark, mover);
  return [
    stepButton(store, "previous"),
    button(line ? "Hide the line" : "Show the line", toggle, {
      ...onlyIf(Boolean(remark?.line?.length)),
      data: { key: "line" },
    }),
    button("Next mistake", () => next && store.goTo(next.ply), {
      ...onlyIf(Boolean(next)),
      data: { repeats: "" },
    }),
    stepButton(store, "next"),
  ];
}

/** @param {Store} store */
export function reviewPanel(store) {
  const chart = svg("svg", {
    id: "chart",
    viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
    role: "img",
    "aria-label": "Black’s win chance after each move",
  });
  chart.onclick = ({ clientX }) => {
    const { left, width } = chart.getBoundingClientRect();
    store.goTo(Math.round((store.game.moves.length * (clientX - left)) / width));
  };
  const remark = html("p", { id: "remark", role: "status" });
  const buttons = html("div", { className: "actions" });
  const heading = html("h2", { className: "unseen" }, "Review");
  const panel = html(
    "section",
    { id: "review", className: "card" },
    heading,
    remark,
    buttons,
    chart,
  );

  store.changed.on(() => {
    const { review } = store;
    panel.hidden = !review;
    if (!review) return;
    redraw(chart, ...chartOf(review, store.shownPly));
    redraw(remark, describe(store, review));
    redraw(buttons, ...buttonsOf(store, review));
  });
  return panel;
}

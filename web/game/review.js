// The chart of a reviewed game.

import { byId, fill, svg } from "../dom.js";
import { percent } from "../words.js";
import { goTo, shownPly } from "./state.js";

/** @import { Review } from "../types.js" */
/** @import { State } from "./state.js" */

const [WIDTH, HEIGHT, INSET] = [320, 90, 5];
/** @type {Record<string, string>} */
const FAULTS = { inaccuracy: "an inaccuracy", mistake: "a mistake", blunder: "a blunder" };

/** @type {(review: Review, shown: number) => string} */
function describe({ moves, decided_at }, shown) {
  const remark = moves[shown - 1];
  const decided = decided_at ? ` The game was decided at move ${decided_at}.` : "";
  if (!remark) return decided.trim();
  const fault = FAULTS[remark.verdict];
  const verdict = fault ? `is ${fault}; ${remark.best_move} was better` : `is ${remark.verdict}`;
  const chance = percent(remark.black_win_chance);
  return `${remark.ply}. ${remark.move} ${verdict}. Black has ${chance}.${shown === moves.length ? decided : ""}`;
}

/** @param {State} state */
export function drawReview(state) {
  const { review } = state;
  byId("review", HTMLElement).hidden = !review;
  if (!review) return;
  const [chart, count, shown] = [
    byId("chart", SVGSVGElement),
    review.moves.length,
    shownPly(state),
  ];
  /** @param {number} ply */
  const x = (ply) => (WIDTH * ply) / count;
  /** @param {number} chance */
  const y = (chance) => HEIGHT - INSET - (HEIGHT - 2 * INSET) * chance;
  const curve = review.moves
    .map(({ ply, black_win_chance }) => `L${x(ply)} ${y(black_win_chance)}`)
    .join("");
  const faults = review.moves.filter(({ verdict }) => verdict in FAULTS);

  fill(
    chart,
    svg("path", {
      class: "share",
      d: `M0 ${HEIGHT}V${y(review.moves[0]?.black_win_chance ?? 0.5)}${curve}V${HEIGHT}Z`,
    }),
    svg("path", { class: "even", d: `M0 ${y(0.5)}H${WIDTH}` }),
    svg("path", { class: "now", d: `M${x(shown)} 0V${HEIGHT}` }),
    ...faults.map(({ ply, black_win_chance, verdict }) =>
      svg("circle", { class: verdict, cx: x(ply), cy: y(black_win_chance), r: 4 }),
    ),
  );
  chart.onclick = (event) => {
    const { left, width } = chart.getBoundingClientRect();
    goTo(Math.round((count * (event.clientX - left)) / width));
  };
  byId("remark", HTMLElement).textContent = describe(review, shown);
}

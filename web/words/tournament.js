// A tournament in words.

import { termsOf } from "./game.js";
import { counted, dotted } from "./text.js";

/** @import { TournamentSummary } from "../types.js" */

export const SYSTEMS = { swiss: "Swiss", round_robin: "Round robin" };

/** @param {TournamentSummary} tournament */
export function stageOf({ status, round, rounds }) {
  if (status === "open") return "Open";
  if (status === "running") return `Round ${round} of ${rounds}`;
  return round > 0 ? "Finished" : "Cancelled";
}

/** @param {TournamentSummary} tournament */
export const formatOf = ({ system, rounds, status, game, entrants }) =>
  dotted(
    SYSTEMS[system],
    system === "swiss" && status === "open" && counted(rounds ?? 0, "round"),
    game ? termsOf(game) : "over the board",
    counted(entrants, "player"),
  );

/** Such as "2½". @param {number} points */
export const score = (points) =>
  Number.isInteger(2 * points) ? String(points).replace(/^0\.5$|\.5$/, "½") : String(points);

// The openings, and each of their steps, in words.

import { counted } from "./text.js";

/** @import { Game, Opening } from "../types.js" */

/** `renju` says whether it is for renju alone, or for the other rules. @type {Record<Opening, { name: string, renju?: boolean, description: string }>} */
export const OPENINGS = {
  free: { name: "Free", description: "Stones go anywhere, and the colours never change." },
  swap2: {
    name: "Swap2",
    renju: false,
    description:
      "The opener places three stones. The other player picks a colour, or places two more and lets the opener pick.",
  },
  swap: {
    name: "Swap",
    renju: false,
    description: "The opener places three stones, and the other player picks a colour.",
  },
  pro: {
    name: "Pro",
    renju: false,
    description:
      "The first stone goes in the centre, and the third outside the 5×5 square around it.",
  },
  taraguchi10: {
    name: "Taraguchi-10",
    renju: true,
    description:
      "The first five stones go in ever wider squares, and after each the other player may swap colours. After the fourth, black may offer ten fifth stones for white to pick from instead.",
  },
  soosyrv8: {
    name: "Soosyrv-8",
    renju: true,
    description:
      "The opener places three stones, and the other player may swap. White places the fourth and names a number up to 8, and the other player may swap again. Black offers that many fifth stones, and white picks one.",
  },
  yamaguchi: {
    name: "Yamaguchi",
    renju: true,
    description:
      "The opener places three stones and names a number, and the other player may swap. After the fourth stone, black offers that many fifth stones, and white picks one.",
  },
  rif: {
    name: "RIF",
    renju: true,
    description:
      "The opener places three stones, and the other player may swap. After the fourth stone, black offers two fifth stones, and white picks one.",
  },
};

/** @param {Game} game */
function whereToPlace({ opening_step: step }) {
  /** @param {number} reach */
  const square = (reach) => `the marked ${2 * reach + 1}×${2 * reach + 1} square`;
  if (typeof step?.beyond === "number") return `outside ${square(step.beyond)}`;
  if (typeof step?.zone !== "number") return "anywhere";
  return step.zone === 0 ? "in the centre" : `inside ${square(step.zone)}`;
}

/** What the seat to act must do, such as "choose a colour". @type {(game: Game) => string | null} */
export function taskOf(game) {
  const step = game.opening_step;
  switch (step?.step) {
    case "place": {
      const more = (step.stones_left ?? 1) - 1;
      const rest = more > 0 ? `, and then ${counted(more, "more stone")}` : "";
      return `place a ${game.turn} stone ${whereToPlace(game)}${rest}`;
    }
    case "choose":
      if (step.choices?.includes("two_more")) return "choose a colour, or place two more stones";
      if (step.choices?.includes("ten")) return "choose a colour, or offer ten fifth stones";
      return game.declared
        ? `choose a colour; black will offer ${counted(game.declared, "fifth stone")}`
        : "choose a colour";
    case "declare":
      return "say how many fifth stones black will offer";
    case "propose":
      return `offer ${counted(step.count ?? 1, "point")} for the fifth stone, no two of them symmetric`;
    case "select":
      return `pick black’s fifth stone from ${step.points?.join(", ")}`;
    default:
      return null;
  }
}

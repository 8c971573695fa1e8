// The rules, the openings and the controls.

import { getRules } from "../api/rules.js";
import { html } from "../ui/dom.js";
import { card, masthead, stack, text } from "../ui/parts.js";
import { RULES } from "../words/game.js";
import { OPENINGS } from "../words/openings.js";

const CONTROLS = {
  Mouse: "Click a point to play there.",
  Finger: "Tap a point. Where the lines are close, the first tap aims and the second plays.",
  Keyboard:
    "Tab to the board, aim with the arrow keys and press Enter. Page Up, Page Down, Home and End step through the game. S has a screen reader say where the stones are.",
};

/** @param {string[][]} pairs */
const definitions = (pairs) =>
  html(
    "dl",
    {},
    ...pairs.flatMap(([term, words]) => [html("dt", {}, term), html("dd", {}, words)]),
  );

/** @type {import("../shell/router.js").Page} */
export default async function rulesPage() {
  const { rules, ai_levels } = await getRules();
  const openings = Object.values(OPENINGS).map(({ name, renju, description }) => [
    renju ? `${name}, in renju` : name,
    description,
  ]);
  const content = stack(
    masthead("Rules"),
    card(
      "How to win",
      text("Take turns to place a stone on an empty point, and be the first with five in a row."),
      definitions(rules.map(({ name, description }) => [RULES[name], description])),
    ),
    card(
      "Openings",
      text("Whoever moves first has the advantage, and an opening takes it away."),
      definitions(openings),
    ),
    card("Controls", definitions(Object.entries(CONTROLS))),
    card(
      "The AI",
      text("Its dial is a rating, on the same scale as the players’. These levels mark it."),
      definitions(
        ai_levels.map(({ level, rating, description }) => [
          `Level ${level}, rated ${rating}`,
          description,
        ]),
      ),
    ),
  );
  content.classList.add("narrow");
  return { title: "Rules", content };
}

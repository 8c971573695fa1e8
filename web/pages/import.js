// Reads a game from a file, or keeps all the games of one.

import { importArchive, importGame } from "../api/games.js";
import { getRules } from "../api/rules.js";
import { gameList } from "../lists/games.js";
import { ensureAccount, requireAccount } from "../session/account.js";
import { keepSeats } from "../session/seats.js";
import { openGame } from "../shell/address.js";
import { html } from "../ui/dom.js";
import { checkbox, field, form, grid, input, select, showFields, valuesOf } from "../ui/forms.js";
import { aside, card, masthead, stack, text } from "../ui/parts.js";
import { RULES } from "../words/game.js";
import { Refusal } from "../words/problems.js";
import { counted } from "../words/text.js";

/** @import { Values } from "../ui/forms.js" */
/** @import { Archive } from "../types.js" */

const AS_IN_FILE = "As in the file";
const COLORS = { black: "Black", white: "White" };
const MAX_LISTED = 20;
const WORDING = {
  invalid_request: "The game cannot be read with those settings. Leave them as in the file.",
  too_large: "That file is too big.",
};

/** @param {Archive} archive */
const reportOf = ({ games, refused }) =>
  card(
    `${counted(games.length, "game")} kept`,
    ...refused
      .slice(0, MAX_LISTED)
      .map(({ game, detail }) => text(`Game ${game} was left out: ${detail}.`)),
    refused.length > MAX_LISTED && text(`So were ${refused.length - MAX_LISTED} more.`),
    gameList(games.slice(0, MAX_LISTED)),
    games.length > MAX_LISTED && aside("The rest are in My games."),
  );

/** @type {import("../shell/router.js").Page} */
export default async function importPage() {
  const { sizes, ai_levels } = await getRules();
  const file = html("input", { type: "file", name: "file" });
  const pasted = html("textarea", { name: "text", rows: 3, placeholder: "h8 i9 i7" });
  file.oninput = () => (pasted.value = "");
  pasted.oninput = () => (file.value = "");
  const report = html("div");

  /** @param {Values} values */
  async function onSubmit({ all, rule, size, first, game, ai, ai_level }) {
    // The file goes as its bytes, so that the service can tell its encoding.
    const body = file.files?.[0] ?? pasted.value;
    if (!body) throw new Refusal("Choose a file, or paste a game.");
    if (all) {
      await requireAccount();
      const kept = reportOf(await importArchive(body, { rule, size }));
      report.replaceChildren(kept);
      kept.focus();
      return;
    }
    await ensureAccount();
    const imported = await importGame(body, { rule, size, first, game, ai, ai_level });
    keepSeats(imported, [1, 2]);
    openGame(imported);
  }

  const range = { type: "number", min: `${sizes.min}`, max: `${sizes.max}` };
  const fields = form(
    { action: "Import", onSubmit, wording: WORDING },
    field("A game file, such as SGF, psq or PlayOK", file),
    field("Or paste a game", pasted),
    checkbox("Keep every game of the file in My games", "all"),
    grid(
      select("Rule", "rule", { "": AS_IN_FILE, ...RULES }),
      input("Board size", "size", { ...range, placeholder: AS_IN_FILE }),
      input("Which game", "game", { type: "number", min: "1", placeholder: "If it has several" }),
      select("First move", "first", { "": AS_IN_FILE, ...COLORS }),
      select("The AI plays on as", "ai", { "": "Neither side", ...COLORS }),
      select(
        "At level",
        "ai_level",
        ai_levels.map(({ level, rating }) => [`${level}`, `${level}, rated ${rating}`]),
        "3",
      ),
    ),
  );
  function adapt() {
    const { all, ai } = valuesOf(fields);
    showFields(fields, { game: !all, first: !all, ai: !all, ai_level: !all && Boolean(ai) });
  }
  fields.onchange = adapt;
  adapt();

  const content = stack(masthead("Import"), html("div", { className: "card" }, fields), report);
  content.classList.add("narrow");
  return { title: "Import", content };
}

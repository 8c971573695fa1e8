// The dialog that makes a tournament.

import { getRules } from "../api/rules.js";
import { createTournament } from "../api/tournaments.js";
import { requireAccount } from "../session/account.js";
import { addressOf, navigate } from "../shell/address.js";
import { termsFields, termsFrom } from "../start/terms.js";
import { openForm } from "../ui/dialog.js";
import { html } from "../ui/dom.js";
import { checkbox, grid, input, segments, select, showFields, valuesOf } from "../ui/forms.js";
import { SYSTEMS } from "../words/tournament.js";

/** @import { Values } from "../ui/forms.js" */

const WORDING = {
  invalid_request:
    "Those settings do not go together. Check the name, the rounds and the board’s size.",
};

/** @param {Values} values */
async function create(values) {
  await requireAccount();
  const online = values.where === "online";
  const { id } = await createTournament({
    name: values.name?.trim() ?? "",
    system: values.system === "swiss" ? "swiss" : "round_robin",
    rounds: values.rounds ? Number(values.rounds) : undefined,
    online,
    auto: Boolean(values.auto),
    public: Boolean(values.public),
    game: online ? termsFrom(values) : undefined,
  });
  navigate(addressOf("tournament", id));
}

export async function openNewTournament() {
  const rules = await getRules();
  const { tournament_name_chars, swiss_rounds } = rules.limits;
  const games = html(
    "div",
    { className: "stack" },
    termsFields(rules, "10+5"),
    checkbox("Rated", "rated"),
  );
  const form = openForm(
    "New tournament",
    { action: "Create", onSubmit: create, wording: WORDING },
    input("Name", "name", {
      required: true,
      maxLength: tournament_name_chars,
      autocomplete: "off",
    }),
    segments("Where", "where", { online: "Played here", board: "Over the board" }, "online"),
    grid(
      select("System", "system", SYSTEMS),
      input("Rounds", "rounds", {
        type: "number",
        required: true,
        min: "1",
        max: `${swiss_rounds}`,
        value: "5",
      }),
    ),
    games,
    checkbox("Start each round when the last one ends", "auto", true),
    checkbox("List it for everyone", "public", true),
  );
  form.onchange = () => {
    const { where, system } = valuesOf(form);
    games.hidden = where !== "online";
    showFields(form, { rounds: system === "swiss" });
  };
}

// The dialog that starts a game.

import { createGame } from "../api/games.js";
import { listPlayers } from "../api/players.js";
import { getRules } from "../api/rules.js";
import { ensureAccount, requireAccount } from "../session/account.js";
import { keepSeats } from "../session/seats.js";
import { account } from "../session/storage.js";
import { openGame } from "../shell/address.js";
import { openForm } from "../ui/dialog.js";
import { html } from "../ui/dom.js";
import { checkbox, grid, input, segments, select, showFields, valuesOf } from "../ui/forms.js";
import { pageNotice } from "../ui/toasts.js";
import { checkedName } from "../words/names.js";
import { Refusal } from "../words/problems.js";
import { guestName, nameSelf } from "./naming.js";
import { aiSeat, strengthDial } from "./strength.js";
import { TERMS_WORDING, termsFields, termsFrom } from "./terms.js";

/** @import { Values } from "../ui/forms.js" */
/** @import { Color, Rulebook, SeatRequest } from "../types.js" */

const OPPONENTS = {
  ai: "The AI",
  friend: "A friend, by link",
  player: "A player, by name",
  lobby: "Anyone, in the lobby",
  here: "Two at this screen",
};
const COLORS = { black: "Black", white: "White" };

/** @type {(values: Values) => Promise<SeatRequest>} */
async function opponentFrom({ opponent, player, other }) {
  if (opponent === "ai") return aiSeat();
  if (opponent === "here") return { name: await guestName(other) };
  if (opponent !== "player") return { open: true };
  const name = checkedName(player, await getRules());
  if (name.toLowerCase() === account()?.name.toLowerCase()) {
    throw new Refusal("That is your own name. Choose another player.");
  }
  return { player: name };
}

/** @param {Values} values */
async function start(values) {
  const { opponent } = values;
  const them = await opponentFrom(values);
  const name = await nameSelf(values.me);
  const me = await (values.rated || opponent === "player" ? requireAccount() : ensureAccount());
  // A token's owner takes the first nameless seat, which at a shared screen may be the other one.
  const own = me && opponent === "here" ? { player: me.name } : { name };
  const isBlack = values.color === "either" ? Math.random() < 0.5 : values.color === "black";
  const game = await createGame({
    ...termsFrom(values),
    ...(isBlack ? { black: own, white: them } : { black: them, white: own }),
    first: /** @type {Color | undefined} */ (values.first),
    public: opponent === "lobby",
  });
  // The AI may have swapped the colours already.
  const seats = [game.black, game.white].filter(
    ({ ai_level, open, invited }) => !ai_level && !open && !invited,
  );
  keepSeats(
    game,
    seats.map(({ seat }) => seat),
  );
  openGame(game);
}

/** A field that suggests the players whose names start so. @param {string} value */
function playerField(value) {
  const names = html("datalist", { id: "player-names" });
  const label = input("Their name", "player", { value, required: true, autocomplete: "off" });
  const box = /** @type {HTMLInputElement} */ (label.lastElementChild);
  box.setAttribute("list", names.id);
  box.oninput = async () => {
    const q = box.value.trim();
    const found = q ? await listPlayers({ q, limit: "8" }).catch(() => null) : null;
    if (q !== box.value.trim()) return;
    const players = found?.items.filter(({ registered }) => registered) ?? [];
    names.replaceChildren(...players.map(({ name }) => new Option(name)));
  };
  label.append(names);
  return label;
}

/** @type {(rules: Rulebook, opponent: string, player: string) => void} */
function open(rules, opponent, player) {
  const opponents = Object.entries(OPPONENTS).filter(([id]) => rules.guests || id !== "here");
  const form = openForm(
    "New game",
    { action: "Start", onSubmit: start, wording: TERMS_WORDING },
    segments("Opponent", "opponent", opponents, opponent),
    strengthDial(),
    grid(
      playerField(player),
      input("Your name", "me", { placeholder: "Optional", autocomplete: "name" }),
      input("The other’s name", "other", { placeholder: "Optional", autocomplete: "off" }),
      select("You play", "color", { ...COLORS, either: "Either, by lot" }),
    ),
    termsFields(rules),
    grid(select("Who opens", "first", COLORS), checkbox("Rated", "rated")),
  );
  function adapt() {
    const { opponent, rule, opening } = valuesOf(form);
    const me = account();
    showFields(form, {
      strength: opponent === "ai",
      player: opponent === "player",
      other: opponent === "here",
      me: me ? Boolean(me.anonymous) && rules.registration : true,
      first: rule !== "renju" && opening === "free",
      rated: opponent !== "here",
    });
  }
  form.onchange = adapt;
  adapt();
}

/** @param {{ opponent?: keyof typeof OPPONENTS, player?: string }} [preset] */
export const openNewGame = ({ opponent = "ai", player = "" } = {}) =>
  pageNotice.attempt(async () => {
    const rules = await getRules();
    if (!document.querySelector("dialog[open]")) open(rules, opponent, player);
  });

// The list of moves, which steps through the game, and what else can be done with it.

import { isGuest, ownColors, soleColor } from "../session/seats.js";
import { account } from "../session/storage.js";
import { addressOf } from "../shell/address.js";
import { openNewGame } from "../start/new-game.js";
import { html } from "../ui/dom.js";
import { QUIET, button, link } from "../ui/parts.js";
import { redraw } from "../ui/redraw.js";
import { COLORS, isLive, termsOf } from "../words/game.js";
import { dotted } from "../words/text.js";
import { deleteImport, takeSeats } from "./commands.js";
import { openExport } from "./export.js";

/** @import { Store } from "./store.js" */

/** @type {Record<string, string>} */
const SIGNS = { inaccuracy: "?!", mistake: "?", blunder: "??" };

const STEPS = {
  first: { sign: "«", ariaLabel: "First position", plies: -Infinity },
  previous: { sign: "‹", ariaLabel: "Previous move", plies: -1 },
  next: { sign: "›", ariaLabel: "Next move", plies: 1 },
  last: { sign: "»", ariaLabel: "Last position", plies: Infinity },
};

/** @type {(store: Store, step: keyof typeof STEPS) => HTMLElement} */
export function stepButton(store, step) {
  const { sign, ariaLabel, plies } = STEPS[step];
  return button(sign, () => store.goTo(store.shownPly + plies), {
    ariaLabel,
    data: { repeats: "" },
  });
}

/** @param {Store} store */
function moveItems(store) {
  const { game, review, shownPly } = store;
  /** @param {number} ply */
  const passesAfter = (ply) =>
    game.passes
      .filter(({ after }) => after === ply)
      .map(({ color }) => html("li", { className: "pass" }, `${color} passes`));
  return game.moves.flatMap(({ point, color }, index) => {
    const ply = index + 1;
    const verdict = review?.moves[index]?.verdict ?? "";
    const item = button(`${point}${SIGNS[verdict] ?? ""}`, () => store.goTo(ply), {
      className: verdict,
      ariaCurrent: String(ply === shownPly),
      ariaLabel: `Move ${ply}, ${color} ${point} ${verdict}`.trim(),
      tabIndex: -1,
    });
    item.prepend(html("span", { className: `chip ${color}` }, String(ply)));
    return [html("li", {}, item), ...passesAfter(ply)];
  });
}

/** @param {Store} store */
function extras(store) {
  const { game } = store;
  const hasTwoGuests = COLORS.every((color) => isGuest(game[color]));
  const maySwitch = game.status === "playing" && hasTwoGuests && ownColors(game).length > 0;
  const isOwnImport = game.imported && game.created_by === account()?.name;
  return [
    isLive(game) && button("New game", () => openNewGame(), QUIET),
    button("Export", () => openExport(store), QUIET),
    game.tournament && link(addressOf("tournament", game.tournament), "Tournament", "button quiet"),
    maySwitch && button("Change sides", () => takeSeats(store, []), QUIET),
    game.result &&
      soleColor(game) &&
      account()?.anonymous &&
      link("#account", "Choose a name", "button quiet"),
    isOwnImport && button("Delete", () => deleteImport(store), QUIET),
  ];
}

/** @param {Store} store */
export function historyPanel(store) {
  const terms = html("h2", { id: "terms" });
  const list = html("ol", { id: "moves", ariaLabel: "Moves", tabIndex: -1 });
  const foot = html("div", { className: "row extras" });
  const steps = html(
    "div",
    { className: "steps" },
    stepButton(store, "first"),
    stepButton(store, "previous"),
    stepButton(store, "next"),
    stepButton(store, "last"),
  );

  store.changed.on(() => {
    const { game } = store;
    const start = game.opening_name;
    terms.textContent = dotted(termsOf(game), start && `${start.name} (${start.code})`);
    redraw(list, ...moveItems(store));
    redraw(foot, ...extras(store));
    // scrollIntoView would scroll the whole page, and take the board out of sight on a phone.
    const current = list.querySelector('[aria-current="true"]');
    list.scrollTop = current instanceof HTMLElement ? current.offsetTop - list.clientHeight / 2 : 0;
  });
  const head = html("div", { className: "head" }, terms, steps);
  return html("section", { id: "history", className: "card" }, head, list, foot);
}

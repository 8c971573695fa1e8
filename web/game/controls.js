// The buttons that apply at this point in the game.

import { button, byId, fill, html } from "../dom.js";
import { attempt, notify } from "../notice.js";
import { account, seatsOfTab } from "../storage.js";
import { COLORS, actor, nameOf, opposite } from "../words.js";
import * as commands from "./commands.js";
import { ownColors } from "./state.js";

/** @import { Child } from "../dom.js" */
/** @import { Game } from "../types.js" */
/** @import { State } from "./state.js" */

const PRIMARY = { className: "primary" };
const CHOICES = { black: "Play black", white: "Play white", two_more: "Place two more" };

/** @param {Child[]} children */
const row = (...children) => html("div", { className: "row" }, ...children);

/** The seats that anyone with the game's id may play. @param {Game} game */
const guestsOf = (game) =>
  COLORS.filter((color) => !game[color].registered && !game[color].ai_level);

/** @param {Game} game @returns {Child[]} */
function whileWaiting(game) {
  const own = ownColors(game);
  const invited = own.find((color) => game[color].invited);
  if (invited) {
    return [
      row(
        button("Accept the challenge", () => commands.join(invited, ""), PRIMARY),
        button("Decline", commands.abort),
      ),
    ];
  }
  const open = COLORS.find((color) => game[color].open);
  // A second tab of the creator's browser may be the friend's, or the creator come back.
  const mayJoin = open && !seatsOfTab(game.id) && !own.some((color) => game[color].registered);
  if (mayJoin) {
    const name = html("input", {
      placeholder: "Your name (optional)",
      ariaLabel: "Your name",
      hidden: Boolean(account()),
    });
    /** @param {SubmitEvent} event */
    const onsubmit = (event) => {
      event.preventDefault();
      commands.join(open, name.value);
    };
    const form = html(
      "form",
      { className: "row", onsubmit },
      name,
      html("button", PRIMARY, `Join as ${open}`),
    );
    return [
      form,
      own.length > 0 && button(`Stay ${own[0]} and wait`, () => commands.takeSeats(game, own)),
    ];
  }
  const link = html("input", {
    value: location.href,
    readOnly: true,
    ariaLabel: "Link to this game",
  });
  const copy = async () => {
    link.select();
    // There is no clipboard without HTTPS.
    await navigator.clipboard?.writeText(link.value);
    notify(navigator.clipboard ? "The link is copied." : "The link is selected, ready to copy.");
  };
  return [
    html("p", {}, "Send this link to your friend."),
    row(
      link,
      button("Copy", () => attempt(copy), PRIMARY),
    ),
  ];
}

/** @param {Game} game @returns {Child[]} */
function whilePlaying(game) {
  const { offer, swap2 } = game;
  const own = ownColors(game);
  if (own.length === 0) {
    const guests = guestsOf(game);
    const sides = guests.map((color) =>
      button(`Play ${color}`, () => commands.takeSeats(game, [color])),
    );
    const both = guests.length > 1 && button("Play both", () => commands.takeSeats(game, guests));
    return [html("p", {}, "You are watching."), row(...sides, both)];
  }
  if (offer) {
    const wish =
      offer.kind === "draw"
        ? "offers a draw"
        : `asks to take back ${offer.plies} move${offer.plies === 1 ? "" : "s"}`;
    const answerer = own.find((color) => color === opposite(offer.by));
    const accept = answerer && button("Accept", () => commands.acceptOffer(answerer), PRIMARY);
    const decline = button(answerer ? "Decline" : "Withdraw", commands.declineOffer);
    return [html("p", {}, `${nameOf(game, offer.by)} ${wish}.`), row(accept, decline)];
  }
  if (swap2?.choices && own.some((color) => color === actor(game))) {
    return [
      row(
        ...swap2.choices.map((choice) =>
          button(CHOICES[choice], () => commands.choose(choice), PRIMARY),
        ),
      ),
    ];
  }
  return [];
}

/** @param {State} state @returns {Child[]} */
function actions({ game, review }) {
  const isPlayer = ownColors(game).length > 0;
  if (game.status === "waiting") return [isPlayer && button("Call it off", commands.abort)];
  if (game.status !== "playing") {
    return [
      isPlayer &&
        button(game.rematch_asked ? "Go to the rematch" : "Rematch", commands.rematch, PRIMARY),
      game.result && game.moves.length > 0 && !review && button("Review", commands.review),
    ];
  }
  const aid = { disabled: game.rated || game.swap2 !== null };
  const all = [
    button("Undo", commands.undo, aid),
    button("Hint", commands.hint, aid),
    button("Offer draw", commands.offerDraw),
    button("Resign", () => commands.resign(game)),
    guestsOf(game).length > 1 &&
      button("Change sides", () => commands.takeSeats(game, []), { className: "link" }),
  ];
  return isPlayer ? all : [];
}

let promptedFor = "";

/** @param {State} state */
export function drawControls(state) {
  const { game } = state;
  fill(byId("actions", HTMLElement), ...actions(state));
  // Rebuilding the prompt for nothing would wipe a name that is being typed.
  const key = JSON.stringify([
    game.id,
    game.version,
    ownColors(game),
    seatsOfTab(game.id),
    account()?.name,
  ]);
  if (key === promptedFor) return;
  promptedFor = key;
  const prompt =
    game.status === "waiting"
      ? whileWaiting(game)
      : game.status === "playing"
        ? whilePlaying(game)
        : [];
  fill(byId("prompt", HTMLElement), ...prompt);
}

// What the game is asking of the user, and the buttons that answer it.

import { isChallenged, isGuest, ownColors, soleColor } from "../session/seats.js";
import { addressOf } from "../shell/address.js";
import { PRIMARY, button, link, onlyIf, row } from "../ui/parts.js";
import { copyable } from "../ui/share.js";
import { COLORS, actor, isLive, nameOf, opposite, termsOf } from "../words/game.js";
import { taskOf } from "../words/openings.js";
import { capitalised, counted } from "../words/text.js";
import * as commands from "./commands.js";
import { joinableColor } from "./joining.js";
import { askRematch, enterRematch, refuseRematch } from "./rematch.js";
import { isOwnTurn } from "./scene.js";

/** @import { Child } from "../ui/dom.js" */
/** @import { Game, OpeningStep } from "../types.js" */
/** @import { Store } from "./store.js" */
/** @typedef {{ words?: string, controls?: Child }} Prompt */

/** @type {Record<string, string>} */
const CHOICES = {
  black: "Play black",
  white: "Play white",
  two_more: "Place two more",
  ten: "Offer ten",
};

/** @type {(store: Store) => Prompt} */
function whileWaiting(store) {
  const { game } = store;
  const own = ownColors(game);
  const you = own[0];
  if (you && isChallenged(game)) {
    const accept = button("Accept", () => commands.join(store, you), PRIMARY);
    const decline = button("Decline", () => commands.abort(store));
    return { words: `${termsOf(game)}. You play ${you}.`, controls: row(accept, decline) };
  }
  if (joinableColor(game)) {
    const stay = you && button(`Stay ${you} and wait`, () => commands.takeSeats(store, own));
    return { words: `The seat is yours if you want it: ${termsOf(game)}.`, controls: stay };
  }
  if (COLORS.some((color) => game[color].open)) {
    const words = game.public
      ? "It is in the lobby, or send this link."
      : "Send this link to your friend.";
    return { words, controls: copyable("Link to this game", location.href) };
  }
  if (you) return { words: "They have been told. You can leave this page meanwhile." };
  return {
    words: "If this challenge is for you, sign in.",
    controls: row(link("#account", "Sign in", "button")),
  };
}

/** @type {(store: Store) => Prompt} */
function whileWatching(store) {
  const { game } = store;
  const guests = COLORS.filter((color) => isGuest(game[color]));
  const sides = guests.map((color) =>
    button(`Play ${color}`, () => commands.takeSeats(store, [color])),
  );
  const both = guests.length > 1 && button("Play both", () => commands.takeSeats(store, guests));
  const task = openingWords(game);
  return {
    words: `You are watching. ${task ?? ""}`,
    controls: guests.length > 0 && row(...sides, both),
  };
}

/** @type {(store: Store, offer: NonNullable<Game["offer"]>) => Prompt} */
function aboutOffer(store, { by, kind, plies }) {
  const { game } = store;
  const undone = counted(plies ?? 1, "move");
  const answerer = ownColors(game).find((color) => color === opposite(by));
  const decline = button(answerer ? "Decline" : "Withdraw", () => commands.declineOffer(store));
  if (!answerer) {
    const words =
      kind === "draw" ? "You have offered a draw." : `You have asked to take back ${undone}.`;
    return { words, controls: row(decline) };
  }
  const wish = kind === "draw" ? "offers a draw" : `asks to take back ${undone}`;
  const accept = button("Accept", () => commands.acceptOffer(store, answerer), PRIMARY);
  return { words: `${nameOf(game, by)} ${wish}.`, controls: row(accept, decline) };
}

/** @param {Game} game */
function openingWords(game) {
  const task = taskOf(game);
  const color = actor(game);
  if (!task || !color) return undefined;
  return color === soleColor(game)
    ? `${capitalised(task)}.`
    : `${nameOf(game, color)} is to ${task}.`;
}

/** @type {(store: Store, step: OpeningStep) => Child[]} */
function openingButtons(store, step) {
  const { proposed: points } = store;
  /** @type {(label: string, choice: object, properties?: object) => Child} */
  const option = (label, choice, properties = PRIMARY) =>
    button(label, () => commands.choose(store, choice), properties);
  switch (step.step) {
    case "choose":
      return (step.choices ?? []).map((choice) => option(CHOICES[choice] ?? choice, { choice }));
    case "declare": {
      const least = step.min ?? 1;
      const counts = Array.from({ length: (step.max ?? least) - least + 1 }, (_, at) => least + at);
      return counts.map((count) => option(String(count), { count }, {}));
    }
    case "propose":
      return [
        option("Offer these", { points }, { ...PRIMARY, ...onlyIf(points.length === step.count) }),
        `${points.length} of ${step.count} marked`,
      ];
    default:
      return [];
  }
}

/** @type {(store: Store) => Prompt} */
function whilePlaying(store) {
  const { game } = store;
  const { offer, opening_step: step } = game;
  if (ownColors(game).length === 0) return whileWatching(store);
  if (offer) return aboutOffer(store, offer);
  const buttons = step && isOwnTurn(game) ? openingButtons(store, step) : [];
  return { words: openingWords(game), controls: buttons.length > 0 && row(...buttons) };
}

/** @type {(store: Store) => Prompt} */
function afterwards(store) {
  const { game, rematch } = store;
  if (game.tournament) {
    const back = link(addressOf("tournament", game.tournament), "Back to the tournament", "button");
    return { controls: row(back) };
  }
  const you = soleColor(game);
  if (!rematch || rematch.status === "aborted") return {};
  const opponent = you ? nameOf(game, opposite(you)) : "The other side";
  if (rematch.status !== "waiting") {
    const go = button("Go to the rematch", () => enterRematch(store, rematch), PRIMARY);
    return { words: isLive(rematch) ? "A rematch has begun." : "", controls: row(go) };
  }
  const refuse = () => refuseRematch(store, rematch);
  if (!isChallenged(rematch)) {
    return {
      words: `You have asked ${opponent} for a rematch.`,
      controls: row(button("Withdraw", refuse)),
    };
  }
  const accept = button("Accept", () => askRematch(store), PRIMARY);
  return {
    words: `${opponent} asks for a rematch.`,
    controls: row(accept, button("Decline", refuse)),
  };
}

/** @type {(store: Store) => Prompt} */
export function promptOf(store) {
  if (!isLive(store.game)) return afterwards(store);
  return store.game.status === "waiting" ? whileWaiting(store) : whilePlaying(store);
}

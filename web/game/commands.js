// What the user can do in a game, other than place a stone.

import * as api from "../api/games.js";
import { ApiError } from "../api/request.js";
import { ensureAccount } from "../session/account.js";
import { isMine, keepSeats, ownColors } from "../session/seats.js";
import { navigate } from "../shell/address.js";
import { nameSelf } from "../start/naming.js";
import { confirmed } from "../ui/dialog.js";
import { text } from "../ui/parts.js";
import { actor, nameOf } from "../words/game.js";
import { NAME_WORDING } from "../words/names.js";
import { capitalised, percent } from "../words/text.js";

/** @import { Color, Game } from "../types.js" */
/** @import { Store } from "./store.js" */
/** @typedef {(game: Game) => Promise<Game | void>} Request */

/** Refusals which show that the page is behind the game. */
const STALE = ["version_conflict", "not_your_turn", "game_over", "seat_taken", "no_offer"];

/** Sends a request, and shows the game that it answers with. @type {(store: Store, send: Request, wording?: Record<string, string>) => Promise<boolean>} */
export const request = (store, send, wording) =>
  store.notice.attempt(async () => {
    try {
      const answer = await send(store.game);
      if (answer) store.receive(answer);
      if (answer?.warnings.length) store.notice.show(answer.warnings.map(capitalised).join(" "));
    } catch (error) {
      if (error instanceof ApiError && STALE.includes(error.code)) {
        store.receive(await api.getGame(store.game.id));
      }
      throw error;
    }
  }, wording);

/** Runs one command at a time. @type {(store: Store, doing: string, send: Request, wording?: Record<string, string>) => Promise<void>} */
export async function run(store, doing, send, wording) {
  if (store.doing) return;
  store.update({ doing });
  await request(store, send, wording);
  store.update({ doing: null });
}

/**
 * The side that asks: the only one played here, or at a shared screen the one to act.
 * @type {(game: Game) => Color | undefined}
 */
function asker(game) {
  const own = ownColors(game);
  return own.find((color) => color === actor(game)) ?? own[0];
}

/** @param {Store} store */
export const undo = (store) =>
  run(store, "undo", (game) => {
    const own = ownColors(game);
    // At a shared screen the registered player asks, as their guest would need their consent.
    const reach =
      own.length > 1
        ? { plies: 1, color: own.find((color) => isMine(game[color])) }
        : { color: own[0] };
    return api.command(game.id, "undo", { ...reach, version: game.version });
  });

/** @param {Store} store */
export const offerDraw = (store) =>
  run(store, "draw", (game) => api.command(game.id, "draw", { color: asker(game) }));

/** The version makes sure that it is the offer on show. @type {(store: Store, color: Color) => Promise<void>} */
export const acceptOffer = (store, color) =>
  run(store, "accept", ({ id, offer, version }) =>
    api.command(id, offer?.kind ?? "draw", { color, version, plies: offer?.plies }),
  );

/** @param {Store} store */
export const declineOffer = (store) => run(store, "decline", ({ id }) => api.declineOffer(id));

/** @param {Store} store */
export const abort = (store) => run(store, "abort", ({ id }) => api.command(id, "abort"));

/** A step of the opening, other than a stone. @type {(store: Store, choice: object) => Promise<void>} */
export const choose = (store, choice) =>
  run(store, "choose", ({ id }) => api.act(id, "choice", choice));

/** @param {Store} store */
export async function pass(store) {
  const { id, turn, moves } = store.game;
  const consequence = text("Two passes in a row draw the game.");
  if (!(await confirmed("Pass this turn?", { action: "Pass" }, consequence))) return;
  run(store, "pass", () => api.act(id, "moves", { pass: true, color: turn, ply: moves.length }));
}

/** @param {Store} store */
export async function resign(store) {
  const { game } = store;
  const color = asker(game) ?? "black";
  const question = ownColors(game).length > 1 ? `Resign for ${nameOf(game, color)}?` : "Resign?";
  if (!(await confirmed(question, { action: "Resign", cancel: "Keep playing" }))) return;
  // The colours may have been swapped meanwhile.
  const named = ownColors(game).length > 1 ? color : asker(store.game);
  run(store, "resign", ({ id }) => api.command(id, "resign", { color: named }));
}

/** Takes an open seat or accepts a challenge, with a new account if need be. @type {(store: Store, color: Color, name?: string) => Promise<void>} */
export const join = (store, color, name) =>
  run(
    store,
    "join",
    async (game) => {
      const guestName = await nameSelf(name);
      await ensureAccount();
      const joined = await api.command(game.id, "join", { color, name: guestName });
      keepSeats(joined, [game[color].seat]);
      return joined;
    },
    { ...NAME_WORDING, token_required: "This game is rated, so sign in to join it." },
  );

/** Plays the given guests' seats from this page. @type {(store: Store, colors: Color[]) => void} */
export function takeSeats(store, colors) {
  const { game } = store;
  keepSeats(
    game,
    colors.map((color) => game[color].seat),
  );
  store.notice.show();
  store.update({});
}

/** @param {Store} store */
export const hint = (store) =>
  run(store, "hint", async (game) => {
    const { best_move, win_chance, forced_win, turn } = await api.getHint(game.id);
    if (store.game.moves.length !== game.moves.length) return;
    store.update({ hint: best_move.point, ply: null });
    const outlook = forced_win
      ? `${capitalised(forced_win.winner)} can force a win`
      : `${capitalised(turn)} has a ${percent(win_chance)} chance`;
    store.notice.show(`Try ${best_move.point}. ${outlook}.`);
  });

/**
 * Opens the review at the move that decided the game. It can take a while, so it holds up no other command.
 * @param {Store} store
 */
export async function review(store) {
  store.update({ isReviewing: true });
  await request(store, async ({ id }) => {
    store.notice.show("Reviewing the game…");
    const review = await api.reviewGame(id, store.signal);
    store.update({ review });
    store.goTo(review.turning_point ?? Infinity);
  });
  store.update({ isReviewing: false });
}

/** @param {Store} store */
export async function deleteImport(store) {
  if (!(await confirmed("Delete this imported game?", { action: "Delete" }))) return;
  run(store, "delete", async ({ id }) => {
    await api.deleteImport(id);
    navigate("#games", { replace: true });
  });
}

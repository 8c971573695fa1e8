// What the user can do in a game.

import * as api from "../api.js";
import { byId } from "../dom.js";
import { attempt, notify } from "../notice.js";
import { setSeats } from "../storage.js";
import { actor, nameOf, percent, statusOf } from "../words.js";
import { current, enter, ownColors, receive, update } from "./state.js";

/** @import { Color, Game } from "../types.js" */

/**
 * Runs one request at a time, and shows the game that it answers with.
 * @param {(game: Game) => Promise<Game | void>} request
 */
async function run(request) {
  const state = current();
  if (!state) return;
  if (state.busy) return notify("One moment, the last request is still under way. Then try again.");
  const { id } = state.game;
  update({ busy: true });
  await attempt(async () => {
    const answer = await request(state.game).catch(async (error) => {
      if (error.code === "version_conflict") receive(await api.getGame(id));
      throw error;
    });
    if (answer) receive(answer);
    if (answer?.warnings.length) notify(answer.warnings.join(" "));
  });
  update({ busy: false, pending: null }, id);
}

/**
 * The side that asks: the only one played here, or at a shared screen the one to act.
 * @type {(game: Game) => Color | undefined}
 */
function asker(game) {
  const own = ownColors(game);
  return own.find((color) => color === actor(game)) ?? own[0];
}

/** A double click plays once. @param {string} point */
export const play = (point) =>
  current()?.busy ||
  run(async (game) => {
    if (current()?.ply !== null) {
      update({ ply: null });
      return notify("That was an earlier position. This is the present one.");
    }
    if (game.status !== "playing") return notify(statusOf(game));
    if (asker(game) !== actor(game)) return notify(`It is not your turn. ${statusOf(game)}`);
    update({ pending: point });
    return api.command(game.id, "moves", { point, color: game.turn, ply: game.moves.length });
  });

export const undo = () =>
  run((game) => {
    const reach = ownColors(game).length > 1 ? { plies: 1 } : { color: asker(game) };
    return api.command(game.id, "undo", { ...reach, version: game.version });
  });

export const offerDraw = () => run((game) => api.command(game.id, "draw", { color: asker(game) }));

/** @param {Color} color */
export const acceptOffer = (color) =>
  run(({ id, offer, version }) =>
    api.command(id, offer?.kind ?? "draw", { color, version, plies: offer?.plies }),
  );

export const declineOffer = () => run((game) => api.declineOffer(game.id));

export const abort = () => run((game) => api.command(game.id, "abort"));

/** @param {string} choice */
export const choose = (choice) => run((game) => api.command(game.id, "choice", { choice }));

/** Asks first. @param {Game} game */
export function resign(game) {
  const [dialog, color] = [byId("confirm", HTMLDialogElement), asker(game) ?? "black"];
  byId("question", HTMLElement).textContent = `Resign the game for ${nameOf(game, color)}?`;
  dialog.returnValue = "";
  dialog.onclose = () => dialog.returnValue && run(() => api.command(game.id, "resign", { color }));
  dialog.showModal();
}

/** @type {(color: Color, name: string) => Promise<void>} */
export const join = (color, name) =>
  run(async (game) => {
    const joined = await api.command(game.id, "join", { color, name: name.trim() || null });
    setSeats(game.id, [game[color].seat]);
    return joined;
  });

/** Plays the given guests' seats from this page. @type {(game: Game, colors: Color[]) => void} */
export function takeSeats(game, colors) {
  setSeats(
    game.id,
    colors.map((color) => game[color].seat),
  );
  update({});
}

export const rematch = () =>
  run(async (game) => {
    const next = await api.command(game.id, "rematch");
    // The seats are swapped.
    setSeats(
      next.id,
      ownColors(game).map((color) => 3 - game[color].seat),
    );
    enter(next);
  });

export const hint = () =>
  run(async (game) => {
    const { best_move, win_chance, forced_win, turn } = await api.getHint(game.id);
    if (current()?.game !== game) return;
    update({ hint: best_move.point, ply: null });
    const outlook = forced_win
      ? `${nameOf(game, forced_win.winner)} can force a win`
      : `${nameOf(game, turn)} has a ${percent(win_chance)} chance`;
    notify(`Try ${best_move.point}. ${outlook}.`);
  });

export const review = () =>
  run(async (game) => {
    notify("Reviewing the game…");
    update({ review: await api.reviewGame(game.id) }, game.id);
    notify();
  });

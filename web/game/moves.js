// What a pick on the board does: it places a stone, or offers or selects a fifth one.

import { act } from "../api/games.js";
import { ownColors, soleColor } from "../session/seats.js";
import { actor, statusOf } from "../words/game.js";
import { taskOf } from "../words/openings.js";
import { choose, request } from "./commands.js";
import { isOwnTurn, stonesAt } from "./scene.js";

/** @import { Store } from "./store.js" */

/** The stone shows at once. `ply` guards it, so that an offer on its way cannot void it. @type {(store: Store, point: string) => Promise<void>} */
async function place(store, point) {
  const { id, turn: color, moves } = store.game;
  if (!color) return;
  const pending = { point, color };
  store.update({ pending });
  await request(store, () => act(id, "moves", { point, color, ply: moves.length }));
  if (store.pending === pending) store.update({ pending: null });
}

/** @type {(store: Store, point: string, count: number) => void} */
function toggleProposal(store, point, count) {
  const { proposed } = store;
  store.notice.show();
  if (proposed.includes(point)) {
    store.update({ proposed: proposed.filter((other) => other !== point) });
  } else if (proposed.length < count) {
    store.update({ proposed: [...proposed, point] });
  } else {
    store.notice.show("That is one too many. Pick a marked point to take it back.");
  }
}

/** Why the user cannot pick `point`, where the page can tell. @type {(store: Store, point: string) => string | null} */
function objection({ game }, point) {
  const { opening_step: step, forbidden } = game;
  if (!actor(game)) return statusOf(game, soleColor(game));
  if (ownColors(game).length === 0) return "You are watching this game.";
  if (!isOwnTurn(game)) return "It is not your turn.";
  if (stonesAt(game, Infinity).some((stone) => stone.point === point)) return `${point} is taken.`;
  const foul = forbidden.find((each) => each.point === point)?.kind.replace("_", " ");
  if (foul) return `Black may not play ${point}: it is a forbidden ${foul}.`;
  const isElsewhere = step?.step === "select" && !step.points?.includes(point);
  if (isElsewhere || step?.step === "choose" || step?.step === "declare") {
    return `First ${taskOf(game)}.`;
  }
  return null;
}

/** @type {(store: Store, point: string) => unknown} */
export function pick(store, point) {
  if (store.pending) return;
  if (actor(store.game) && store.ply !== null) {
    store.goTo(Infinity);
    return store.notice.show("That was an earlier position. This is the present one.");
  }
  const why = objection(store, point);
  if (why) return store.notice.show(why);
  const step = store.game.opening_step;
  if (step?.step === "propose") return toggleProposal(store, point, step.count ?? 1);
  if (step?.step === "select") return choose(store, { point });
  return place(store, point);
}

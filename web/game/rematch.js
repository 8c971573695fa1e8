// The rematch. Both players stay at the old game until the new one starts, so they cannot end up
// waiting in different ones.

import { follow } from "../api/follow.js";
import { command, gamePath, getGame } from "../api/games.js";
import { keepSeats, ownColors, soleColor } from "../session/seats.js";
import { openGame } from "../shell/address.js";
import { cover } from "../shell/alerts.js";
import { sleep } from "../ui/timers.js";
import { isLive, nameOf, opposite } from "../words/game.js";
import { run } from "./commands.js";

/** @import { Game } from "../types.js" */
/** @import { Store } from "./store.js" */

const RETRY_MS = 2000;

/** @type {(store: Store, rematch: Game) => void} */
export function enterRematch({ game, signal }, rematch) {
  // The seats are swapped.
  keepSeats(
    rematch,
    ownColors(game).map((color) => 3 - game[color].seat),
  );
  if (!signal.aborted) openGame(rematch);
}

/** @type {(store: Store, rematch: Game) => void} */
function receive(store, rematch) {
  const before = store.rematch?.id === rematch.id ? store.rematch : null;
  if (before && before.version >= rematch.version) return;
  if (before?.status === "waiting" && rematch.status === "playing") {
    return enterRematch(store, rematch);
  }
  store.update({ rematch });
  store.notice.show(before && rematch.status === "aborted" ? whyOff(store, before) : "");
}

/** @type {(store: Store, asked: Game) => string} */
function whyOff({ game, doing }, asked) {
  const you = soleColor(game);
  if (!you || doing === "refuse" || asked.status !== "waiting") return "The rematch is off.";
  const opponent = nameOf(game, opposite(you));
  const wasAsked = ownColors(asked).some((color) => asked[color].invited);
  return `${opponent} ${wasAsked ? "called off" : "declined"} the rematch.`;
}

/** Asks for a rematch, or accepts one. @param {Store} store */
export const askRematch = (store) =>
  run(
    store,
    "rematch",
    async ({ id }) => {
      const rematch = await command(id, "rematch");
      if (rematch.status === "waiting") receive(store, rematch);
      else enterRematch(store, rematch);
    },
    { player_not_found: "The other player has deleted their account." },
  );

/** Declines the rematch, or takes the request back. @type {(store: Store, rematch: Game) => Promise<void>} */
export const refuseRematch = (store, { id, version }) =>
  run(store, "refuse", async () => receive(store, await command(id, "abort", { version })));

/** Keeps `store.rematch` up to date, for the game's players. @param {Store} store */
export function watchRematch(store) {
  let watch = new AbortController();

  async function restart() {
    watch.abort();
    watch = new AbortController();
    const own = watch;
    const signal = AbortSignal.any([store.signal, own.signal]);
    if (signal.aborted || !store.game.rematch_asked || ownColors(store.game).length === 0) return;
    try {
      // Events have no token, and so may lack the id.
      const id = store.game.rematch ?? (await getGame(store.game.id)).rematch;
      if (!id) return;
      cover(id, signal);
      /** @param {Game} rematch */
      const onChange = (rematch) => {
        receive(store, rematch);
        if (!isLive(rematch)) own.abort();
      };
      follow(gamePath(id), { onChange, isUrgent: () => true, signal });
    } catch {
      await sleep(RETRY_MS);
      if (!signal.aborted) restart();
    }
  }

  store.advanced.on(restart);
  restart();
}

// Starts the page, and shows the game that its address names.

import { ApiError, createGame, getGame, getRules } from "./api.js";
import { openAccount, setUpAccount } from "./dialogs/account.js";
import { setUpFiles } from "./dialogs/files.js";
import { setUpNewGame } from "./dialogs/new-game.js";
import { setUpPlayers } from "./dialogs/players.js";
import { setUpRules } from "./dialogs/rules.js";
import { byId } from "./dom.js";
import { enter } from "./game/state.js";
import { setUpView } from "./game/view.js";
import { attempt } from "./notice.js";
import { account, lastGame } from "./storage.js";

/** The id is in the fragment, which reaches no log, as it is the key to the guests' seats. */
const addressedGame = () => new URLSearchParams(location.hash.slice(1)).get("game");

/** The game in the address, else the last one if it is still on, else a new one against the AI. */
async function start() {
  const addressed = addressedGame();
  if (addressed) return enter(await getGame(addressed));

  const last = lastGame();
  const game = last ? await getGame(last).catch(() => null) : null;
  try {
    enter(game?.status === "playing" || game?.status === "waiting" ? game : await createGame({}));
  } catch (error) {
    if (!(error instanceof ApiError && error.code === "guests_disabled")) throw error;
    openAccount();
    byId("account", HTMLDialogElement).addEventListener(
      "close",
      () => account() && attempt(start),
      { once: true },
    );
    throw new Error("this server seats only registered players", { cause: error });
  }
}

setUpView();
setUpAccount();
setUpFiles();
setUpNewGame();
setUpPlayers();
addEventListener("hashchange", () => attempt(start));
await attempt(async () => {
  setUpRules(await getRules());
  await start();
});

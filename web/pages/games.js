// The user's games: challenges, whose turn it is, and those that have ended.

import { listOwnGames } from "../api/games.js";
import { gameList } from "../lists/games.js";
import { gameChanged, inboxChanged, isInboxLoaded, liveGames } from "../session/inbox.js";
import { isChallenged, ownColors } from "../session/seats.js";
import { account } from "../session/storage.js";
import { openNewGame } from "../start/new-game.js";
import { html } from "../ui/dom.js";
import { PagedList } from "../ui/paged.js";
import { PRIMARY, aside, button, card, columns, link, masthead, stack } from "../ui/parts.js";
import { redraw } from "../ui/redraw.js";
import { actor, isLive } from "../words/game.js";

/** @import { AnyGame, Summary } from "../types.js" */

const GROUPS = ["Challenges", "Your turn", "Their turn", "Not started"];

/** @type {(game: AnyGame) => string} */
function groupOf(game) {
  if (game.status === "waiting") return isChallenged(game) ? "Challenges" : "Not started";
  return ownColors(game).some((color) => color === actor(game)) ? "Your turn" : "Their turn";
}

function liveCards() {
  const groups = Map.groupBy(liveGames(), groupOf);
  if (groups.size === 0) {
    return [card("Under way", aside(isInboxLoaded() ? "You have no game on." : "Looking…"))];
  }
  return GROUPS.map((title) => {
    const games = groups.get(title);
    return games && html("div", { data: { key: title } }, card(title, gameList(games)));
  });
}

/** @type {import("../shell/router.js").Page} */
export default async function gamesPage({ signal }) {
  const title = "My games";
  const head = masthead(
    title,
    link("#import", "Import", "button"),
    button("New game", () => openNewGame(), PRIMARY),
  );
  if (!account()) {
    const words = aside("Your games are kept here from your first move. Have you played before? ");
    words.append(link("#account", "Sign in"), ".");
    return { title, content: stack(head, card("No games yet", words)) };
  }

  const live = html("div", { id: "under-way", className: "stack", tabIndex: -1 });
  const drawLive = () => redraw(live, ...liveCards());
  inboxChanged.on(drawLive, signal);
  drawLive();

  /** @type {PagedList<Summary>} */
  const past = new PagedList(gameList, "None has ended yet.");
  /** The imports are among them, finished or not. @param {string} cursor */
  async function getPast(cursor) {
    const { items, next } = await listOwnGames({ cursor });
    return { items: items.filter((game) => game.status === "finished" || game.imported), next };
  }
  await past.load(getPast);
  gameChanged.on(({ game }) => isLive(game) || past.load(getPast).catch(() => {}), signal);
  return { title, content: stack(head, columns(live, card("Earlier games", past.element))) };
}

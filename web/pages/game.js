// A game, to play or to watch.

import { isOnline, onlineChanged } from "../api/connection.js";
import { follow } from "../api/follow.js";
import { gamePath, getGame } from "../api/games.js";
import { ApiError } from "../api/request.js";
import { Board } from "../board/board.js";
import { boardLayout } from "../board/layout.js";
import { actionsOf } from "../game/actions.js";
import { historyPanel } from "../game/history.js";
import { joinForm } from "../game/joining.js";
import { pick } from "../game/moves.js";
import { reportNews } from "../game/news.js";
import { promptOf } from "../game/prompts.js";
import { watchRematch } from "../game/rematch.js";
import { reviewPanel } from "../game/review.js";
import { sceneOf } from "../game/scene.js";
import { seatsOf } from "../game/seats.js";
import { Store } from "../game/store.js";
import { accountChanged } from "../session/account.js";
import { gameChanged } from "../session/inbox.js";
import { ownColors, soleColor } from "../session/seats.js";
import { remember } from "../session/storage.js";
import { takeHandedGame } from "../shell/address.js";
import { cover } from "../shell/alerts.js";
import { setTitle } from "../shell/title.js";
import { html } from "../ui/dom.js";
import { announce } from "../ui/notice.js";
import { redraw } from "../ui/redraw.js";
import { every } from "../ui/timers.js";
import { isLive, pairing, statusOf } from "../words/game.js";
import { capitalised } from "../words/text.js";

const TICK_MS = 200;

/** How the game stands, and what it asks of the user. @param {Store} store */
function standingPanel(store) {
  const status = html("p", { id: "status", role: "status" });
  const words = html("p", { role: "status" });
  const controls = html("div");
  store.changed.on(() => {
    const { game } = store;
    const prompt = promptOf(store);
    const isUnknown = isLive(game) && !isOnline();
    redraw(status, isUnknown ? "Reconnecting…" : statusOf(game, soleColor(game)));
    redraw(words, prompt.words);
    redraw(controls, prompt.controls);
  });
  const prompt = html("div", { id: "prompt" }, words, joinForm(store), controls);
  return html(
    "section",
    { id: "standing", className: "card" },
    status,
    prompt,
    store.notice.element,
  );
}

/** @param {Store} store */
function keepCurrent(store) {
  const { signal } = store;
  const { id } = store.game;
  /** @param {import("../types.js").Game} game */
  const onChange = (game) => store.receive(game);
  follow(gamePath(id), { onChange, isUrgent: () => isLive(store.game), signal });
  // A hidden tab has no stream of the game's own, but the inbox still tells it.
  gameChanged.on(({ game }) => {
    const isAhead = game.id === id && game.version > store.game.version;
    if (isAhead && document.hidden) getGame(id).then(onChange, () => {});
  }, signal);
  accountChanged.on(() => store.update({}), signal);
  onlineChanged.on(() => store.update({}), signal);
  cover(id, signal);
  reportNews(store);
  watchRematch(store);
}

/** @type {import("../shell/router.js").Page} */
export default async function gamePage({ subject: id, signal }) {
  if (!/^[\w-]+$/.test(id)) throw new ApiError({ code: "game_not_found" });
  const store = new Store(takeHandedGame(id) ?? (await getGame(id)), signal);
  const board = new Board({
    onPick: (point) => pick(store, point),
    onAim: (advice) => store.notice.show(advice),
    onStep(plies) {
      store.goTo(store.shownPly + plies);
      const move = store.game.moves[store.shownPly - 1];
      announce(move ? `Move ${store.shownPly}, ${move.color} ${move.point}` : "The start");
    },
  });
  const heading = html("h1", { className: "unseen" });
  const seats = html("div", { id: "seats" });
  const actions = html("div", { id: "actions", className: "actions" });
  const panels = [actions, reviewPanel(store), standingPanel(store), historyPanel(store)];

  const drawSeats = () => redraw(seats, ...seatsOf(store.game));
  store.changed.on(() => {
    const { game } = store;
    board.draw(sceneOf(store));
    drawSeats();
    redraw(heading, pairing(game));
    redraw(actions, ...actionsOf(store));
    setTitle(pairing(game));
    if (isLive(game) && ownColors(game).length > 0) remember("game", id);
  }, signal);
  every(TICK_MS, () => store.game.deadline && isOnline() && drawSeats(), signal);

  keepCurrent(store);
  store.update({});
  store.notice.show(store.game.warnings.map(capitalised).join(" "));
  const content = boardLayout(html("div", {}, heading, seats), board, ...panels);
  return { title: pairing(store.game), content };
}

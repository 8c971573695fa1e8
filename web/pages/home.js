// The first screen: a board to play on at once. Nothing is stored until the first stone.

import { act, createGame, getGame } from "../api/games.js";
import { nullOn } from "../api/request.js";
import { Board } from "../board/board.js";
import { boardLayout } from "../board/layout.js";
import { ensureAccount } from "../session/account.js";
import { ownColors } from "../session/seats.js";
import { account, recall, remember } from "../session/storage.js";
import { addressOf, openGame, setAddress } from "../shell/address.js";
import { openNewGame } from "../start/new-game.js";
import { playNow } from "../start/seek.js";
import { aiName, aiSeat, strengthDial } from "../start/strength.js";
import { html } from "../ui/dom.js";
import { Notice } from "../ui/notice.js";
import { chip, text } from "../ui/parts.js";
import { redraw } from "../ui/redraw.js";
import { isLive } from "../words/game.js";

/** @import { Color, Game } from "../types.js" */

const SIZE = 15;

/** @type {(color: Color, name: string) => HTMLElement} */
const seat = (color, name) =>
  html(
    "div",
    { className: color === "black" ? "seat current" : "seat" },
    chip(color),
    html("div", {}, html("bdi", {}, name)),
  );

function ways() {
  /** @type {(title: string, more: string) => HTMLElement[]} */
  const words = (title, more) => [html("strong", {}, title), html("small", {}, more)];
  /** @type {(title: string, more: string, onclick: () => unknown) => HTMLElement} */
  const way = (title, more, onclick) =>
    html("button", { className: "way", ariaLabel: title, onclick }, ...words(title, more));
  return html(
    "div",
    { className: "ways" },
    way("Play now", "Meet someone of your strength", playNow),
    way("Play a friend", "Send them a link", () => openNewGame({ opponent: "friend" })),
    way("New game", "Renju, clocks, openings and more", () => openNewGame()),
    html(
      "a",
      { className: "button way", href: "#puzzle=daily" },
      ...words("Daily puzzle", "Find the forced win"),
    ),
  );
}

/** @param {AbortSignal} signal */
function emptyTable(signal) {
  const notice = new Notice();
  const board = new Board({ onPick: begin, onAim: (advice) => notice.show(advice) });
  const drawEmpty = () => board.draw({ size: SIZE, stones: [], next: "black" });
  /** Kept if its first move fails, so that another try makes no second game. @type {Game | null} */
  let game = null;

  /** @param {string} point */
  async function begin(point) {
    if (board.element.ariaBusy === "true") return;
    board.draw({ size: SIZE, stones: [{ point, color: "black" }], isBusy: true });
    const succeeded = await notice.attempt(async () => {
      await ensureAccount();
      game ??= await createGame({ size: SIZE, white: aiSeat() });
      remember("game", game.id);
      const moved = await act(game.id, "moves", { point, ply: 0 }).catch(
        nullOn("version_conflict"),
      );
      const latest = moved ?? (await getGame(game.id));
      if (!signal.aborted) openGame(latest, { replace: true });
    });
    if (!succeeded) drawEmpty();
  }

  const seats = html("div", { id: "seats" });
  const me = account();
  const drawSeats = () =>
    redraw(seats, seat("black", me && !me.anonymous ? me.name : "You"), seat("white", aiName()));
  const standing = html(
    "section",
    { id: "standing", className: "card", oninput: drawSeats },
    html("h1", { id: "status" }, "Place a stone to begin."),
    text("Five in a row wins: across, up or diagonally."),
    strengthDial(),
    notice.element,
  );
  drawSeats();
  drawEmpty();
  return boardLayout(seats, board, standing, ways());
}

/** @type {import("../shell/router.js").Page} */
export default async function homePage(visit) {
  // The game's page is wanted at the first stone, if not at once.
  const gamePage = import("./game.js").catch(() => null);
  const id = recall("game");
  const last = id ? await getGame(id).catch(nullOn("game_not_found")) : null;
  const module = last && isLive(last) && ownColors(last).length > 0 && (await gamePage);
  if (!module || visit.signal.aborted) return { title: "", content: emptyTable(visit.signal) };
  setAddress(addressOf("game", last.id));
  return module.default({ ...visit, subject: last.id });
}

// A player's record, ratings and games.

import { downloadGames, listGames } from "../api/games.js";
import { getPlayer, getVersus, setBlocked } from "../api/players.js";
import { ApiError } from "../api/request.js";
import { gameListOf } from "../lists/games.js";
import { ratingsCard } from "../profile/ratings.js";
import { statisticsCard } from "../profile/statistics.js";
import { account } from "../session/storage.js";
import { openNewGame } from "../start/new-game.js";
import { openForm } from "../ui/dialog.js";
import { html } from "../ui/dom.js";
import { PagedList } from "../ui/paged.js";
import {
  PRIMARY,
  aside,
  button,
  card,
  columns,
  figure,
  link,
  masthead,
  stack,
  text,
} from "../ui/parts.js";
import { save } from "../ui/share.js";
import { mention, pageNotice } from "../ui/toasts.js";
import { day, dotted, percent } from "../words/text.js";

/** @import { Player, Summary } from "../types.js" */

/** @param {string} name */
function openBlock(name) {
  async function onSubmit() {
    await setBlocked(name, true);
    mention(`${name} is blocked.`);
  }
  const effect =
    "They cannot challenge you, join your games or be matched with you. Your account page undoes it.";
  openForm(`Block ${name}?`, { action: "Block", onSubmit }, text(effect));
}

/** @param {Player} player */
function actionsFor({ id, name, registered }) {
  if (id === account()?.id) return [link("#account", "Account", "button")];
  if (!registered) return [];
  return [
    account() && button("Block", () => openBlock(name)),
    button("Challenge", () => openNewGame({ opponent: "player", player: name }), PRIMARY),
  ];
}

/** @param {Player} player */
async function overview({ id, name, games, wins, draws, losses, streak, puzzles }) {
  const me = account();
  const versus = me && me.id !== id ? await getVersus(me.name, name).catch(() => null) : null;
  return html(
    "div",
    { id: "record", className: "card figures" },
    figure("Games", String(games), `${wins} won, ${draws} drawn, ${losses} lost`),
    figure("Won", games > 0 ? percent(wins / games) : "–"),
    figure("Wins in a row", String(streak.current_wins), `at best ${streak.best_wins}`),
    puzzles.solved + puzzles.failed > 0 &&
      figure("Puzzles", String(Math.round(puzzles.rating)), `${puzzles.solved} solved`),
    versus &&
      versus.games > 0 &&
      figure("Your score", `${versus.wins} – ${versus.losses}`, `${versus.draws} drawn`),
  );
}

/** @param {Player} player */
async function gamesCard({ id, name, games }) {
  /** @type {PagedList<Summary>} */
  const list = new PagedList((items) => gameListOf(items, id), "No game to show.");
  await list.load((cursor) => listGames({ player: name, status: "finished", limit: "10", cursor }));
  const download = async () => save(await downloadGames({ player: name }), "gomoku-games.sgf");
  return card(
    "Games",
    list.element,
    games > 0 && button("Save all as SGF", () => pageNotice.attempt(download)),
  );
}

/** @type {import("../shell/router.js").Page} */
export default async function profilePage({ subject }) {
  // In a path, these would lead to another route.
  if (/^\.{0,2}$/.test(subject)) throw new ApiError({ code: "player_not_found" });
  const player = await getPlayer(subject);
  const [record, ratings, statistics, games] = await Promise.all(
    [overview, ratingsCard, statisticsCard, gamesCard].map((part) => part(player)),
  );
  const about = dotted(
    !player.registered && "A guest, whose record is on trust",
    player.bot && "A bot",
    player.suspended && "Suspended",
    `Here since ${day(player.created_at)}`,
  );
  const content = stack(
    masthead(player.name, ...actionsFor(player)),
    aside(about),
    record,
    columns(stack(ratings, statistics), games),
  );
  return { title: player.name, content };
}

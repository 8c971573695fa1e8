// Finding a game: Play now, an invitation, and the lobby.

import { listGames } from "../api/games.js";
import { entries, entry, gameList } from "../lists/games.js";
import { ownColors } from "../session/seats.js";
import { remember } from "../session/storage.js";
import { addressOf } from "../shell/address.js";
import { openNewGame } from "../start/new-game.js";
import { playNow, seekSettings } from "../start/seek.js";
import { html } from "../ui/dom.js";
import { checkbox, form, grid, segments, select } from "../ui/forms.js";
import { aside, button, card, columns, masthead, stack, tag } from "../ui/parts.js";
import { redraw } from "../ui/redraw.js";
import { every } from "../ui/timers.js";
import { COLORS, RULES, nameOf, opposite, termsOf } from "../words/game.js";
import { dotted } from "../words/text.js";

/** @import { Summary } from "../types.js" */

const REFRESH_MS = 4000;
const PACES = { "3+2": "3+2", "5+3": "5+3", "10+5": "10+5", "3d": "3 days" };

function seekForm() {
  const { rule, pace = "", rated } = seekSettings();
  /** @param {Record<string, string>} values */
  function onSubmit(values) {
    remember("seek", values);
    playNow();
  }
  return form(
    { action: "Play now", onSubmit },
    segments("Time", "pace", PACES, pace),
    aside("Minutes each, plus seconds a move. You meet someone who has asked for the same."),
    grid(select("Rule", "rule", RULES, rule), checkbox("Rated", "rated", Boolean(rated))),
  );
}

/** @param {Summary} game */
function openSeatEntry(game) {
  const open = COLORS.find((color) => game[color].open);
  if (!open) return [];
  const host = opposite(open);
  const title = game[host].open ? "Two open seats" : nameOf(game, host);
  const action = ownColors(game).length > 0 ? tag("Yours") : tag("Join", "urgent");
  return [
    entry(addressOf("game", game.id), title, dotted(termsOf(game), `${open} is free`), action),
  ];
}

/** @type {import("../shell/router.js").Page} */
export default async function playPage({ signal }) {
  const lobby = html("div", { id: "lobby" });
  const live = html("div", { id: "live" });

  /** @param {string} status */
  const publicGames = async (status) =>
    (await listGames({ status, limit: "50" })).items.filter((game) => game.public);
  async function refresh() {
    const [waiting, playing] = await Promise.all([publicGames("waiting"), publicGames("playing")]);
    const seats = waiting.flatMap(openSeatEntry);
    redraw(
      lobby,
      seats.length > 0 ? entries(seats) : aside("Nobody is waiting. Open a game for anyone."),
    );
    redraw(
      live,
      playing.length > 0 ? gameList(playing.slice(0, 10)) : aside("No public game is on."),
    );
  }
  await refresh();
  // An outage is reported for the whole site.
  every(REFRESH_MS, () => document.hidden || refresh().catch(() => {}), signal);

  /** @type {(label: string, opponent: "ai" | "friend" | "player" | "lobby" | "here") => HTMLElement} */
  const way = (label, opponent) => button(label, () => openNewGame({ opponent }));
  const ways = html(
    "div",
    { className: "fields" },
    way("Play the AI", "ai"),
    way("Invite by link", "friend"),
    way("Challenge a player", "player"),
    way("Two at this screen", "here"),
  );
  const content = stack(
    masthead("Play"),
    columns(
      stack(card("Meet an opponent", seekForm()), card("Choose an opponent", ways)),
      stack(card("Lobby", lobby, way("Open a game for anyone", "lobby")), card("Watch", live)),
    ),
  );
  return { title: "Play", content };
}

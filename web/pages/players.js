// The leaderboard, and the search for a player.

import { listPlayers } from "../api/players.js";
import { addressOf, setAddress } from "../shell/address.js";
import { html } from "../ui/dom.js";
import { filters, input, select, valuesOf } from "../ui/forms.js";
import { PagedList } from "../ui/paged.js";
import { link, masthead, stack, table, tag } from "../ui/parts.js";
import { pageNotice } from "../ui/toasts.js";
import { RULES } from "../words/game.js";
import { ratingText } from "../words/text.js";

/** @import { Values } from "../ui/forms.js" */
/** @import { Player } from "../types.js" */

const BOARDS = {
  rating: "Rating",
  provisional: "Rating, with new players",
  wins: "Wins",
  month: "Wins this month",
  games: "Games",
};

/** @type {(values: Values) => import("../api/request.js").Query} */
function queryFor({ q = "", by, rule }) {
  if (q.trim()) return { q: q.trim() };
  if (by === "month") return { sort: "wins", rule, month: new Date().toISOString().slice(0, 7) };
  if (by === "wins" || by === "games") return { sort: by, rule };
  return { sort: "rating", rule, provisional: by === "rating" ? "false" : null };
}

/** @type {(players: Player[], values: Values) => HTMLElement} */
function tableOf(players, { q = "", rule = "" }) {
  const rows = players.map((player, index) => {
    const { games, wins } = player.month ?? player.by_rule[rule] ?? player;
    const name = html(
      "span",
      { className: "ranked" },
      !q.trim() && html("small", {}, String(index + 1)),
      link(addressOf("player", player.name), html("bdi", {}, player.name)),
      player.bot && tag("bot"),
    );
    return [name, ratingText(player.ratings[rule || "freestyle"]), String(wins), String(games)];
  });
  return table(["Player", "Rating", "Won", "Games"], rows);
}

/** @type {import("../shell/router.js").Page} */
export default async function playersPage({ options }) {
  const fields = filters(
    (values) => {
      setAddress(addressOf("players", "", values));
      pageNotice.attempt(load, { invalid_request: "No name starts like that." });
    },
    select("Ranked by", "by", BOARDS, options.get("by")),
    select("Rule", "rule", { "": "All", ...RULES }, options.get("rule")),
    input("Find a player", "q", {
      type: "search",
      value: options.get("q") ?? "",
      autocomplete: "off",
    }),
  );
  /** @type {PagedList<Player>} */
  const list = new PagedList(
    (players) => tableOf(players, valuesOf(fields)),
    "Nobody is on this list yet.",
  );
  const note = html("p", { className: "faint" });

  function load() {
    const values = valuesOf(fields);
    const isRating = !values.q?.trim() && (values.by === "rating" || values.by === "provisional");
    const whose = values.rule ? "" : "Ratings are freestyle’s. ";
    const settling =
      "A new player’s rating has a question mark until it has settled, and is only in the list with new players.";
    note.textContent = whose + (isRating ? settling : "");
    return list.load((cursor) => listPlayers({ ...queryFor(values), cursor }));
  }
  await load();

  const panel = html(
    "div",
    { id: "leaderboard", className: "card", tabIndex: -1 },
    fields,
    list.element,
    note,
  );
  const content = stack(masthead("Players"), panel);
  content.classList.add("narrow");
  return { title: "Players", content };
}

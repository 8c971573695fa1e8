// A tournament's standings and rounds.

import { account } from "../session/storage.js";
import { addressOf } from "../shell/address.js";
import { html } from "../ui/dom.js";
import { aside, button, card, link, table, tag } from "../ui/parts.js";
import { score } from "../words/tournament.js";

/** @import { Pairing, Tournament } from "../types.js" */

const RESULTS = { first: "1 – 0", second: "0 – 1", draw: "½ – ½", neither: "0 – 0" };

/** @param {Tournament} tournament */
export function standingsCard({ standings, round }) {
  if (standings.length === 0) return card("Players", aside("Nobody has joined yet."));
  const rows = standings.map(({ rank, name, player_id, withdrawn, ...standing }) => {
    const label = html("bdi", {}, name);
    const who = html(
      "span",
      { className: "ranked" },
      round > 0 && html("small", {}, String(rank)),
      player_id ? link(addressOf("player", name), label) : label,
      player_id !== null && player_id === account()?.id && tag("you"),
      withdrawn && tag("left"),
    );
    const scores = [standing.points, standing.buchholz, standing.sonneborn_berger];
    return round > 0 ? [who, ...scores.map(score)] : [who];
  });
  if (round === 0) return card("Players", table(["Player"], rows));
  return card(
    "Standings",
    table(["Player", "Points", "Buch.", "S-B"], rows),
    aside("Ties are broken by Buchholz, the opponents’ points, and then by Sonneborn-Berger."),
  );
}

/** @type {(pairing: Pairing, onResult: (() => void) | null) => HTMLElement} */
function boardOf({ first, second, game, result }, onResult) {
  const names = second ? `${first} – ${second}` : first;
  const outcome = second ? result && RESULTS[result] : "bye";
  const watch = game && link(addressOf("game", game), outcome || "Watch", "button");
  if (watch) watch.ariaLabel = `${outcome || "Watch"}: ${names}`;
  return html(
    "li",
    { data: { key: first } },
    html(
      "div",
      {},
      html("span", {}, html("bdi", {}, first), second && " – ", second && html("bdi", {}, second)),
      watch || (outcome && tag(outcome)),
      second &&
        onResult &&
        button("Result", onResult, { className: "quiet", ariaLabel: `Result of ${names}` }),
    ),
  );
}

/**
 * The latest comes first.
 * @param {Tournament} tournament
 * @param {((round: number, pairing: Pairing) => void) | null} onResult For the organiser.
 */
export const roundCards = ({ pairings }, onResult) =>
  pairings
    .map((boards, index) => {
      const round = index + 1;
      const items = boards.map((pairing) =>
        boardOf(pairing, onResult && (() => onResult(round, pairing))),
      );
      const list = html("ul", { className: "entries boards" }, ...items);
      return html("div", { data: { key: String(round) } }, card(`Round ${round}`, list));
    })
    .reverse();

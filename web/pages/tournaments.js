// The tournaments that are public, or the user's own.

import { listTournaments } from "../api/tournaments.js";
import { entries, entry } from "../lists/games.js";
import { addressOf } from "../shell/address.js";
import { openNewTournament } from "../tournament/create.js";
import { PagedList } from "../ui/paged.js";
import { PRIMARY, button, card, masthead, stack, tag } from "../ui/parts.js";
import { pageNotice } from "../ui/toasts.js";
import { formatOf, stageOf } from "../words/tournament.js";

/** @import { TournamentSummary } from "../types.js" */

/** @param {TournamentSummary} tournament */
function entryOf(tournament) {
  const { id, name, status } = tournament;
  const stage = tag(stageOf(tournament), status === "open" ? "urgent" : "");
  return entry(addressOf("tournament", id), name, formatOf(tournament), stage);
}

/** @type {(title: string, status: string, empty: string) => Promise<HTMLElement>} */
async function listCard(title, status, empty) {
  /** @type {PagedList<TournamentSummary>} */
  const list = new PagedList((items) => entries(items.map(entryOf)), empty);
  await list.load((cursor) => listTournaments({ status, limit: "10", cursor }));
  return card(title, list.element);
}

/** @type {import("../shell/router.js").Page} */
export default async function tournamentsPage() {
  const cards = await Promise.all([
    listCard("Open to join", "open", "None is open. Make one, and send its link round."),
    listCard("Under way", "running", "None is being played."),
    listCard("Finished", "finished", "None has finished yet."),
  ]);
  const create = button("New tournament", () => pageNotice.attempt(openNewTournament), PRIMARY);
  const content = stack(masthead("Tournaments", create), ...cards);
  content.classList.add("narrow");
  return { title: "Tournaments", content };
}

// A tournament, live: joining it, its standings and its boards.

import { follow } from "../api/follow.js";
import { ApiError } from "../api/request.js";
import * as api from "../api/tournaments.js";
import { accountChanged, requireAccount } from "../session/account.js";
import { account } from "../session/storage.js";
import { addressOf } from "../shell/address.js";
import * as organiser from "../tournament/organiser.js";
import { roundCards, standingsCard } from "../tournament/tables.js";
import { confirmed } from "../ui/dialog.js";
import { html } from "../ui/dom.js";
import { Notice } from "../ui/notice.js";
import {
  PRIMARY,
  aside,
  button,
  card,
  columns,
  link,
  masthead,
  onlyIf,
  row,
  stack,
} from "../ui/parts.js";
import { redraw } from "../ui/redraw.js";
import { copyable, save } from "../ui/share.js";
import { dotted } from "../words/text.js";
import { formatOf, stageOf } from "../words/tournament.js";

/** @import { Send } from "../tournament/organiser.js" */
/** @import { Tournament } from "../types.js" */
/** @typedef {{ tournament: Tournament, send: Send, attempt: (task: () => unknown) => void }} Context */

/** @param {Tournament} tournament */
const isOrganiser = ({ organiser }) => organiser !== null && organiser === account()?.name;

/** @param {Context} context */
function entrantActions({ tournament, send, attempt }) {
  const { standings, pairings, status, online } = tournament;
  if (!online || status === "finished") return [];
  const own = standings.find(
    ({ player_id, withdrawn }) => player_id && player_id === account()?.id && !withdrawn,
  );
  if (!own) {
    const join = async () => {
      await requireAccount();
      await send("join");
    };
    return [button("Join", () => attempt(join), PRIMARY)];
  }
  const withdraw = async () => {
    if (await confirmed("Leave the tournament?", { action: "Withdraw" }))
      attempt(() => send("withdraw"));
  };
  const board = pairings.at(-1)?.find(({ first, second }) => [first, second].includes(own.name));
  return [
    button("Withdraw", withdraw),
    board?.game &&
      !board.result &&
      link(addressOf("game", board.game), "Go to your game", "button primary"),
  ];
}

/** @param {Context} context */
function organiserCard({ tournament, send, attempt }) {
  const { status, round, online, pairings, standings } = tournament;
  if (!isOrganiser(tournament) || status === "finished") return null;
  const active = standings.filter(({ withdrawn }) => !withdrawn).length;
  const isReady = active > 1 && (pairings.at(-1) ?? []).every(({ result }) => result);
  const start = () => attempt(() => send("rounds"));
  return card(
    "You are the organiser",
    row(
      button(`Start round ${round + 1}`, start, {
        ...PRIMARY,
        ...onlyIf(isReady),
        data: { key: "start" },
      }),
      button("Pair by hand", () => organiser.openPairing(send, tournament), onlyIf(isReady)),
      !online && button("Enter a player", () => organiser.openEntry(send)),
      button(
        "Withdraw a player",
        () => organiser.openWithdrawal(send, tournament),
        onlyIf(active > 0),
      ),
      button(status === "open" ? "Cancel" : "Finish early", () =>
        organiser.openFinish(send, tournament),
      ),
    ),
    !isReady &&
      aside(active > 1 ? "The next round needs every result." : "A round needs two players."),
  );
}

/** @param {Context} context */
function bodyOf(context) {
  const { tournament, send, attempt } = context;
  const { id, status, round, online } = tournament;
  const download = async () => save(await api.downloadStandings(id), "standings.csv");
  const invitation =
    status === "open" &&
    online &&
    card("Invite players", copyable("Link to this tournament", location.href));
  const rounds = roundCards(
    tournament,
    isOrganiser(tournament) ? organiser.openResult.bind(null, send) : null,
  );
  return columns(
    stack(
      standingsCard(tournament),
      round > 0 && row(button("Save the standings as CSV", () => attempt(download))),
    ),
    stack(organiserCard(context), invitation, ...rounds),
  );
}

/** @type {import("../shell/router.js").Page} */
export default async function tournamentPage({ subject: id, signal }) {
  if (!/^[\w-]+$/.test(id)) throw new ApiError({ code: "tournament_not_found" });
  let tournament = await api.getTournament(id);
  const notice = new Notice();
  const head = html("div", { className: "stack" });
  const body = html("div");
  let isBusy = false;

  /** @param {Tournament} latest */
  function receive(latest) {
    if (latest.version <= tournament.version) return;
    tournament = latest;
    notice.show();
    draw();
  }
  /** @type {Send} */
  const send = async (name, request) => receive(await api.command(id, name, request));
  /** @param {() => unknown} task */
  async function attempt(task) {
    if (isBusy) return;
    isBusy = true;
    await notice.attempt(task);
    isBusy = false;
  }
  function draw() {
    const context = { tournament, send, attempt };
    const by = tournament.organiser && `organised by ${tournament.organiser}`;
    redraw(
      head,
      masthead(tournament.name, ...entrantActions(context)),
      html("p", { id: "status", role: "status" }, stageOf(tournament)),
      aside(dotted(formatOf(tournament), by)),
    );
    redraw(body, bodyOf(context));
  }

  follow(api.tournamentPath(id), { onChange: receive, signal });
  accountChanged.on(draw, signal);
  draw();
  return { title: tournament.name, content: stack(head, notice.element, body) };
}

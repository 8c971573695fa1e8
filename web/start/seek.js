// Play now: the search for an opponent, which goes on while the user looks at other pages.

import { awaitSeek, createSeek, getGame, withdrawSeek } from "../api/games.js";
import { nullOn } from "../api/request.js";
import { accountChanged, requireAccount } from "../session/account.js";
import { account, recall } from "../session/storage.js";
import { openGame } from "../shell/address.js";
import { button } from "../ui/parts.js";
import { hideToast, pageNotice, showToast } from "../ui/toasts.js";
import { termsOf } from "../words/game.js";
import { termsFrom } from "./terms.js";

/** @import { Terms } from "../types.js" */

/** Only equal seeks are paired, so most people should share one. */
const USUAL = { rule: "freestyle", pace: "5+3", rated: "on" };

/** @type {{ stop: AbortController, id?: string } | null} */
let search = null;

/** The settings of the last search. */
export const seekSettings = () => recall("seek") ?? USUAL;

/** If it is matched meanwhile, the inbox tells of the game. @param {string} id */
const withdraw = (id) => withdrawSeek(id).catch(() => {});

function cancel() {
  search?.stop.abort();
  if (search?.id) withdraw(search.id);
  search = null;
  hideToast("seek");
}

/** @type {(terms: Terms, own: NonNullable<typeof search>) => Promise<void>} */
async function findGame(terms, own) {
  const { signal } = own.stop;
  await requireAccount();
  let seek = await createSeek(terms);
  own.id = seek.id;
  if (signal.aborted) return withdraw(seek.id);
  while (!seek.game) {
    const latest = await awaitSeek(seek.id, signal).catch(nullOn("seek_not_found"));
    // Another tab has replaced it, or this one was asleep for too long.
    if (!latest) return pageNotice.show("The search for an opponent has ended.");
    seek = latest;
  }
  openGame(await getGame(seek.game));
}

export async function playNow() {
  cancel();
  const own = (search = { stop: new AbortController() });
  const terms = termsFrom(seekSettings());
  showToast("seek", `Looking for an opponent… ${termsOf(terms)}`, () => [button("Cancel", cancel)]);
  await pageNotice.attempt(() => findGame(terms, own));
  if (search !== own) return;
  search = null;
  hideToast("seek");
}

addEventListener("pagehide", cancel);
accountChanged.on((before) => before && before.token !== account()?.token && cancel());

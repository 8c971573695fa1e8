// What stands around every page: who is signed in, what awaits them, and whether the service answers.

import { onlineChanged } from "../api/connection.js";
import { accountChanged, signedOutElsewhere } from "../session/account.js";
import { challenges, inboxChanged, turns } from "../session/inbox.js";
import { account } from "../session/storage.js";
import { byId } from "../ui/dom.js";
import { hideToast, showToast } from "../ui/toasts.js";
import { statusOf } from "../words/game.js";
import { soleColor } from "../session/seats.js";
import { setAttention } from "./title.js";

function drawAccount() {
  const me = account();
  byId("account-name").textContent = me ? (me.anonymous ? "Account" : me.name) : "Sign in";
  if (me) hideToast("signed out");
}

function drawWaiting() {
  const challenge = challenges().at(-1);
  const count = challenges().length + turns().length;
  const what = challenge ? statusOf(challenge, soleColor(challenge)).slice(0, -1) : "Your turn";
  setAttention(count > 0 ? `(${count}) ${what}` : "");
  byId("waiting").hidden = count === 0;
  byId("waiting-count").textContent = String(count);
}

export function startHeader() {
  drawAccount();
  accountChanged.on(drawAccount);
  inboxChanged.on(drawWaiting);
  signedOutElsewhere.on(() => showToast("signed out", "This device has been signed out."));
  onlineChanged.on((online) => {
    document.body.classList.toggle("offline", !online);
    byId("offline").textContent = online ? "" : "The service is not answering. Reconnecting…";
  });
  byId("skip").onclick = () => (document.getElementById("board") ?? byId("main")).focus();
}

// The ways into an account, and out of one.

import { hasPassword } from "../api/players.js";
import { claimName, signInByPassword, signInByToken, signOut } from "../session/account.js";
import { account } from "../session/storage.js";
import { navigate } from "../shell/address.js";
import { confirmed } from "../ui/dialog.js";
import { html } from "../ui/dom.js";
import { form, input } from "../ui/forms.js";
import { aside, card, text } from "../ui/parts.js";
import { copyable } from "../ui/share.js";
import { NAME_WORDING, checkedName } from "../words/names.js";
import { nameField, newPasswordField, passwordField } from "./fields.js";

/** @import { Account } from "../session/storage.js" */
/** @import { Values } from "../ui/forms.js" */
/** @import { Rulebook } from "../types.js" */

/** Asks before leaving an account that only this browser may be able to reach. @type {(me: Account, action: string) => Promise<boolean>} */
function acceptsRisk(me, action) {
  return confirmed(
    "This account has no password",
    { action, cancel: "Stay" },
    text(
      `If you go on, this key may be the only way back to ${me.name}’s games and rating. Keep it somewhere safe, or stay and set a password.`,
    ),
    copyable("Your key", me.token),
  );
}

export async function leave() {
  const me = account();
  if (!me) return;
  const keepsToken = !(await hasPassword());
  if (keepsToken && !(await acceptsRisk(me, "Sign out anyway"))) return;
  await signOut({ keepsToken });
}

/** @type {(enter: (values: Values) => Promise<void>) => (values: Values) => Promise<void>} */
const signingIn = (enter) => async (values) => {
  const me = account();
  if (me && !(await hasPassword()) && !(await acceptsRisk(me, "Sign in anyway"))) return;
  await enter(values);
  navigate("#games");
};

/** @param {string} title */
export function signInCard(title) {
  const wrong = "The name or the password is wrong.";
  const byPassword = form(
    {
      action: "Sign in",
      onSubmit: signingIn(({ name = "", password = "" }) =>
        signInByPassword(name.trim(), password),
      ),
      wording: { invalid_request: wrong },
    },
    nameField(),
    passwordField("Password", "password"),
  );
  const byKey = form(
    {
      action: "Use this key",
      onSubmit: signingIn(({ token = "" }) => signInByToken(token.trim())),
      wording: { invalid_token: "No player has that key." },
    },
    input("Key or token", "token", { type: "password", required: true, autocomplete: "off" }),
  );
  const other = html("details", {}, html("summary", {}, "I have a key instead"), byKey);
  return Object.assign(card(title, byPassword, other), { id: "sign-in" });
}

/** Registers a visitor, or names their anonymous account. @param {Rulebook} rules */
export function nameCard(rules, needsPassword = true) {
  const me = account();
  /** @param {Values} values */
  async function onSubmit({ name, password }) {
    await claimName(checkedName(name, rules), password || undefined);
    navigate("#account", { replace: true });
  }
  const why = me
    ? `You are playing as ${me.name}. A name keeps your games and your rating, and puts you on the leaderboard.`
    : "A name is yours alone, and puts you on the leaderboard. A password lets you sign in on other devices.";
  const fields = form(
    { action: me ? "Keep this name" : "Register", onSubmit, wording: NAME_WORDING },
    nameField(),
    needsPassword && newPasswordField(rules, false),
  );
  return Object.assign(card(me ? "Choose a name" : "Register", aside(why), fields), {
    id: "register",
  });
}

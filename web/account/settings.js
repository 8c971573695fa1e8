// A player's name, password, privacy and data.

import { changeMe, exportMe } from "../api/players.js";
import { deleteAccount, noteChanges } from "../session/account.js";
import { navigate } from "../shell/address.js";
import { openForm } from "../ui/dialog.js";
import { checkbox, form, input } from "../ui/forms.js";
import { aside, button, card, row, text } from "../ui/parts.js";
import { save } from "../ui/share.js";
import { mention, pageNotice } from "../ui/toasts.js";
import { NAME_WORDING, checkedName } from "../words/names.js";
import { Refusal } from "../words/problems.js";
import { nameField, newPasswordField, passwordField } from "./fields.js";

/** @import { Values } from "../ui/forms.js" */
/** @import { AccountChanges, Player, Rulebook } from "../types.js" */

/** @type {(changes: AccountChanges, done: string) => Promise<void>} */
async function change(changes, done) {
  noteChanges(await changeMe(changes));
  navigate("#account", { replace: true });
  mention(done);
}

/** @type {(me: Player, rules: Rulebook) => HTMLElement} */
export function profileCard(me, rules) {
  const mayRename = rules.registration && !me.anonymous;
  /** @param {Values} values */
  function onSubmit(values) {
    const name = mayRename ? checkedName(values.name, rules) : me.name;
    return change(
      { name: name === me.name ? undefined : name, private: Boolean(values.private) },
      "Saved.",
    );
  }
  return card(
    "Profile",
    form(
      { action: "Save", onSubmit, wording: NAME_WORDING },
      mayRename && nameField(me.name),
      checkbox("List my games only to those who played in them", "private", me.private),
    ),
  );
}

/** @type {(isSet: boolean, rules: Rulebook) => HTMLElement} */
export function passwordCard(isSet, rules) {
  /** @param {Values} values */
  const onSubmit = ({ password, current_password }) =>
    change({ password, current_password }, "The password is set.");
  return card(
    "Password",
    !isSet && aside("You have none, so clearing this browser’s data could lose the account."),
    form(
      {
        action: isSet ? "Change password" : "Set password",
        onSubmit,
        wording: { wrong_credentials: "The present password is wrong." },
      },
      isSet && passwordField("Present password", "current_password"),
      newPasswordField(rules, true),
    ),
  );
}

/** @param {Player} me */
function openDeletion({ name }) {
  /** @param {Values} values */
  async function onSubmit({ typed }) {
    if (typed?.trim() !== name) throw new Refusal(`Type ${name} to go on.`);
    await deleteAccount();
    mention("Your account is deleted.");
  }
  openForm(
    "Delete your account?",
    { action: "Delete for good", onSubmit },
    text(
      "Your name, record and ratings go, and games under way are resigned. This cannot be undone.",
    ),
    input(`Type ${name} to confirm`, "typed", { autocomplete: "off" }),
  );
}

/** @param {Player} me */
export function dataCard(me) {
  const download = async () => save(await exportMe(), "gomoku-account.json");
  return card(
    "Your data",
    aside("The export is one file with everything that is kept about you."),
    row(
      button("Export", () => pageNotice.attempt(download)),
      button("Delete account", () => openDeletion(me), { className: "danger" }),
    ),
  );
}

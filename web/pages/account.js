// Signing in, or the account of whoever is signed in.

import { leave, nameCard, signInCard } from "../account/entry.js";
import { blocksCard, devicesCard } from "../account/lists.js";
import { dataCard, passwordCard, profileCard } from "../account/settings.js";
import { getMe, hasPassword } from "../api/players.js";
import { getRules } from "../api/rules.js";
import { noteChanges } from "../session/account.js";
import { account } from "../session/storage.js";
import { addressOf } from "../shell/address.js";
import { button, columns, link, masthead, stack } from "../ui/parts.js";
import { pageNotice } from "../ui/toasts.js";

/** @type {import("../shell/router.js").Page} */
export default async function accountPage() {
  const rules = await getRules();
  if (!account()) {
    const cards = columns(signInCard("I have an account"), rules.registration && nameCard(rules));
    return { title: "Sign in", content: stack(masthead("Sign in"), cards) };
  }

  const [me, isPasswordSet, devices, blocks] = await Promise.all([
    getMe(),
    hasPassword(),
    devicesCard(),
    blocksCard(),
  ]);
  noteChanges(me);
  const head = masthead(
    me.name,
    link(addressOf("player", me.name), "My profile", "button"),
    button("Sign out", () => pageNotice.attempt(leave)),
  );
  const identity = me.anonymous
    ? [rules.registration && nameCard(rules, !isPasswordSet), signInCard("I have another account")]
    : [passwordCard(isPasswordSet, rules)];
  const cards = columns(
    stack(...identity, profileCard(me, rules)),
    stack(devices, blocks, dataCard(me)),
  );
  return { title: "Account", content: stack(head, cards) };
}

// The names that are typed when a game starts.

import { getPlayer } from "../api/players.js";
import { nullOn } from "../api/request.js";
import { getRules } from "../api/rules.js";
import { claimName } from "../session/account.js";
import { account } from "../session/storage.js";
import { checkedName } from "../words/names.js";
import { Refusal } from "../words/problems.js";

/** A name for a guest's seat, or null for none. A registered one would make the game a challenge. @param {string} [typed] */
export async function guestName(typed) {
  const name = checkedName(typed, await getRules());
  const holder = name && (await getPlayer(name).catch(nullOn("player_not_found")));
  if (holder && holder.registered) throw new Refusal("That name is registered. Choose another.");
  return name || null;
}

/**
 * Gives the user the name that they typed, if any.
 * @param {string} [typed]
 * @returns The name for their seat, on a server where they can only be a guest.
 */
export async function nameSelf(typed) {
  const rules = await getRules();
  const name = checkedName(typed, rules);
  if (!account() && !rules.registration) return guestName(name);
  if (name) await claimName(name);
  return null;
}

// A player's devices, and those whom they have blocked.

import { listBlocks, listDevices, revokeDevice, setBlocked } from "../api/players.js";
import { nullOn } from "../api/request.js";
import { entries } from "../lists/games.js";
import { html } from "../ui/dom.js";
import { PagedList } from "../ui/paged.js";
import { button, card, tag } from "../ui/parts.js";
import { pageNotice } from "../ui/toasts.js";
import { day } from "../words/text.js";

/** @import { Child } from "../ui/dom.js" */
/** @import { BlockedPlayer, Device } from "../types.js" */

/** @type {(key: string, title: string, details: string, end: Child) => HTMLElement} */
function item(key, title, details, end) {
  const words = html("span", {}, html("bdi", {}, title), html("small", {}, details));
  return html("li", { data: { key } }, html("div", {}, words, end));
}

export async function devicesCard() {
  /** @param {Device} device */
  function draw({ id, label, created_at, current }) {
    const title = label ?? "The first device";
    async function revoke() {
      await revokeDevice(id).catch(nullOn("token_not_found"));
      await list.load(listDevices);
    }
    const end = current
      ? tag("This one")
      : button("Sign out", () => pageNotice.attempt(revoke), { ariaLabel: `Sign out ${title}` });
    return item(id, title, `Since ${day(created_at)}`, end);
  }
  /** @type {PagedList<Device>} */
  const list = new PagedList((devices) => entries(devices.map(draw)), "");
  await list.load(listDevices);
  return card("Devices", list.element);
}

export async function blocksCard() {
  /** @param {BlockedPlayer} player */
  function draw({ id, name }) {
    async function unblock() {
      await setBlocked(name, false);
      await list.load(listBlocks);
    }
    const end = button("Unblock", () => pageNotice.attempt(unblock), {
      ariaLabel: `Unblock ${name}`,
    });
    return item(id, name, "", end);
  }
  /** @type {PagedList<BlockedPlayer>} */
  const list = new PagedList(
    (players) => entries(players.map(draw)),
    "Nobody. A player’s profile has the button.",
  );
  await list.load(listBlocks);
  return card("Blocked players", list.element);
}

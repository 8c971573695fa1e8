// The form for taking an open seat. It is made once, so that a live event cannot wipe a name being typed.

import { isMine } from "../session/seats.js";
import { account, seatsOfTab } from "../session/storage.js";
import { html } from "../ui/dom.js";
import { PRIMARY } from "../ui/parts.js";
import { keepingFocus } from "../ui/redraw.js";
import { COLORS } from "../words/game.js";
import { join } from "./commands.js";

/** @import { Game } from "../types.js" */
/** @import { Store } from "./store.js" */

/** The open seat that the user may take. A second tab of a guest's browser may be their friend's. @param {Game} game */
export function joinableColor(game) {
  const isSeated = COLORS.some((color) => isMine(game[color])) || seatsOfTab(game.id);
  return game.status === "waiting" && !isSeated
    ? COLORS.find((color) => game[color].open)
    : undefined;
}

/** @param {Store} store */
export function joinForm(store) {
  const name = html("input", { placeholder: "Your name (optional)", ariaLabel: "Your name" });
  const submit = html("button", PRIMARY);
  const form = html("form", { className: "row" }, name, submit);
  form.onsubmit = (event) => {
    event.preventDefault();
    const color = joinableColor(store.game);
    if (color) join(store, color, name.hidden ? "" : name.value);
  };
  store.changed.on(() => {
    const color = joinableColor(store.game);
    keepingFocus(form, () => {
      form.hidden = !color;
      name.hidden = Boolean(account()) && !account()?.anonymous;
    });
    submit.textContent = `Join as ${color}`;
  });
  return form;
}

import { createGame } from "../api.js";
import { byId, fields } from "../dom.js";
import { enter } from "../game/state.js";
import { account, setSeats } from "../storage.js";
import { onSubmit, setUpDialog } from "./dialog.js";

/** @import { Color, GameRequest, Rule } from "../types.js" */

const form = byId("new-game-form", HTMLFormElement);

/** @type {(values: Record<string, string>) => GameRequest} */
function requestFor(values) {
  const { opponent, minutes } = values;
  const person = (name = "") => ({ name: name.trim() || null });
  const me = person(account()?.name ?? values.me);
  const them =
    opponent === "ai"
      ? { ai_level: Number(values.level) }
      : opponent === "friend"
        ? { open: true }
        : person(values.other);
  return {
    ...(values.color === "black" ? { black: me, white: them } : { black: them, white: me }),
    size: Number(values.size),
    rule: /** @type {Rule} */ (values.rule),
    first: /** @type {Color | undefined} */ (values.first),
    opening: values.swap2 ? "swap2" : "free",
    rated: Boolean(values.rated),
    clock: minutes
      ? { initial_s: Math.round(60 * Number(minutes)), increment_s: Number(values.increment) }
      : null,
  };
}

/** Offers only what goes together. */
function adapt() {
  const { opponent = "", rule } = fields(form);
  const name = account()?.name;
  /** @type {Record<string, boolean>} */
  const ruledOut = {
    first: rule === "renju",
    swap2: rule === "renju",
    rated: !name,
    me: Boolean(name),
  };
  for (const label of form.querySelectorAll("label")) {
    const { control } = label;
    if (!(control instanceof HTMLInputElement || control instanceof HTMLSelectElement)) continue;
    label.hidden = label.dataset.for?.split(" ").includes(opponent) === false;
    if (control.name === "me" && (name || control.disabled)) control.value = name ?? "";
    if (control.name === "first" && rule === "renju") control.value = "black";
    control.disabled = label.hidden || Boolean(ruledOut[control.name]);
  }
}

export function setUpNewGame() {
  setUpDialog("new-game", adapt);
  form.addEventListener("change", adapt);
  onSubmit("new-game-form", async (values) => {
    const game = await createGame(requestFor(values));
    setSeats(game.id, values.opponent === "here" ? [1, 2] : [values.color === "black" ? 1 : 2]);
    enter(game);
  });
}

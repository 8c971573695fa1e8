// The dialog that saves a game as a file or a picture, and says what each format keeps.

import { downloadGame } from "../api/games.js";
import { openForm } from "../ui/dialog.js";
import { html } from "../ui/dom.js";
import { save } from "../ui/share.js";

/** @import { Store } from "./store.js" */

const FORMATS = [
  { id: "sgf", name: "SGF", keeps: "Keeps the moves, the rule, the names and the result." },
  {
    id: "psq",
    name: "psq",
    keeps: "Keeps the moves, the rule and the names. Drops a win by resignation or on time.",
  },
  {
    id: "moves",
    name: "Move list",
    extension: "txt",
    keeps: "Keeps the moves alone. Drops the rule, the size, the names and the result.",
  },
  {
    id: "grid",
    name: "Grid",
    keeps: "Keeps the stones alone. Drops their order, the rule, the names and the result.",
  },
  { id: "png", name: "PNG", isPicture: true, keeps: "A picture of the position on show." },
  { id: "svg", name: "SVG", isPicture: true, keeps: "The same picture, at any size." },
];

/** @param {Store} store */
export function openExport({ game, shownPly }) {
  const options = FORMATS.map(({ id, name, keeps }) =>
    html(
      "label",
      { className: "check option" },
      html("input", { type: "radio", name: "format", value: id, checked: id === "sgf" }),
      html("span", {}, html("strong", {}, name), " ", html("small", {}, keeps)),
    ),
  );
  /** @param {Record<string, string>} values */
  async function onSubmit({ format }) {
    const { isPicture, extension = format } = FORMATS.find(({ id }) => id === format) ?? {};
    const file = isPicture
      ? downloadGame(game.id, `board.${format}`, { ply: String(shownPly), numbers: "true" })
      : downloadGame(game.id, "export", { format });
    save(await file, `gomoku-${game.id.slice(0, 8)}.${extension}`);
  }
  openForm("Export this game", { action: "Save", onSubmit }, ...options);
}

import { download, importGame } from "../api.js";
import { button, byId, fill, html } from "../dom.js";
import { current, enter, shownPly } from "../game/state.js";
import { attempt } from "../notice.js";
import { setSeats } from "../storage.js";
import { onSubmit, setUpDialog } from "./dialog.js";

/** @type {[label: string, format: string, extension: string][]} */
const FORMATS = [
  ["SGF", "sgf", "sgf"],
  ["psq", "psq", "psq"],
  ["Move list", "moves", "txt"],
  ["Grid", "grid", "grid"],
];
/** Long enough for the browser to have started a download. */
const KEEP_FILE_MS = 60_000;

/** @type {(id: string, route: string, query: Record<string, string>, extension: string) => Promise<void>} */
async function save(id, route, query, extension) {
  const href = URL.createObjectURL(await download(id, route, query));
  html("a", { href, download: `gomoku-${id.slice(0, 8)}.${extension}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_FILE_MS);
}

function offerExports() {
  const state = current();
  if (!state) return;
  const [{ id }, picture] = [state.game, { ply: String(shownPly(state)), numbers: "true" }];
  fill(
    byId("exports", HTMLElement),
    ...FORMATS.map(([label, format, extension]) =>
      button(label, () => attempt(() => save(id, "export", { format }, extension))),
    ),
    ...["png", "svg"].map((kind) =>
      button(kind.toUpperCase(), () => attempt(() => save(id, `board.${kind}`, picture, kind))),
    ),
  );
}

/**
 * The API's advice is about its query, which here is a field.
 * @param {Error & { code?: string }} error
 * @returns {never}
 */
function reword(error) {
  if (error.code === "several_games") error.message = error.message.replace(/;.*/, "; say which");
  throw error;
}

export function setUpFiles() {
  setUpDialog("files", offerExports);
  const sources = [byId("import-file", HTMLInputElement), byId("import-text", HTMLTextAreaElement)];
  for (const source of sources) {
    source.oninput = () =>
      sources.filter((other) => other !== source).forEach((other) => (other.value = ""));
  }
  onSubmit("import-form", async ({ text = "", ai_level = "", ...query }, form) => {
    // The file goes as its bytes, so that the service can tell its encoding.
    const file = new FormData(form).get("file");
    const body = file instanceof File && file.name ? file : text;
    const game = await importGame(body, { ...query, ai_level: query.ai ? ai_level : "" }).catch(
      reword,
    );
    setSeats(game.id, [1, 2]);
    form.reset();
    enter(game);
  });
}

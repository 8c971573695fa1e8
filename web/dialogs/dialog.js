// What the dialogs share.

import { byId, fields } from "../dom.js";
import { attempt } from "../notice.js";

/**
 * Wires a dialog to its buttons.
 * @param {string} id
 * @param {() => unknown} [onOpen]
 * @returns {() => void} Opens it.
 */
export function setUpDialog(id, onOpen = () => {}) {
  const dialog = byId(id, HTMLDialogElement);
  const open = () => {
    dialog.showModal();
    attempt(onOpen);
  };
  byId(`open-${id}`, HTMLButtonElement).onclick = open;
  dialog.onclick = ({ target }) =>
    target instanceof Element && target.closest("[data-close], a") && dialog.close();
  return open;
}

/**
 * Hands a form's fields to `submit`, once at a time.
 * @param {string} id
 * @param {(values: Record<string, string>, form: HTMLFormElement) => unknown} submit
 */
export function onSubmit(id, submit) {
  const form = byId(id, HTMLFormElement);
  form.onsubmit = async (event) => {
    event.preventDefault();
    if (form.ariaBusy) return;
    form.ariaBusy = "true";
    await attempt(() => submit(fields(form), form));
    form.ariaBusy = null;
  };
}

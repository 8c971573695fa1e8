// Modal dialogs.

import { html } from "./dom.js";
import { form } from "./forms.js";
import { button } from "./parts.js";

/** @import { Child } from "./dom.js" */
/** @import { FormOptions } from "./forms.js" */

/** Opens a dialog at its heading. @type {(title: string, ...children: Child[]) => HTMLDialogElement} */
export function openDialog(title, ...children) {
  const heading = html("h2", { tabIndex: -1, autofocus: true }, title);
  const dialog = html("dialog", { ariaLabel: title }, heading, ...children);
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * Opens a form in a dialog, which closes once the form has succeeded.
 * @param {string} title
 * @param {FormOptions & { cancel?: string }} options
 * @param {Child[]} fields
 */
export function openForm(title, { cancel = "Cancel", onSubmit, ...options }, ...fields) {
  /** @type {(...given: Parameters<FormOptions["onSubmit"]>) => Promise<void>} */
  async function submit(values, sent) {
    await onSubmit(values, sent);
    dialog.close();
  }
  const other = button(cancel, () => dialog.close());
  const element = form({ ...options, other, onSubmit: submit }, ...fields);
  const dialog = openDialog(title, element);
  return element;
}

/** Whether the user agrees. @type {(title: string, labels: { action: string, cancel?: string }, ...children: Child[]) => Promise<boolean>} */
export const confirmed = (title, labels, ...children) =>
  new Promise((resolve) => {
    let agreed = false;
    const element = openForm(title, { ...labels, onSubmit: () => (agreed = true) }, ...children);
    element.closest("dialog")?.addEventListener("close", () => resolve(agreed));
  });

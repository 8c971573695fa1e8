// Gets text and files out of the page.

import { html } from "./dom.js";
import { PRIMARY, button, row } from "./parts.js";
import { mention } from "./toasts.js";

/** Long enough for the browser to have started a download. */
const KEEP_FILE_MS = 60_000;

/** @type {(file: Blob, name: string) => void} */
export function save(file, name) {
  const href = URL.createObjectURL(file);
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_FILE_MS);
}

/** Text with a button that copies it. @type {(label: string, value: string) => HTMLElement} */
export function copyable(label, value) {
  async function copy() {
    const box = [...document.querySelectorAll("input")].findLast((each) => each.value === value);
    box?.select();
    try {
      await navigator.clipboard.writeText(value);
      mention("Copied.");
    } catch {
      // There is no clipboard without HTTPS.
      mention("It is selected, ready to copy.");
    }
  }
  const box = html("input", { defaultValue: value, readOnly: true, ariaLabel: label });
  return row(box, button("Copy", copy, PRIMARY));
}

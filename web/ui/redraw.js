// Brings part of the page up to date, and leaves alone what has not changed. So the focus, a press
// that is under way and a screen reader's place all survive a live event.

import { present } from "./dom.js";

/** @import { Child } from "./dom.js" */

/** What makes a node the same one as before. A control that says something else is another. @param {Node} node */
function identity(node) {
  if (!(node instanceof Element)) return node.nodeName;
  const words = node.matches("button, a") ? node.textContent : "";
  return `${node.nodeName} ${node.getAttribute("data-key") ?? words}`;
}

/** @type {(kept: Node, wanted: Node) => void} */
function update(kept, wanted) {
  if (!(kept instanceof Element && wanted instanceof Element)) {
    if (kept.nodeValue !== wanted.nodeValue) kept.nodeValue = wanted.nodeValue;
    return;
  }
  for (const name of kept.getAttributeNames()) {
    if (!wanted.hasAttribute(name)) kept.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) {
    if (kept.getAttribute(name) !== value) kept.setAttribute(name, value);
  }
  if (kept instanceof HTMLElement && wanted instanceof HTMLElement) kept.onclick = wanted.onclick;
  updateChildren(kept, [...wanted.childNodes]);
}

/** @type {(parent: Element, wanted: Node[]) => void} */
function updateChildren(parent, wanted) {
  const spare = Map.groupBy(parent.childNodes, identity);
  const children = wanted.map((node) => {
    const kept = spare.get(identity(node))?.shift();
    if (kept) update(kept, node);
    return kept ?? node;
  });
  for (const node of [...spare.values()].flat()) node.remove();
  let next = parent.firstChild;
  for (const child of children) {
    if (child === next) next = next.nextSibling;
    else parent.insertBefore(child, next);
  }
}

/**
 * Runs a change to the page. If that removes the focused control, the focus goes to the board, or
 * else to the section that held it.
 * @type {(parent: Element, change: () => void) => void}
 */
export function keepingFocus(parent, change) {
  const focused = parent.contains(document.activeElement) ? document.activeElement : null;
  change();
  if (!(focused instanceof HTMLElement)) return;
  /** @type {HTMLElement | null} */
  const section = parent.closest("[tabindex]:not([hidden])");
  const heir = focused.checkVisibility() ? focused : (document.getElementById("board") ?? section);
  heir?.focus({ preventScroll: true });
}

/**
 * Makes the children of `parent` look like these. They only describe it: keep no reference to them,
 * and give them no state or handler but `onclick`.
 * @type {(parent: Element, ...children: Child[]) => void}
 */
export function redraw(parent, ...children) {
  const nodes = present(children).map((child) => (child instanceof Node ? child : new Text(child)));
  keepingFocus(parent, () => updateChildren(parent, nodes));
}

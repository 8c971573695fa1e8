// Makes a double click, a double tap or a held key one action, whatever has come under it meanwhile.

const DOUBLE_TAP_MS = 400;
const DOUBLE_TAP_PX = 24;

/** A control with `data-repeats`, such as "Next move", is meant to be pressed quickly. */
const GUARDED = "button:not([data-repeats]), a";

export function guardPresses() {
  let lastTap = { timeStamp: -Infinity, clientX: 0, clientY: 0 };
  let isSecondTap = false;

  /** Not every phone counts taps in a click's `detail`. @param {PointerEvent} event */
  function onPointerDown(event) {
    const distance = Math.hypot(event.clientX - lastTap.clientX, event.clientY - lastTap.clientY);
    const isSoon = event.timeStamp - lastTap.timeStamp < DOUBLE_TAP_MS;
    isSecondTap = event.pointerType === "touch" && isSoon && distance < DOUBLE_TAP_PX;
    lastTap = event;
  }

  /** @param {MouseEvent} event */
  function onClick(event) {
    if (!(event.target instanceof Element)) return;
    // A click made by a key or by a script has a `detail` of 0.
    const isRepeat = event.detail > 1 || (event.detail === 1 && isSecondTap);
    const isUnavailable = event.target.closest('[aria-disabled="true"]');
    if (isUnavailable || (isRepeat && event.target.closest(GUARDED))) {
      event.preventDefault();
      event.stopImmediatePropagation();
    }
  }

  /** @param {KeyboardEvent} event */
  function onKeyDown(event) {
    const { target, repeat, key } = event;
    if (repeat && key === "Enter" && target instanceof Element && target.closest(GUARDED)) {
      event.preventDefault();
    }
  }

  addEventListener("pointerdown", onPointerDown, { capture: true });
  addEventListener("click", onClick, { capture: true });
  addEventListener("keydown", onKeyDown, { capture: true });
}

/** The second half of a double tap hits whatever has come under the finger. */

const MILLISECONDS = 350;
const PIXELS = 24;

/**
 * @param {MouseEvent | null} first
 * @param {MouseEvent} second
 */
export function isDoubleTap(first, second) {
  if (!first || !byPointer(first) || !byPointer(second)) return false;
  const apart = Math.hypot(second.clientX - first.clientX, second.clientY - first.clientY);
  return second.timeStamp - first.timeStamp <= MILLISECONDS && apart < PIXELS;
}

/**
 * Within `element`, a double tap only counts twice if both halves are on one control.
 * @param {HTMLElement} element
 * @param {AbortSignal} signal
 */
export function ignoreStrayTaps(element, signal) {
  /** @type {{ tap: MouseEvent | null, control?: Element | null }} */
  let last = { tap: null };
  /** @param {MouseEvent} tap */
  const screen = (tap) => {
    const control = /** @type {Element} */ (tap.target).closest("button, label, dialog");
    if (isDoubleTap(last.tap, tap) && control !== last.control) {
      tap.preventDefault();
      tap.stopPropagation();
    } else last = { tap, control };
  };
  element.addEventListener("click", screen, { capture: true, signal });
}

/** @param {MouseEvent} event */
function byPointer(event) {
  return event.detail > 0 || event.type === "pointerup";
}

/** The second half of a double tap hits whatever has come under the finger. */

const MILLISECONDS = 350;
const PIXELS = 24;

let byMouse = false;
// Asked of the press, since not every browser's click says what made it.
addEventListener("pointerdown", (press) => (byMouse = press.pointerType === "mouse"), { capture: true });

/**
 * @param {MouseEvent | null} first
 * @param {MouseEvent} second  the one that is happening now
 */
export function isDoubleTap(first, second) {
  if (!first || !byPointer(first) || !byPointer(second)) return false;
  if (byMouse && second.detail < 2) return false; // a mouse counts its own clicks
  const apart = Math.hypot(second.clientX - first.clientX, second.clientY - first.clientY);
  return second.timeStamp - first.timeStamp <= MILLISECONDS && apart < PIXELS;
}

/** On this page, a double tap only counts twice if both halves are on one control. */
export function ignoreStrayTaps() {
  /** @type {{ tap: MouseEvent | null, control?: Element | null, key?: string | null, dialog?: Element | null }} */
  let last = { tap: null };
  /** @param {MouseEvent} tap */
  const screen = (tap) => {
    const control = /** @type {Element} */ (tap.target).closest("button, label, dialog");
    const [key, dialog] = [control?.getAttribute("data-key"), control?.closest("dialog")];
    // A button that was drawn anew is the same one. Its namesake in a dialog that asks "sure?" is not.
    const same = control === last.control || (key && key === last.key && dialog === last.dialog);
    if (isDoubleTap(last.tap, tap) && !same) {
      tap.preventDefault();
      tap.stopPropagation();
    } else last = { tap, control, key, dialog };
  };
  document.documentElement.addEventListener("click", screen, { capture: true });
}

/** @param {MouseEvent} event */
function byPointer(event) {
  return event.detail > 0 || event.type === "pointerup";
}

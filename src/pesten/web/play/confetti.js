/** The shower of suits and stars at the end of a match. */

import { SUITS } from "../cards/names.js";
import { h, symbol } from "../dom.js";

const PIECES = 36;

/** Without motion they lie still, scattered round the winner. */
export function confetti() {
  const pieces = Array.from({ length: PIECES }, (_, index) => {
    // Steps of the golden ratio spread the pieces evenly, and the same way at each drawing.
    const spread = (/** @type {number} */ step) => ((index * step) % 1).toFixed(3);
    const props = {
      "--across": spread(0.618),
      "--down": (index / PIECES).toFixed(3),
      "--turn": spread(0.377),
    };
    return h("span", props, symbol(index % 3 ? `suit-${SUITS[index % 4]}` : "star"));
  });
  return h("div", { class: "confetti", "aria-hidden": true }, pieces);
}

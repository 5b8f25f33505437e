/** Cards in a sentence from the table, in this device's letters and colours. */

import { h, symbol } from "../dom.js";
import { cardName, DUTCH_LETTERS, letter } from "./names.js";

/** @type {Record<string, string>} */
const SIGNS = { "♥": "H", "♠": "S", "♦": "D", "♣": "C" };
const LABEL = /([♥♠♦♣](?:10|[2-9BVHJQKA]))(?![\p{L}\d])/u;

/** @param {string} line */
export function withCards(line) {
  return line.split(LABEL).map((part, index) => {
    if (index % 2 === 0) return part;
    const [suit, written] = [SIGNS[part[0]], part.slice(1)];
    const rank = Object.keys(DUTCH_LETTERS).find((each) => DUTCH_LETTERS[each] === written) ?? written;
    const props = { class: "chip", "data-suit": suit, role: "img", "aria-label": cardName(rank + suit) };
    return h("span", props, symbol(`suit-${suit}`), letter(rank));
  });
}

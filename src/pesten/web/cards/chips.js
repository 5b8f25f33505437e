/** Cards in a sentence from the table, in this device's letters and colours. */

import { h, symbol } from "../dom.js";
import { cardName, DUTCH_LETTERS, letter, RANKS } from "./names.js";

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

/** @type {{ labels: Record<string, string>, names: RegExp } | undefined} Another language means another page. */
let spelled;

/**
 * For a line that names its cards in full.
 * @param {string} line
 */
export function labelled(line) {
  if (!spelled) {
    const labels = Object.fromEntries(
      Object.entries(SIGNS).flatMap(([sign, suit]) =>
        RANKS.map((rank) => [cardName(rank + suit), sign + rank]),
      ),
    );
    spelled = { labels, names: new RegExp(`\\b(${Object.keys(labels).join("|")})\\b`, "g") };
  }
  const { labels, names } = spelled;
  return line.replace(names, (name) => labels[name]);
}

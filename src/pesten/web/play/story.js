/** The round's story as the table tells it, with its cards in this device's letters and colours. */

import { cardName, DUTCH_LETTERS, letter } from "../cards/names.js";
import { openDialog } from "../controls.js";
import { h, symbol } from "../dom.js";
import { t } from "../words.js";

/** @import { Visit } from "../table/visit.js" */

/** @type {Record<string, string>} */
const SIGNS = { "♥": "H", "♠": "S", "♦": "D", "♣": "C" };
const LABEL = /([♥♠♦♣](?:10|[2-9BVHJQKA]))(?![\p{L}\d])/u;

/**
 * Whether the line only calls out the name of a rule.
 * @param {Visit} visit
 * @param {string} line
 */
export function isRhyme(visit, line) {
  const rules = visit.rules?.sheet?.sections.flatMap(({ lines }) => lines) ?? [];
  return rules.some(({ name }) => name && (line === name || line === `${name}!`));
}

/**
 * @param {Visit} visit
 * @param {string} line
 */
export function told(visit, line) {
  return isRhyme(visit, line) ? h("b", {}, line) : h("span", {}, withCards(line));
}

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

/**
 * The latest line comes first.
 * @param {Visit} visit
 * @param {number} most
 */
export function log(visit, most = Infinity) {
  const lines = visit.view.story
    .slice(-most)
    .map((line) => h("li", {}, told(visit, line)))
    .reverse();
  return h("ol", { class: "log", reversed: true }, lines);
}

/** @param {Visit} visit */
export function openLog(visit) {
  openDialog(t("web.menu.log"), () => log(visit));
}

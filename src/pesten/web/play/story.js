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
 * The line in parts. Each name of a rule that it ends by calling out is a part of its own, and a rhyme.
 * @param {Visit} visit
 * @param {string} line
 * @returns {HTMLElement[]}
 */
export function told(visit, line) {
  const rules = visit.rules?.sheet?.sections.flatMap(({ lines }) => lines) ?? [];
  const calls = rules.flatMap(({ name }) => (name ? [`${name}!`, name] : []));
  const rhyme = calls.find((call) => ` ${line}`.endsWith(` ${call}`));
  if (!rhyme) return line ? [h("span", {}, withCards(line), " ")] : [];
  return [...told(visit, line.slice(0, -rhyme.length).trim()), h("b", { class: "rhyme" }, rhyme, " ")];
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

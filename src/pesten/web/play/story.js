/** The round's story as the table tells it. */

import { labelled, withCards } from "../cards/chips.js";
import { button, openDialog } from "../controls.js";
import { h } from "../dom.js";
import { t } from "../words.js";

/** @import { TablePage } from "../table/table-page.js" */
/** @typedef {Pick<TablePage, "view" | "rules"> & Partial<Pick<TablePage, "fetchEarlierStory" | "seats">>} Teller */

/**
 * The line in parts. Each name of a rule that it ends by calling out is a part of its own, and a rhyme.
 * @param {Teller} page
 * @param {string} line
 * @returns {HTMLElement[]}
 */
export function told(page, line) {
  const rules = page.rules?.sheet?.sections.flatMap(({ lines }) => lines) ?? [];
  const calls = rules.flatMap(({ name }) => (name ? [`${name}!`, name] : []));
  const rhyme = calls.find((call) => ` ${line}`.endsWith(` ${call}`));
  // The table spells cards out for a seat without a clock, and a device that is passed round has only those.
  const written = page.seats?.passing ? labelled(line) : line;
  if (!rhyme) return line ? [h("span", {}, withCards(written), " ")] : [];
  return [...told(page, line.slice(0, -rhyme.length).trim()), h("b", { class: "rhyme" }, rhyme, " ")];
}

/**
 * The latest line comes first.
 * @param {Teller} page
 * @param {number} most
 */
export function log(page, most = Infinity) {
  const lines = page.view.story
    .slice(-most)
    .map((line) => h("li", {}, told(page, line)))
    .reverse();
  return h("ol", { class: "log", reversed: true }, lines);
}

/** @param {Teller} page */
export function openLog(page) {
  openDialog(t("web.menu.log"), () => [
    log(page),
    page.view.earlier > 0 && button(t("web.menu.earlier"), () => page.fetchEarlierStory?.()),
  ]);
}

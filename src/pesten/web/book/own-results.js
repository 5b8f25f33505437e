/** How this device has done against each level of bot, and the way to a record file. */

import { button, fileInput, openDialog } from "../controls.js";
import { h } from "../dom.js";
import { lookBackOnFile } from "../on-request.js";
import { LEVELS, ownResults } from "../results.js";
import { loadWords, t } from "../words.js";

export async function openResults() {
  await loadWords("book");
  const file = fileInput(t("book.own.open"), lookBackOnFile);
  openDialog(t("web.home.results"), [
    h("h3", {}, t("book.own.title")),
    h("ul", { class: "people own-results" }, LEVELS.map(row)),
    h("p", { class: "soft" }, t("book.own.what")),
    button(t("book.own.open"), (tap) => tap.detail < 2 && file.click(), { icon: "replay" }),
    file,
  ]);
}

/** @param {string} level */
function row(level) {
  const { rounds = 0, won = 0, even = 0 } = ownResults()[level] ?? {};
  const percent = (/** @type {number} */ part) => Math.round((100 * part) / rounds);
  const text = rounds ? t("book.own.won", { won, count: rounds, even: percent(even) }) : t("book.own.none");
  return h(
    "li",
    {},
    h("span", { class: "who" }, h("b", {}, t(`web.bot.${level}`)), h("span", { class: "soft" }, text)),
    rounds > 0 && h("b", { class: "share" }, `${percent(won)}%`),
  );
}

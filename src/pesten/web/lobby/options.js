/** The table's own settings. The host changes them, and the others can read them. */

import { OFFLINE } from "../addresses.js";
import { choice, confirmFirst, toggle } from "../controls.js";
import { h } from "../dom.js";
import { botLevel } from "../settings.js";
import { isHost } from "../table/view.js";
import { lang, t } from "../words.js";

/** @import { TablePage } from "../table/table-page.js" */

/** @type {Record<"rounds" | "grace" | "turn_seconds" | "pace" | "race", (number | null)[]>} */
const CHOICES = {
  rounds: [null, 1, 2, 3, 5, 7, 10],
  grace: [2, 3, 5, 10, 20, null],
  turn_seconds: [null, 15, 30, 60, 120],
  pace: [0, 0.6, 1.2, 2.5, 4],
  race: [1, 1.5, 2, 2.5],
};

/** @param {TablePage} page */
export function tableOptions(page) {
  const { settings } = page.view.table;
  const host = isHost(page.view);
  const rows = Object.entries(CHOICES).map(([name, usual]) => {
    if (name === "grace" && OFFLINE && page.seats.passing) return null; // nobody here has a clock
    if (settings.slow && (name === "grace" || name === "turn_seconds")) return null;
    if (name === "race" && !page.rules?.throwing && !page.rules?.cheating) return null;
    const chosen = settings[/** @type {keyof typeof CHOICES} */ (name)] ?? null;
    const label = t(`web.options.${name}`);
    if (!host) return h("p", { class: "setting" }, label, h("b", {}, wording(name, chosen)));
    /** @type {[number | null, string][]} */
    const choices = [...new Set([...usual, chosen])].map((value) => [value, wording(name, value)]);
    return choice(label, choices, chosen, (value) =>
      name === "rounds" ? setRounds(page, value) : page.send({ type: "configure", [name]: value }),
    );
  });
  const lock = (/** @type {boolean} */ locked) => page.send({ type: "configure", locked });
  const slow = (/** @type {boolean} */ slow) => page.send({ type: "configure", slow });
  return [
    h("div", { class: "heading" }, h("h2", {}, t("web.options.title"))),
    h(
      "div",
      {},
      rows,
      host &&
        !OFFLINE &&
        toggle(t("web.options.slow"), Boolean(settings.slow), slow, t("web.options.slow-hint")),
      !host &&
        settings.slow &&
        h(
          "p",
          { class: "setting" },
          h("span", {}, t("web.options.slow"), h("small", { class: "soft" }, t("web.options.slow-hint"))),
        ),
      host && botLevel(),
      host &&
        toggle(t("web.options.hints"), Boolean(settings.hints), (hints) =>
          page.send({ type: "configure", hints }),
        ),
      host &&
        !OFFLINE &&
        toggle(t("web.options.locked"), Boolean(settings.locked), lock, t("web.options.locked-hint")),
    ),
  ];
}

/**
 * @param {TablePage} page
 * @param {number | null} rounds
 */
function setRounds(page, rounds) {
  const { stage, standings } = page.view.table;
  const count = standings?.rounds ?? 0;
  const set = () => page.send({ type: "configure", rounds });
  if (rounds === null || rounds > count || (stage !== "between" && stage !== "playing")) set();
  else confirmFirst(t("web.stop.question"), t(`web.stop.${stage}`, { count }), t("web.stop.title"), set);
}

/**
 * @param {string} name
 * @param {number | null} count
 */
function wording(name, count) {
  if (!count) return t(`web.options.none.${name}`);
  return name === "rounds"
    ? String(count)
    : t("web.options.seconds", { count, number: count.toLocaleString(lang()) });
}

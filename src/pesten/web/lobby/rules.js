/** Reading the table's rules, and choosing others. */

import { ask } from "../api.js";
import { button, closeDialog, closing, openDialog, openLayer, refreshDialog } from "../controls.js";
import { h } from "../dom.js";
import { KNOCK } from "../rule-sheet.js";
import { savedRules } from "../saved-rules.js";
import { me } from "../table/view.js";
import { toast } from "../toast.js";
import { t } from "../words.js";

/** @import { Preset } from "../protocol.js" */
/** @import { TablePage } from "../table/table-page.js" */

/**
 * The special cards, the knock, and what else differs from the standard game.
 * @param {TablePage} page
 */
export function rulesInShort(page) {
  const sections = page.rules?.sheet?.sections ?? [];
  const cards = sections.slice(0, -1).flatMap(({ lines }) => lines.filter((line) => line.cards));
  const knocking = page.rules?.knocking ?? [];
  const knock = { text: knocking.join(" "), cards: t("web.play.knock"), badge: KNOCK };
  const changes = sections.slice(-1).map(({ heading, lines }) => ({
    heading,
    lines: lines.filter((line) => !line.examples?.length && !knocking.includes(line.text)),
  }));
  const usual = {
    heading: page.rules?.name || t("web.rules.title"),
    lines: knocking.length ? [...cards, knock] : cards,
  };
  const sheet = {
    sections: [usual, ...(page.rules?.standard ? [] : changes)].filter(({ lines }) => lines.length),
  };
  return [
    h("div", { class: "heading" }, h("h2", {}, t("web.rules.how")), changeButton(page, "quiet")),
    h("rule-sheet", { sheet }),
    button(t("web.rules.all"), () => openRules(page), { icon: "help" }),
  ];
}

/** @param {TablePage} page */
export function openRules(page) {
  openDialog(
    t(page.view.table.proposal ? "web.rules.in-force" : "web.rules.short"),
    () => [
      changeButton(page),
      wholeSheet(page.rules),
      me(page.view)?.agreed === false &&
        !page.view.table.proposal &&
        button(
          t("web.rules.agree"),
          closing(() => page.agree()),
          { look: "go large", icon: "check" },
        ),
    ],
    "wide",
  );
}

/** @param {TablePage} page */
export function changeButton(page, look = "") {
  const { stage, proposal } = page.view.table;
  if (!me(page.view) || proposal || (stage !== "lobby" && stage !== "between")) return null;
  return button(t("web.rules.change"), () => chooseRules(page), { look, icon: "edit" });
}

/** @param {TablePage} page */
function chooseRules(page) {
  /** @type {Preset[]} */
  let presets = [];
  /** @type {(name: string, about: string, rules: { preset: string } | { text: string }) => HTMLElement} */
  const option = (name, about, rules) => {
    const onclick = async () => (await page.send({ type: "setrules", ...rules })) && closeDialog();
    return h(
      "button",
      { class: "button option", "data-key": name, onclick },
      name,
      h("span", { class: "soft" }, about),
    );
  };
  openDialog(t("web.rules.title"), () => [
    page.view.table.members.filter(({ bot, left }) => !bot && !left).length > 1 &&
      h("p", { class: "soft" }, t("web.rules.asks-all")),
    button(t("web.rules.edit"), () => edit(page).catch(() => toast(t("web.unreachable"))), {
      look: "go large",
      icon: "edit",
    }),
    savedRules().map(({ name, text }) => option(name, t("web.rules.saved"), { text })),
    presets.map(({ id, name, about }) => option(name, about, { preset: id })),
  ]);
  ask("/api/rules/presets").then((found) => {
    presets = found;
    refreshDialog();
  }, toast);
}

/** @param {TablePage} page */
async function edit(page) {
  await import("../editor/rule-editor.js");
  closeDialog();
  const editor = h("rule-editor", { action: t("web.rules.propose"), text: page.view.rules });
  const dialog = openLayer(t("web.rules.title"), "whole", editor);
  editor.addEventListener("propose", async (event) => {
    if (await page.send({ type: "setrules", text: /** @type {CustomEvent} */ (event).detail }))
      dialog.close();
  });
  editor.addEventListener("close", () => dialog.close());
}

/**
 * How to play and win, and then what a card does, which is what people look up in the middle of a round.
 * @param {TablePage["rules"]} rules
 */
export function wholeSheet(rules) {
  const sections = rules?.sheet?.sections ?? [];
  const special = sections.find(({ lines }) => lines.some((line) => line.cards));
  return h("rule-sheet", {
    sheet: { sections: [...new Set([rules?.basics, special, ...sections])].filter(Boolean) },
  });
}

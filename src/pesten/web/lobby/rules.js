/** Reading the table's rules, and choosing others. */

import { ask } from "../api.js";
import { button, closeDialog, closing, openDialog, refreshDialog } from "../controls.js";
import { h } from "../dom.js";
import { savedRules } from "../editor/shelf.js";
import { KNOCK } from "../rule-sheet.js";
import { isHost, me } from "../table/view.js";
import { toast } from "../toast.js";
import { t } from "../words.js";

/** @import { Preset } from "../protocol.js" */
/** @import { Visit } from "../table/visit.js" */

/**
 * The special cards, the knock, and what else differs from the standard game.
 * @param {Visit} visit
 */
export function rulesInShort(visit) {
  const sections = visit.rules?.sheet?.sections ?? [];
  const cards = sections.slice(0, -1).flatMap(({ lines }) => lines.filter((line) => line.cards));
  const knocking = visit.rules?.knocking ?? [];
  const knock = { text: knocking.join(" "), cards: t("web.play.knock"), badge: KNOCK };
  const changes = sections.slice(-1).map(({ heading, lines }) => ({
    heading,
    lines: lines.filter((line) => !line.examples?.length && !knocking.includes(line.text)),
  }));
  const usual = {
    heading: visit.rules?.name || t("web.rules.title"),
    lines: knocking.length ? [...cards, knock] : cards,
  };
  const sheet = {
    sections: [usual, ...(visit.rules?.standard ? [] : changes)].filter(({ lines }) => lines.length),
  };
  return [
    h("div", { class: "heading" }, h("h2", {}, t("web.rules.how")), changeButton(visit, "quiet")),
    h("rule-sheet", { sheet }),
    button(t("web.rules.all"), () => openRules(visit), { icon: "help" }),
  ];
}

/** @param {Visit} visit */
export function openRules(visit) {
  openDialog(
    t("web.rules.short"),
    () => [
      changeButton(visit),
      h("rule-sheet", { sheet: { sections: basicsFirst(visit.rules) } }),
      me(visit.view)?.agreed === false &&
        button(
          t("web.rules.agree"),
          closing(() => visit.agree()),
          { look: "go large", icon: "check" },
        ),
    ],
    "wide",
  );
}

/** @param {Visit} visit */
export function changeButton(visit, look = "") {
  const { stage } = visit.view.table;
  if (!isHost(visit.view) || (stage !== "lobby" && stage !== "between")) return null;
  return button(t("web.rules.change"), () => chooseRules(visit), { look, icon: "edit" });
}

/** @param {Visit} visit */
function chooseRules(visit) {
  /** @type {Preset[]} */
  let presets = [];
  /** @type {(name: string, about: string, rules: { preset: string } | { text: string }) => HTMLElement} */
  const option = (name, about, rules) => {
    const onclick = async () => (await visit.send({ type: "setrules", ...rules })) && closeDialog();
    return h(
      "button",
      { class: "button option", "data-key": name, onclick },
      name,
      h("span", { class: "soft" }, about),
    );
  };
  openDialog(t("web.rules.title"), () => [
    button(t("web.rules.edit"), () => edit(visit).catch(() => toast(t("web.unreachable"))), {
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

/** @param {Visit} visit */
async function edit(visit) {
  await import("../editor/rule-editor.js");
  closeDialog();
  const editor = h("rule-editor", { action: t("web.rules.propose"), text: visit.view.rules });
  const dialog = h("dialog", { class: "whole", "aria-label": t("web.rules.title") }, editor);
  editor.addEventListener("propose", async (event) => {
    if (await visit.send({ type: "setrules", text: /** @type {CustomEvent} */ (event).detail }))
      dialog.close();
  });
  editor.addEventListener("close", () => dialog.close());
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
}

/**
 * How to play and win, and then what a card does, which is what people look up in the middle of a round.
 * @param {Visit["rules"]} rules
 */
function basicsFirst(rules) {
  const sections = rules?.sheet?.sections ?? [];
  const special = sections.find(({ lines }) => lines.some((line) => line.cards));
  return [...new Set([rules?.basics, special, ...sections])].filter(Boolean);
}

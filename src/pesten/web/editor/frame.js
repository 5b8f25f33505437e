/** What stands round the panes: the title, the tabs, the main button and the dialog. */

import { t } from "../words.js";
import { cardsPane } from "./cards-pane.js";
import { button, iconButton } from "./controls.js";
import { quickPane } from "./quick-pane.js";
import { summary } from "./remarks.js";
import { openSet } from "./set-list.js";
import { sheetPane } from "./sheet-pane.js";
import { tablePane } from "./table-pane.js";
import { v } from "./view.js";

/** @import { RuleEditor } from "./rule-editor.js" */
/** @import { Child } from "./view.js" */

const PANES = { quick: quickPane, cards: cardsPane, table: tablePane, sheet: sheetPane };
/** @typedef {keyof typeof PANES} Tab */

/** Where there is room for it, the sheet stands beside the other panes and needs no tab. */
export const WIDE = matchMedia("(min-width: 960px)");

/**
 * @param {RuleEditor} editor
 * @param {Child[]} more
 */
export function titleBar(editor, ...more) {
  return v(
    "div",
    { class: "title-bar" },
    iconButton("back", t("editor.back"), () => editor.dispatchEvent(new CustomEvent("close"))),
    v(
      "h1",
      { class: more.length && !WIDE.matches ? "title unseen" : "title", tabindex: -1 },
      t("editor.title"),
    ),
    ...more,
  );
}

/** @param {RuleEditor} editor */
export function frame(editor) {
  const { work, notice } = editor;
  const tab = WIDE.matches && editor.tab === "sheet" ? "quick" : editor.tab;
  const set = openSet(editor);
  const undo = iconButton("undo", t("editor.undo"), () => editor.undo(), {}, !editor.canUndo);
  const panel = { role: "tabpanel", id: "editor-pane", "aria-labelledby": `editor-tab-${tab}`, tabindex: -1 };
  const act = () => {
    editor.notify(null);
    notice?.action?.act();
    editor.draw("[role=tabpanel]");
  };
  return [
    titleBar(editor, set.name, undo, set.save),
    tabs(editor, tab),
    v("div", { class: `pane pane-${tab}`, key: tab, ...panel }, PANES[tab](editor)),
    v(
      "div",
      { class: "main-bar paper" },
      notice &&
        v(
          "div",
          { class: "tidings" },
          v("p", {}, notice.text),
          notice.action && button("button quiet", act, notice.action.label),
          iconButton("close", t("editor.close"), () => {
            editor.notify(null);
            editor.draw("[role=tabpanel]");
          }),
        ),
      !work.isLasting &&
        work.unsaved &&
        v("p", { class: "fleeting remark warning" }, t("editor.sets.not-lasting")),
      work.trouble
        ? v("p", { class: "trouble remark warning" }, work.trouble.message)
        : summary(work.review?.remarks ?? [], (remark) => editor.visit(remark)),
      button("main button large go", () => editor.propose(), editor.action || t("editor.propose")),
    ),
    WIDE.matches && v("section", { class: "beside", "aria-label": t("editor.tab.sheet") }, sheetPane(editor)),
    dialog(editor),
  ];
}

/**
 * @param {RuleEditor} editor
 * @param {Tab} current
 */
function tabs(editor, current) {
  const names = /** @type {Tab[]} */ (Object.keys(PANES)).filter((name) => name !== "sheet" || !WIDE.matches);
  /** @param {KeyboardEvent} event */
  const onkeydown = (event) => {
    const at = names.indexOf(current);
    const to = { ArrowLeft: at - 1, ArrowRight: (at + 1) % names.length, Home: 0, End: -1 }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    editor.showTab(names.at(to) ?? current, "[role=tab][aria-selected=true]");
  };
  const buttons = names.map((name) => {
    const chosen = name === current;
    const state = {
      "aria-selected": chosen,
      "aria-controls": chosen ? "editor-pane" : null,
      tabindex: chosen ? 0 : -1,
    };
    const props = {
      type: "button",
      role: "tab",
      id: `editor-tab-${name}`,
      onclick: () => editor.showTab(name),
    };
    return v("button", { ...props, ...state }, t(`editor.tab.${name}`));
  });
  return v("div", { class: "tabs", role: "tablist", "aria-label": t("editor.title"), onkeydown }, buttons);
}

/** @param {RuleEditor} editor */
function dialog(editor) {
  if (!editor.dialog) return null;
  const { body, foot } = editor.dialog.content();
  const close = () => editor.closeDialog();
  /** @param {Event} event */
  const onclick = (event) => void (event.target === event.currentTarget && close());
  // Escape is reported later, when the dialog may have been opened again.
  const onclose = () => void (editor.querySelector("dialog[open]") || close());
  return v(
    "dialog",
    { class: "editor-dialog paper", "aria-labelledby": "editor-dialog-title", onclose, onclick },
    v(
      "div",
      { class: "drawer-head" },
      v("h2", { id: "editor-dialog-title" }, editor.dialog.title),
      iconButton("close", t("editor.close"), close),
    ),
    v("div", { class: "drawer-body" }, body),
    foot && v("div", { class: "drawer-foot" }, foot),
  );
}

/** Which rule set is open, and the list of all that this device has. */

import { forget } from "../device.js";
import { allRules, byName, findRules, putRules } from "../saved-rules.js";
import { t } from "../words.js";
import { button, iconButton } from "./controls.js";
import { keptWork, writeWork } from "./kept-work.js";
import { fileButton, open, openSaved } from "./opening.js";
import { icon } from "./pictures.js";
import { duplicate, rename, restore, save, saveCopy } from "./saving.js";
import { v } from "./view.js";

/** @import { SavedSet } from "../saved-rules.js" */
/** @import { Kept } from "./kept-work.js" */
/** @import { RuleEditor } from "./rule-editor.js" */

/**
 * For the title bar, so that they are within reach from every tab.
 * @param {RuleEditor} editor
 */
export function openSet(editor) {
  const { name, state } = editor.work;
  const words = [v("b", {}, name), icon("down"), " ", v("small", {}, t(`editor.sets.state.${state}`))];
  const props = { type: "button", class: `open-set ${state}`, "aria-haspopup": "dialog" };
  return {
    name: v("button", { ...props, onclick: () => showAll(editor) }, words),
    save: button(
      `save button ${editor.work.unsaved ? "light" : ""}`,
      () => save(editor),
      t("editor.sets.save"),
    ),
  };
}

/**
 * What was deleted since the editor opened keeps its place, so that nothing slides under a finger.
 * @param {RuleEditor} editor
 */
export function setList(editor) {
  return list(
    "yours",
    rows(editor, (deleted) => !deleted || deleted >= editor.openedAt),
  );
}

/** @param {RuleEditor} editor */
function showAll(editor) {
  editor.openDialog(t("editor.sets.title"), () => ({
    body: [
      v(
        "div",
        { class: "actions even" },
        button("button", () => saveCopy(editor), icon("copy"), t("editor.sets.copy")),
        fileButton(editor),
      ),
      setList(editor) || v("p", { class: "soft" }, t("editor.sets.none")),
      list(
        "earlier",
        rows(editor, (deleted) => deleted > 0 && deleted < editor.openedAt),
      ),
    ],
  }));
}

/**
 * @param {"yours" | "earlier"} heading
 * @param {import("./view.js").Described[]} entries
 */
function list(heading, entries) {
  return (
    entries.length > 0 &&
    v("div", { class: "entries", key: heading }, v("h2", {}, t(`editor.sets.${heading}`)), entries)
  );
}

/**
 * @param {RuleEditor} editor
 * @param {(deleted: number) => boolean} wanted
 */
function rows(editor, wanted) {
  const unsaved = keptWork().filter((one) => one.unsaved && one.key !== editor.work.key);
  return [
    ...allRules().flatMap((set) => (wanted(set.deleted ?? 0) ? savedRow(editor, set) : [])),
    ...unsaved.sort(byName).flatMap((kept) => (wanted(kept.deleted ?? 0) ? unsavedRow(editor, kept) : [])),
  ];
}

/**
 * @param {RuleEditor} editor
 * @param {SavedSet} set
 */
function savedRow(editor, set) {
  const { id, name } = set;
  if (set.deleted) return deletedRow(editor, id, name, () => restore(editor, set));
  const remove = () => {
    const deleted = putRules({ ...(findRules(id) ?? set), deleted: Date.now() });
    editor.deleted(name, () => restore(editor, deleted), id);
  };
  const entry = { type: "button", class: "entry", "aria-current": id === editor.work.id };
  return v(
    "div",
    { class: "saved", key: id },
    v("button", { ...entry, onclick: () => void openSaved(editor, set) }, v("b", { class: "words" }, name)),
    iconButton("edit", t("editor.sets.rename-this", set), () => rename(editor, set)),
    iconButton("copy", t("editor.sets.duplicate-this", set), () => duplicate(editor, set)),
    iconButton("bin", t("editor.sets.delete", set), remove),
  );
}

/**
 * Left in another tab, at another table, or when other rules were opened.
 * @param {RuleEditor} editor
 * @param {Kept} kept
 */
function unsavedRow(editor, kept) {
  const name = kept.name || t("editor.own-rules");
  const back = () => writeWork({ ...kept, deleted: undefined });
  if (kept.deleted) return deletedRow(editor, kept.key, name, back);
  const resume = () => {
    open(editor, kept, t("editor.sets.opened", { name }));
    forget(kept.key);
    editor.draw("[role=tabpanel]");
  };
  const remove = () => {
    writeWork({ ...kept, deleted: Date.now() });
    editor.deleted(name, back, kept.key);
  };
  const words = v(
    "span",
    { class: "words" },
    v("b", {}, name),
    " ",
    v("small", {}, t("editor.sets.unsaved")),
  );
  return v(
    "div",
    { class: "saved", key: kept.key },
    button("entry", resume, words),
    iconButton("bin", t("editor.sets.discard", { name }), remove),
  );
}

/**
 * @param {RuleEditor} editor
 * @param {string} key
 * @param {string} name
 * @param {() => void} back
 */
function deletedRow(editor, key, name, back) {
  const act = () => {
    back();
    editor.announce(t("editor.sets.restored", { name }));
  };
  const text = v("p", { class: "soft" }, t("editor.sets.deleted", { name }));
  return v(
    "div",
    { class: "saved deleted", key, "data-deleted": key },
    button("restore button", act, t("editor.sets.keep")),
    text,
  );
}

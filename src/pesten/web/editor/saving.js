/** All that changes a saved rule set: save, save as a copy, rename, duplicate and delete. */

import { ask, Failure } from "../api.js";
import { isLasting } from "../device.js";
import { findRules, freeName, putRules, rulesNamed } from "../saved-rules.js";
import { randomText } from "../table/secrets.js";
import { sentence, t } from "../words.js";
import { openRules } from "./api.js";
import { button } from "./controls.js";
import { v } from "./view.js";

/** @import { Checked, Draft } from "../protocol.d.ts" */
/** @import { SavedSet } from "../saved-rules.js" */
/** @import { RuleEditor } from "./rule-editor.js" */

let busy = false;

/**
 * A set from the first release may have another name in its text than in the list.
 * @param {SavedSet} set
 * @param {Draft} draft  of its text
 */
export function versionOf({ id, revision, name }, draft) {
  return { draft: { ...draft, name: newName(draft, name) ?? draft.name }, id, revision, edited: false };
}

/** @param {RuleEditor} editor */
export function save(editor) {
  return attempt(editor, async () => {
    const { work } = editor;
    if (work.state === "saved") return tell(editor, t("editor.sets.saved", work));
    if (!(await isReady(editor))) return;
    const { saved, ownName, draft } = work;
    if (saved && saved.revision !== work.revision) return askWhich(editor, saved, "elsewhere");
    const keepsName = saved && (!ownName || !newName(draft, saved.name));
    const name = keepsName ? saved.name : ownName || free(editor, t("editor.own-rules"));
    const namesake = rulesNamed(name);
    if (namesake && namesake.id !== work.id) askWhich(editor, namesake, "same-name");
    else await store(editor, work.id, name);
  });
}

/** @param {RuleEditor} editor */
export async function saveCopy(editor) {
  editor.closeDialog();
  if (!(await isReady(editor))) return;
  askName(editor, "copy", free(editor, editor.work.name), (name) => store(editor, randomText(), name));
}

/**
 * Whether the draft takes the place of another set, or comes beside it.
 * @param {RuleEditor} editor
 * @param {SavedSet} other
 * @param {"same-name" | "elsewhere"} why
 */
export function askWhich(editor, other, why) {
  const second = free(editor, editor.work.name);
  const replace = async () => {
    const old = findRules(other.id);
    await store(editor, other.id, other.name);
    if (old) putRules({ ...old, id: randomText(), deleted: Date.now() });
    editor.draw();
  };
  /** @type {(look: string, act: () => Promise<void>, word: string) => import("./view.js").Described} */
  const choice = (look, act, word) => button(look, () => attempt(editor, act), t(`editor.sets.${word}`));
  editor.openDialog(t(`editor.sets.${why}`, other), () => ({
    body: v("p", {}, t("editor.sets.which", { name: other.name, second })),
    foot: v(
      "div",
      { class: "actions even" },
      choice("replace button", replace, "replace"),
      choice("button go", () => store(editor, randomText(), free(editor, second)), "both"),
    ),
  }));
}

/**
 * Only its name changes, also if it is open with unsaved changes.
 * @param {RuleEditor} editor
 * @param {SavedSet} set
 */
export function rename(editor, { id, name: old }) {
  /** @param {string} wanted */
  const act = async (wanted) => {
    const { work } = editor;
    const before = findRules(id);
    if (!before) throw new Failure(t("editor.sets.deleted", { name: old }), 404);
    const set = putRules({ ...(await named(before.text, wanted)), id, revision: before.revision + 1 });
    if (work.id === id && work.revision === before.revision) work.belongTo(set, { "": set.name });
    tell(editor, t("editor.sets.renamed", { old, name: set.name }));
  };
  askName(editor, "rename", old, act, id);
}

/**
 * @param {RuleEditor} editor
 * @param {SavedSet} set
 */
export function duplicate(editor, { name, text }) {
  askName(editor, "duplicate", free(editor, name), async (wanted) => {
    const set = putRules({ ...(await named(text, wanted)), id: randomText(), revision: 0 });
    tell(editor, t("editor.sets.saved", set));
  });
}

/**
 * @param {RuleEditor} editor
 * @param {SavedSet} set
 */
export function restore(editor, { deleted, ...set }) {
  if (!findRules(set.id)) putRules({ ...set, name: free(editor, set.name) });
}

/**
 * @param {RuleEditor} editor
 * @param {string} name
 */
function free(editor, name) {
  return freeName(name, editor.form.longest_name);
}

/**
 * Nothing if the draft has this name in some language.
 * @param {Draft} draft
 * @param {string} name
 */
function newName(draft, name) {
  return Object.values(draft.name ?? {}).includes(name) ? undefined : { "": name };
}

/**
 * The rules as a file with this name in it.
 * @param {Draft | string} rules  a draft, or the text of a file
 * @param {string} name
 */
async function named(rules, name) {
  const { draft, problem } =
    typeof rules === "string" ? await openRules({ text: rules }) : { draft: rules, problem: null };
  if (!draft) throw new Failure(problem?.text ?? "", 400);
  /** @type {Checked} */
  const { review } = await ask("/api/rules/check", { draft: { ...draft, name: { "": name } } });
  if (!review.text) throw new Failure(review.remarks.find((one) => one.problem)?.text ?? "", 400);
  return { name: review.name, text: review.text };
}

/**
 * @param {RuleEditor} editor
 * @param {string} id
 * @param {string} name
 */
async function store(editor, id, name) {
  const { work } = editor;
  await work.check();
  const { id: open, draft, review, trouble } = work;
  if (!review?.text || !work.isChecked) throw trouble ?? new Failure(t("editor.status.problem"), 400);
  const [renamed, step] = [newName(draft, name), work.past.at(-1)];
  const file = renamed ? await named(draft, name) : { name, text: review.text };
  const set = putRules({ ...file, id, revision: (findRules(id)?.revision ?? -1) + 1 });
  if (work.id === open) work.belongTo(set, renamed && { "": set.name }, work.past.at(-1) === step);
  tell(editor, t("editor.sets.saved", set));
}

/** @param {RuleEditor} editor */
async function isReady(editor) {
  await editor.work.check();
  if (editor.work.isChecked && editor.work.review?.text) return true;
  await editor.finishedText();
  editor.notify(t(`editor.sets.${editor.work.trouble ? "not-saved" : "mend-first"}`));
  return false;
}

/**
 * @param {RuleEditor} editor
 * @param {string} text
 */
function tell(editor, text) {
  editor.closeDialog();
  editor.notify(isLasting("rules") ? text : t("editor.sets.not-lasting"));
}

/**
 * One at a time, so that a double tap saves once.
 * @param {RuleEditor} editor
 * @param {() => Promise<unknown>} act
 * @param {(why: string) => void} [refuse]
 */
async function attempt(editor, act, refuse) {
  if (busy) return;
  busy = true;
  try {
    await act();
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    const why = error.status ? sentence(error.message) : t("editor.sets.not-saved");
    if (refuse) return refuse(why);
    editor.closeDialog();
    editor.notify(why);
  } finally {
    busy = false;
  }
}

/**
 * @param {RuleEditor} editor
 * @param {"copy" | "rename" | "duplicate"} purpose
 * @param {string} name
 * @param {(name: string) => Promise<void>} act
 * @param {string} [id]  of the set that may keep its name
 */
function askName(editor, purpose, name, act, id) {
  let refusal = "";
  /** @param {string} why */
  const refuse = (why) => {
    refusal = why;
    editor.draw("dialog input");
  };
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    const wanted = name.trim();
    const namesake = rulesNamed(wanted);
    if (!wanted) refuse(t("editor.sets.no-name"));
    else if (namesake && namesake.id !== id) refuse(t("editor.sets.same-name", namesake));
    else attempt(editor, () => act(wanted), refuse);
  };
  /** @param {{ target: HTMLInputElement }} event */
  const oninput = ({ target }) => {
    name = target.value;
  };
  const field = { class: "field", maxlength: editor.form.longest_name, autocomplete: "off", oninput };
  editor.openDialog(t(`editor.sets.${purpose}`), () => ({
    body: v(
      "form",
      { class: "naming", onsubmit },
      v("label", {}, t("editor.sets.name"), v("input", { ...field, value: name })),
      refusal && v("p", { class: "remark problem", role: "alert" }, refusal),
      v("button", { class: "button go" }, t(`editor.sets.${purpose}`)),
    ),
  }));
  editor.draw("dialog input");
  editor.querySelector("dialog")?.querySelector("input")?.select();
}

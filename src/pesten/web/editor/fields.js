/** The control for a field that the server has described. */

import { t } from "../words.js";
import { cardsButton, everyCard } from "./card-picker.js";
import { ownWords, pick, stepper } from "./controls.js";
import { v } from "./view.js";

/** @import { FormField } from "../protocol.d.ts" */
/** @import { RuleEditor } from "./rule-editor.js" */
/** @import { Leaf } from "./view.js" */

/**
 * @param {RuleEditor} editor
 * @param {FormField} field
 * @param {() => any} get
 * @param {(value: any) => void} put
 * @returns {Leaf[]}
 */
export function fieldControl(editor, field, get, put) {
  const { choices, label } = field;
  const chosen = choices.findIndex((choice) => choice.value === get());
  const options = [...choices.map((choice) => choice.label), ...(field.free ? [field.free_label] : [])];
  /** @param {number} at */
  const choose = (at) =>
    editor.work.edit(() => put(at < choices.length ? choices[at].value : firstFree(field)));
  return [
    choices.length > 0 && pick(label, options, chosen < 0 ? choices.length : chosen, choose),
    chosen < 0 && freeControl(editor, field, get, put),
  ].flatMap((view) => (view ? [view, " "] : []));
}

/** @param {FormField} field */
function firstFree({ free, start, least }) {
  if (free === "cards") return everyCard();
  return typeof start === "number" ? start : least;
}

/**
 * @param {RuleEditor} editor
 * @param {FormField} field
 * @param {() => any} get
 * @param {(value: any) => void} put
 */
function freeControl(editor, field, get, put) {
  const { label, unit } = field;
  if (field.free === "cards") return cardsButton(editor, label, get, put);
  if (field.free === "text")
    return wordsControl(editor, label, t("editor.field.text-hint"), field.most, get, put);
  const number = stepper(label, get(), field, (value, typingIn) =>
    editor.work.edit(() => put(value), typingIn),
  );
  return v("span", { class: "amount" }, number, unit[get() === 1 ? 0 : 1]);
}

/**
 * @param {RuleEditor} editor
 * @param {string} label
 * @param {string} hint
 * @param {number} longest
 * @param {() => Record<string, string> | null} get
 * @param {(versions: Record<string, string>) => void} put
 */
export function wordsControl(editor, label, hint, longest, get, put) {
  const field = { label, hint, longest, split: editor.isOpen(label), onsplit: () => editor.fold(label) };
  return ownWords(field, get(), (versions, typingIn) => editor.work.edit(() => put(versions), typingIn));
}

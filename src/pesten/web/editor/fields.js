/** The control for a field that the server has described. */

import { t } from "../words.js";
import { cardsButton, everyCard } from "./card-picker.js";
import { button, iconButton, ownWords, pick, stepper } from "./controls.js";
import { icon } from "./pictures.js";
import { v } from "./view.js";

/** @import { FormField } from "../protocol.d.ts" */
/** @import { RuleEditor } from "./rule-editor.js" */
/** @import { Leaf } from "./view.js" */

/**
 * @param {RuleEditor} editor
 * @param {FormField} field
 * @param {() => any} get
 * @param {(value: any) => void} put
 * @param {boolean} [unfolded]  so that choices which are seldom wanted show too
 * @returns {Leaf[]}
 */
export function fieldControl(editor, field, get, put, unfolded = true) {
  const { choices, label } = field;
  const chosen = choices.findIndex((choice) => choice.value === get());
  const options = [...choices.map((choice) => choice.label), ...(field.free ? [field.free_label] : [])];
  /** @param {number} at */
  const choose = (at) =>
    editor.work.edit(() => put(at < choices.length ? choices[at].value : firstFree(field)));
  return [
    choices.length > 0 &&
      (unfolded || !field.seldom || chosen >= 0) &&
      pick(label, options, chosen < 0 ? choices.length : chosen, choose),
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
  if (field.free === "names") return headStarts(editor, field, get(), put);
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

/**
 * @param {RuleEditor} editor
 * @param {FormField} field
 * @param {[string, number][]} entries  each a name, and how many cards fewer
 * @param {(entries: [string, number][]) => void} put
 */
function headStarts({ work, form }, field, entries, put) {
  const rows = entries.map((entry, at) => {
    /** @param {{ target: HTMLInputElement }} event */
    const oninput = ({ target }) => work.edit(() => entry.splice(0, 1, target.value), target);
    return v(
      "span",
      { class: "head-start" },
      v("input", {
        class: "field",
        "aria-label": t("editor.field.player"),
        placeholder: t("editor.field.player"),
        value: entry[0],
        oninput,
      }),
      stepper(t("editor.field.fewer"), entry[1], field, (cards, typingIn) =>
        work.edit(() => entry.splice(1, 1, cards), typingIn),
      ),
      iconButton("close", t("editor.field.remove-player"), () => work.edit(() => entries.splice(at, 1))),
    );
  });
  const add = () => work.edit(() => put([...entries, ["", 2]]));
  const room = entries.length < Math.max(...form.player_counts);
  return v(
    "span",
    { class: "head-starts" },
    rows,
    room && button("button quiet", add, icon("plus"), t("editor.field.add-player")),
  );
}

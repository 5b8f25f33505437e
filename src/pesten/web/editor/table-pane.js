/** The options of the table. */

import { t } from "../words.js";
import { iconButton, toggle } from "./controls.js";
import { fieldControl } from "./fields.js";
import { remarkView } from "./remarks.js";
import { v } from "./view.js";

/** @import { FormField } from "../protocol.d.ts" */
/** @import { RuleEditor } from "./rule-editor.js" */

/** @param {RuleEditor} editor */
export function tablePane(editor) {
  const remarks = editor.work.review?.remarks ?? [];
  /** @param {FormField} field */
  const option = (field) =>
    v(
      "div",
      { class: "table-option", key: field.name },
      field.by_players ? byPlayers(editor, field) : plain(editor, field),
      remarks.filter((one) => one.option === field.name).map((one) => remarkView(one)),
    );
  return v(
    "div",
    { class: "leaf paper" },
    editor.form.sections.map(({ heading, fields }) => v("div", {}, v("h2", {}, heading), fields.map(option))),
  );
}

/**
 * @param {string} label
 * @param {import("./view.js").Child[]} controls
 */
function row(label, ...controls) {
  return v(
    "div",
    { class: "option-row" },
    v("span", { class: "words", "aria-hidden": true }, label),
    v("span", { class: "values" }, ...controls),
  );
}

/**
 * @param {RuleEditor} editor
 * @param {FormField} field
 */
function plain(editor, field) {
  const { work } = editor;
  const get = () => work.draft.options[field.name] ?? (field.name in work.draft.options ? null : field.start);
  const put = (/** @type {unknown} */ value) => Object.assign(work.draft.options, { [field.name]: value });
  if (typeof field.start !== "boolean") return row(field.label, fieldControl(editor, field, get, put));
  const control = toggle(get(), (on) => work.edit(() => put(on)), {});
  return v("label", { class: "option-row switched" }, v("span", { class: "words" }, field.label), control);
}

/**
 * One control for all numbers of players, or one for each while they differ.
 * @param {RuleEditor} editor
 * @param {FormField} field
 */
function byPlayers(editor, field) {
  const { work, form } = editor;
  const { name, label } = field;
  work.draft.options[name] ??= [...field.start];
  /** @type {unknown[]} */
  const values = work.draft.options[name];
  const differ = new Set(values).size > 1;
  const open = editor.isOpen(name);
  const fold = iconButton(
    "people",
    t("editor.field.by-players-of", { name: label }),
    () => editor.fold(name),
    {
      "aria-expanded": open,
    },
  );
  const each = form.player_counts.map((count, at) => {
    const own = { ...field, label: t("editor.field.with-players", { name: label, count }) };
    // Larger tables that had the same value follow, so "from six players on" is one change.
    const put = (/** @type {unknown} */ value) => {
      const end = values.findIndex((one, later) => later > at && one !== values[at]);
      values.fill(value, at, end < 0 ? undefined : end);
    };
    return row(
      t("editor.field.players", { count }),
      fieldControl(editor, own, () => values[at], put),
    );
  });
  const all = fieldControl(
    editor,
    field,
    () => values[0],
    (value) => values.fill(value),
  );
  const level = () => {
    work.edit(() => values.fill(values[0]));
    editor.fold(name);
    editor.draw(`[aria-label="${CSS.escape(label)}"]`);
  };
  const same = { type: "button", class: "button quiet", onclick: level };
  return [
    row(label, differ || open ? v("small", { class: "spans" }, spans(editor, field, values)) : all, fold),
    open && v("div", { class: "by-players" }, each, v("button", same, t("editor.field.same-for-all"))),
  ];
}

/**
 * Such as "2–6 players: 1".
 * @param {RuleEditor} editor
 * @param {FormField} field
 * @param {unknown[]} values
 */
function spans({ form }, field, values) {
  const starts = [...values.keys()].filter((at) => !at || values[at] !== values[at - 1]);
  return starts.map((at, index) => {
    const [least, most] = [at, (starts[index + 1] ?? values.length) - 1].map(
      (one) => form.player_counts[one],
    );
    const players = t("editor.field.players", { count: least === most ? least : `${least}–${most}` });
    const value = field.choices.find((choice) => choice.value === values[at])?.label ?? String(values[at]);
    return v("span", {}, `${players}: `, v("b", {}, value), " ");
  });
}

/** The sentences of a card rule, and the list to add one from. */

import { t } from "../words.js";
import { addClauseButton, clauseViews } from "./conditions.js";
import { button, filledIn, iconButton } from "./controls.js";
import { fieldControl } from "./fields.js";
import { icon, marks } from "./pictures.js";
import { keyOf, v } from "./view.js";

/** @import { DraftPart, DraftRule, FormField, FormPart } from "../protocol.d.ts" */
/** @import { RuleEditor } from "./rule-editor.js" */

/**
 * @param {RuleEditor} editor
 * @param {DraftPart} part
 */
function kindOf({ form }, part) {
  return /** @type {FormPart} */ (form.parts.find((one) => one.kind === part.kind));
}

/**
 * @param {RuleEditor} editor
 * @param {DraftRule} rule
 */
function effectsOf(editor, rule) {
  return rule.parts.filter((part) => kindOf(editor, part).effect);
}

/**
 * @param {RuleEditor} editor
 * @param {DraftRule} rule
 * @param {DraftPart} part
 */
export function partView(editor, rule, part) {
  const kind = kindOf(editor, part);
  const name = kind.title;
  const own = kind.subject && part.values[kind.subject] === "self";
  const template = own ? kind.own_sentence : kind.sentence;
  /** @param {FormField} field */
  const get = (field) => (field.name in part.values ? part.values[field.name] : field.start);
  /** @param {FormField} field */
  const control = (field) => {
    const put = (/** @type {unknown} */ value) => Object.assign(part.values, { [field.name]: value });
    return fieldControl(editor, field, () => get(field), put, open);
  };
  const lesser = kind.fields.filter((field) => !template.includes(`{${field.name}}`));
  const unusual = lesser.some((field) => JSON.stringify(get(field)) !== JSON.stringify(field.start));
  const open = editor.isOpen(part, unusual);
  const remove = () => {
    editor.work.edit(() => {
      rule.parts.splice(rule.parts.indexOf(part), 1);
      if (!rule.parts.length) rule.key = ""; // which leaves it out of the file
    });
    editor.announce(t("editor.cards.removed", { name }));
    editor.draw(".add-part");
  };
  const here = `[data-part="${keyOf(part)}"]`;
  return v(
    "div",
    { class: "part", key: keyOf(part), "data-part": keyOf(part), role: "group", "aria-label": name },
    marks(kind.sign === "+" ? `+${Math.min(part.values.count, 99) || "+"}` : kind.sign),
    v(
      "div",
      { class: "sentence" },
      kind.condition && part !== rule.parts[0] && `${t("editor.cards.and")} `,
      filledIn(template, (named) => kind.fields.filter((field) => field.name === named).flatMap(control)),
    ),
    v(
      "div",
      { class: "part-tools" },
      iconButton("close", t("editor.cards.remove", { name }), remove),
      kind.condition &&
        iconButton("options", t("editor.cards.more", { name }), () => editor.fold(part), {
          "aria-expanded": open,
        }),
    ),
    clauseViews(editor, part.condition, `${here} [aria-expanded]`),
    open &&
      v(
        "div",
        { class: "lesser" },
        lesser.map((field) =>
          v(
            "div",
            { class: "sentence" },
            v("span", { "aria-hidden": true }, field.label),
            " ",
            control(field),
          ),
        ),
        v(
          "div",
          { class: "actions" },
          addClauseButton(editor, part.condition),
          kind.effect && moveButtons(editor, rule.parts, part, effectsOf(editor, rule).length),
        ),
      ),
  );
}

/**
 * @template T
 * @param {RuleEditor} editor
 * @param {T[]} list
 * @param {T} item
 * @param {number} count it moves among this many at the head of the list
 */
export function moveButtons(editor, list, item, count) {
  const at = list.indexOf(item);
  /**
   * @param {string} name
   * @param {string} label
   * @param {number} to
   */
  const mover = (name, label, to) => {
    const move = () => editor.work.edit(() => list.splice(to, 0, ...list.splice(at, 1)));
    return iconButton(name, label, move, {}, to < 0 || to >= count);
  };
  const buttons = [
    mover("up", t("editor.cards.earlier"), at - 1),
    mover("down", t("editor.cards.later"), at + 1),
  ];
  return count > 1 && v("span", { class: "movers" }, buttons);
}

/**
 * @param {RuleEditor} editor
 * @param {DraftRule} rule
 */
export function addPartButton(editor, rule) {
  const { form } = editor;
  const effects = effectsOf(editor, rule).length;
  /** @param {FormPart} kind */
  const offer = (kind) => {
    const add = () => {
      const values = Object.fromEntries(kind.fields.map((field) => [field.name, field.start]));
      const part = structuredClone({ kind: kind.kind, values, condition: kind.condition ?? [] });
      const place = (/** @type {DraftPart} */ one) =>
        kindOf(editor, one).effect ? 0 : form.parts.indexOf(kindOf(editor, one));
      editor.closeDialog();
      editor.work.edit(() => {
        rule.parts.push(part);
        rule.parts.sort((one, other) => place(one) - place(other));
      });
      const first = kind.fields.some((field) => field.free === "text")
        ? ".field"
        : ":is(select, input, button)";
      editor.draw(`[data-part="${keyOf(part)}"] ${first}:not([tabindex])`);
    };
    const words = v("span", {}, v("b", {}, kind.title), " ", v("small", {}, kind.about));
    return button("offer", add, marks(kind.sign), words);
  };
  const others = form.parts.filter(
    (kind) => !kind.effect && !rule.parts.some((one) => one.kind === kind.kind),
  );
  const body = [
    v("h3", {}, t("editor.cards.in-play")),
    effects < form.most_effects
      ? v("div", { class: "offers" }, form.parts.filter((kind) => kind.effect).map(offer))
      : v("p", {}, t("editor.cards.full", { most: form.most_effects })),
    others.length > 0 && [
      v("h3", {}, t("editor.cards.besides")),
      v("div", { class: "offers" }, others.map(offer)),
    ],
  ];
  const open = () => editor.openDialog(t("editor.cards.add-title"), () => ({ body }));
  return button("add-part button dashed", open, icon("plus"), t("editor.cards.add"));
}

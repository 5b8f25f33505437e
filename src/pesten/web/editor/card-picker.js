/** Picking cards: groups of ranks, suits and traits, and groups to leave out. Each tap counts at once. */

import { SUITS, suitName } from "../cards/names.js";
import { sentence, t } from "../words.js";
import { button } from "./controls.js";
import { icon, rankPicture, suitPicture } from "./pictures.js";
import { keyOf, v } from "./view.js";

/** @import { DraftCards, DraftGroup } from "../protocol.d.ts" */
/** @import { RuleEditor } from "./rule-editor.js" */

/** @returns {DraftGroup} */
function anyGroup() {
  return { ranks: [], suits: [], traits: [] };
}

/** @returns {DraftCards} */
export function everyCard() {
  return { groups: [anyGroup()], exceptions: [] };
}

/**
 * @param {RuleEditor} editor
 * @param {string} label
 * @param {() => DraftCards} get
 * @param {(cards: DraftCards) => void} put
 */
export function cardsButton(editor, label, get, put) {
  const phrase = editor.work.phrase(get());
  const onclick = () => pickCards(editor, label, get, put);
  const props = { type: "button", class: "pick", key: `cards ${label}`, "aria-haspopup": "dialog", onclick };
  return v("button", { ...props, "aria-label": `${label}: ${phrase}` }, v("span", {}, phrase), icon("edit"));
}

/**
 * @param {RuleEditor} editor
 * @param {string} label
 * @param {() => DraftCards} get
 * @param {(cards: DraftCards) => void} put
 */
export function pickCards(editor, label, get, put) {
  const ticked = structuredClone(get());
  // A group without ticks is one that has just been added, unless there is no other.
  const apply = () => {
    const [groups, exceptions] = [ticked.groups, ticked.exceptions].map((list) =>
      structuredClone(list.filter((group) => Object.values(group).some((values) => values.length))),
    );
    editor.work.edit(() => put({ groups: groups.length ? groups : [anyGroup()], exceptions }));
  };
  /**
   * @param {DraftGroup[]} list
   * @param {string} words
   */
  const adding = (list, words) => {
    const add = () => {
      const group = anyGroup();
      list.push(group);
      editor.draw(`[data-group="${keyOf(group)}"] button`);
    };
    return button("button", add, icon("plus"), words);
  };
  editor.openDialog(label, () => ({
    body: [
      v("p", { class: "soft" }, t("editor.picker.hint")),
      ticked.groups.map((one, at) =>
        groupView(editor, t(`editor.picker.${at ? "or" : "first"}`), one, apply),
      ),
      ticked.exceptions.map((one) => groupView(editor, t("editor.picker.except"), one, apply)),
      v(
        "div",
        { class: "actions" },
        adding(ticked.groups, t("editor.picker.add-or")),
        adding(ticked.exceptions, t("editor.picker.add-except")),
      ),
    ],
    foot: [
      v("p", { class: "outcome", role: "status" }, sentence(editor.work.phrase(get()))),
      button("button go", () => editor.closeDialog(), t("editor.done")),
    ],
  }));
}

/**
 * @param {RuleEditor} editor
 * @param {string} legend
 * @param {DraftGroup} group
 * @param {() => void} apply
 */
function groupView({ form }, legend, group, apply) {
  /**
   * @param {keyof DraftGroup} part
   * @param {{ value: any, label: string }[]} choices
   * @param {(choice: { value: any, label: string }) => import("./view.js").Child} face
   */
  const row = (part, choices, face) => {
    /** @type {any[]} */
    const values = group[part];
    const chips = choices.map((choice) => {
      const onclick = () => {
        const wanted = choices.filter((one) => values.includes(one.value) !== (one === choice));
        group[part] = wanted.map((one) => one.value);
        apply();
      };
      const state = { "aria-label": choice.label, "aria-pressed": values.includes(choice.value) };
      return v("button", { type: "button", class: "tick", ...state, onclick }, face(choice));
    });
    const label = t(`editor.picker.${part}`);
    return [
      v("p", { class: "soft", "aria-hidden": true }, label),
      v("div", { class: `chips ${part}`, role: "group", "aria-label": label }, chips),
    ];
  };
  const suits = SUITS.map((suit) => ({ value: suit, label: suitName(suit) }));
  return v(
    "fieldset",
    { key: keyOf(group), "data-group": keyOf(group) },
    v("legend", {}, legend),
    row("ranks", form.ranks, (choice) => rankPicture(choice.value)),
    row("suits", suits, (choice) => [suitPicture(choice.value), choice.label]),
    row("traits", form.traits, (choice) => choice.label),
  );
}

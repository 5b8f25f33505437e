/** Picking a card, and the rule that is about it. */

import { rankNotation } from "../cards/names.js";
import { lang, t } from "../words.js";
import { cardsButton, everyCard, pickCards } from "./card-picker.js";
import { addClauseButton, clauseViews } from "./conditions.js";
import { button, filledIn } from "./controls.js";
import { wordsControl } from "./fields.js";
import { addPartButton, moveButtons, partView } from "./parts.js";
import { fan, icon, marks, rankPicture } from "./pictures.js";
import { flag, remarkView } from "./remarks.js";
import { keyOf, v } from "./view.js";

/** @import { DraftCards, DraftRule } from "../protocol.d.ts" */
/** @import { RuleEditor } from "./rule-editor.js" */

/**
 * The one rank that a rule names, or 0.
 * @param {DraftRule} rule
 */
export function rankOf({ cards }) {
  const ranks = new Set(cards.groups.flatMap((group) => (group.ranks.length ? group.ranks : [0])));
  return ranks.size === 1 ? [...ranks][0] : 0;
}

/** @param {DraftRule} rule */
function isBlank(rule) {
  return !rule.key && !rule.parts.length && !rule.condition.length && !nameOf(rule);
}

/** @param {DraftRule} rule */
function nameOf({ name }) {
  return name?.[lang()] || Object.values(name ?? {}).find(Boolean);
}

/**
 * Begins a rule without sentences, in the place of any other that was never filled.
 * @param {RuleEditor} editor
 * @param {DraftCards} cards
 */
function begin(editor, cards) {
  const { work } = editor;
  const rule = { key: "", cards, name: null, condition: [], parts: [] };
  work.draft.rules = [...work.draft.rules.filter((one) => !isBlank(one)), rule];
  editor.rule = rule;
  work.touch();
  return rule;
}

/**
 * @param {RuleEditor} editor
 * @param {number} rank
 */
export function selectRank(editor, rank) {
  editor.rule = editor.work.draft.rules.find((rule) => rankOf(rule) === rank) ?? null;
  if (editor.rule) return editor.draw();
  const group = { ...everyCard().groups[0], ranks: [/** @type {import("../protocol.d.ts").Rank} */ (rank)] };
  begin(editor, { groups: [group], exceptions: [] });
}

/** @param {RuleEditor} editor */
export function cardsPane(editor) {
  const { work, rule } = editor;
  const rules = work.draft.rules.filter((one) => !isBlank(one));
  const rank = rule && rankOf(rule);
  const beside = rules.filter((one) => one !== rule && rank && work.noteOf(one)?.ranks.includes(rank));
  const other = () => {
    const fresh = begin(editor, everyCard());
    editor.draw(".rule button.pick");
    pickCards(editor, t("editor.cards.which"), () => fresh.cards, recarder(fresh));
  };
  return [
    v(
      "div",
      { class: "rank-tiles", role: "group", "aria-label": t("editor.cards.pick") },
      editor.form.ranks.map((choice) => rankTile(editor, choice.value, choice.label)),
    ),
    v(
      "div",
      { class: "leaf paper" },
      rule && ruleView(editor, rule),
      beside.length > 0 && ruleList(editor, "also", beside),
      ruleList(editor, "all", rules),
      button("button dashed", other, icon("plus"), t("editor.cards.new")),
    ),
  ];
}

/**
 * @param {RuleEditor} editor
 * @param {number} rank
 * @param {string} label
 */
function rankTile(editor, rank, label) {
  const { work } = editor;
  const remarks = work.draft.rules
    .filter((rule) => rankOf(rule) === rank)
    .flatMap((rule) => work.remarksOn(rule));
  const chosen = Boolean(editor.rule && rankOf(editor.rule) === rank);
  return v(
    "button",
    { type: "button", class: "rank-tile", "aria-pressed": chosen, onclick: () => selectRank(editor, rank) },
    rankPicture(rank),
    v("span", { class: "unseen" }, label),
    flag(remarks) || marks(work.review?.badges[rank] ?? ""),
  );
}

/**
 * A rule's key names its cards, so other cards need another key.
 * @param {DraftRule} rule
 */
function recarder(rule) {
  return (/** @type {DraftCards} */ cards) => Object.assign(rule, { cards, key: "" });
}

/**
 * @param {RuleEditor} editor
 * @param {DraftRule} rule
 */
function ruleView(editor, rule) {
  const { work, form } = editor;
  const note = work.noteOf(rule);
  const rank = rankOf(rule);
  const label = t("editor.cards.name");
  const rename = (/** @type {Record<string, string>} */ name) => Object.assign(rule, { name });
  const cards = cardsButton(editor, t("editor.cards.which"), () => rule.cards, recarder(rule));
  return v(
    "section",
    { class: "rule", key: keyOf(rule), "aria-label": t("editor.cards.rule"), tabindex: -1 },
    v(
      "div",
      { class: "rule-head" },
      fan(note?.examples ?? (rank ? [rankNotation(rank)] : []), note?.badge ?? ""),
      v("span", { class: "soft", "aria-hidden": true }, label),
      wordsControl(editor, label, t("editor.cards.name-hint"), form.longest_name, () => rule.name, rename),
    ),
    v(
      "div",
      { class: "sentence lead" },
      filledIn(t("editor.cards.when", { cards: "{cards}" }), () => [cards]),
    ),
    clauseViews(editor, rule.condition, ".whole-rule"),
    rule.parts.map((part) => partView(editor, rule, part)),
    !rule.parts.length && v("p", { class: "nothing soft" }, t("editor.cards.nothing-yet")),
    work.remarksOn(rule).map((remark) => remarkView(remark)),
    addPartButton(editor, rule),
    note?.text && v("p", { class: "reading" }, v("b", {}, `${t("editor.cards.sheet-says")}: `), note.text),
    !isBlank(rule) && wholeRule(editor, rule),
  );
}

/**
 * @param {RuleEditor} editor
 * @param {DraftRule} rule
 */
function wholeRule(editor, rule) {
  const { rules } = editor.work.draft;
  const open = editor.isOpen(rule);
  const remove = () => {
    editor.announce(
      t("editor.cards.removed", { name: nameOf(rule) ?? editor.work.noteOf(rule)?.heading ?? "" }),
    );
    editor.work.edit(() => rules.splice(rules.indexOf(rule), 1));
    editor.draw(".rule");
  };
  const fold = { type: "button", "aria-expanded": open, onclick: () => editor.fold(rule) };
  return [
    v(
      "button",
      { class: "whole-rule button quiet", ...fold },
      t("editor.cards.whole-rule"),
      icon(open ? "up" : "down"),
    ),
    open &&
      v(
        "div",
        { class: "lesser" },
        v(
          "div",
          { class: "actions" },
          addClauseButton(editor, rule.condition),
          button("removal button quiet", remove, icon("close"), t("editor.cards.remove-rule")),
        ),
        v(
          "div",
          { class: "order" },
          v("p", { class: "soft" }, t("editor.cards.order")),
          moveButtons(editor, rules, rule, rules.length),
        ),
      ),
  ];
}

/**
 * @param {RuleEditor} editor
 * @param {"also" | "all"} which
 * @param {DraftRule[]} rules
 */
function ruleList(editor, which, rules) {
  const { work } = editor;
  /** @param {DraftRule} rule */
  const entry = (rule) => {
    const note = work.noteOf(rule);
    const name = nameOf(rule);
    const onclick = () => {
      editor.rule = rule;
      editor.draw(".rule");
    };
    return v(
      "button",
      { type: "button", class: "entry", key: keyOf(rule), "aria-current": rule === editor.rule, onclick },
      fan(note?.examples ?? [], note?.badge ?? ""),
      v(
        "span",
        { class: "words" },
        v("b", {}, name ?? note?.heading ?? "…"),
        " ",
        v("small", {}, name && note?.heading),
      ),
      flag(work.remarksOn(rule)) || icon("next"),
    );
  };
  return v(
    "div",
    { class: "entries", key: which },
    v("h2", {}, t(`editor.cards.${which}`)),
    rules.map(entry),
  );
}

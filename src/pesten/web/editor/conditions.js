/** The conditions of a rule or of one of its sentences. */

import { t } from "../words.js";
import { cardsButton, everyCard } from "./card-picker.js";
import { button, iconButton, pick, stepper } from "./controls.js";
import { icon } from "./pictures.js";
import { keyOf, v } from "./view.js";

/** @import { DraftClause } from "../protocol.d.ts" */
/** @import { RuleEditor } from "./rule-editor.js" */

const MOST_COUNTED = 999; // as in editor/draft.py

/**
 * @param {RuleEditor} editor
 * @param {DraftClause[]} condition
 * @param {string} afterRemoving the selector of what then gets the focus
 */
export function clauseViews(editor, condition, afterRemoving) {
  return condition.map((clause, at) => {
    const remove = () => {
      editor.work.edit(() => condition.splice(at, 1));
      editor.draw(afterRemoving);
    };
    return v(
      "div",
      { class: "clause", key: keyOf(clause), "data-clause": keyOf(clause) },
      v("div", { class: "sentence" }, t(`editor.condition.${at ? "and" : "if"}`), " ", test(editor, clause)),
      iconButton("close", t("editor.condition.remove"), remove),
    );
  });
}

/**
 * @param {RuleEditor} editor
 * @param {DraftClause[]} condition
 */
export function addClauseButton(editor, condition) {
  const add = () => {
    const clause = { test: editor.form.tests[0].test, negated: false };
    editor.work.edit(() => condition.push(clause));
    editor.draw(`[data-clause="${keyOf(clause)}"] select`);
  };
  const words = t(`editor.condition.${condition.length ? "and-add" : "add"}`);
  return condition.length < editor.form.most_clauses && button("button quiet", add, icon("plus"), words);
}

/**
 * @param {RuleEditor} editor
 * @param {DraftClause} clause
 */
function test(editor, clause) {
  const { work, form } = editor;
  const counts = form.player_counts;
  const options = form.tests.flatMap(({ test, holds, fails }) => [
    { test, negated: false, label: holds },
    { test, negated: true, label: fails },
  ]);
  /** @param {number} at */
  const choose = (at) =>
    work.edit(() => {
      const { test, negated } = options[at];
      Object.assign(clause, { test, negated });
      const { takes } = kindOf(editor, clause);
      if (takes.includes("cards")) clause.cards ??= everyCard();
      if (!takes.includes("amount")) Object.assign(clause, { low: 1, high: null, asked: null });
      else clause.low ??= 1;
      if (takes.includes("players") && !clause.least)
        Object.assign(clause, { least: counts[0], most: counts[0] });
    });
  /**
   * The other end moves along, so that the range is never upside down.
   * @param {"least" | "most"} end
   */
  const bound = (end) =>
    pick(t(`editor.condition.${end}`), counts.map(String), counts.indexOf(clause[end] ?? 0), (at) =>
      work.edit(() => {
        clause[end] = counts[at];
        if (Number(clause.least) > Number(clause.most)) clause.least = clause.most = counts[at];
      }),
    );
  const { takes } = kindOf(editor, clause);
  const chosen = options.findIndex((one) => one.test === clause.test && one.negated === clause.negated);
  const labels = options.map((one) => one.label);
  return [
    pick(t("editor.condition.label"), labels, chosen, choose),
    " ",
    takes.includes("amount") && amount(editor, clause),
    takes.includes("cards") ? cards(editor, clause) : takes.includes("amount") && t("editor.condition.cards"),
    takes.includes("players") && [bound("least"), ` ${t("editor.condition.to")} `, bound("most")],
  ];
}

/**
 * @param {RuleEditor} editor
 * @param {DraftClause} clause
 */
function kindOf({ form }, clause) {
  return form.tests.find(({ test }) => test === clause.test) ?? form.tests[0];
}

/**
 * @param {RuleEditor} editor
 * @param {DraftClause} clause
 */
function amount({ work }, clause) {
  const [low, high] = [clause.low ?? 1, clause.high ?? null];
  const shapes = {
    "at-least": { low: low || high || 1, high: null },
    "at-most": { low: 0, high: high ?? low },
    between: { low: low || 1, high: Math.max(high ?? low, low, 1) },
  };
  const shape = high === null ? "at-least" : low ? "between" : "at-most";
  const names = Object.keys(shapes);
  /** @type {(end: "low" | "high", least: number) => import("./view.js").Described} */
  const bound = (end, least) =>
    stepper(
      t(`editor.condition.${end}`),
      clause[end] ?? least,
      { least, most: MOST_COUNTED },
      (value, typingIn) =>
        work.edit(() => {
          clause[end] = value;
          if (Number(clause.low) > (clause.high ?? Infinity)) clause.low = clause.high = value;
        }, typingIn),
    );
  const labels = names.map((name) => t(`editor.condition.amounts.${name}`));
  const choose = (/** @type {number} */ at) =>
    work.edit(() => Object.assign(clause, Object.values(shapes)[at]));
  return [
    pick(t("editor.condition.compare"), labels, names.indexOf(shape), choose),
    " ",
    shape !== "at-most" && bound("low", 1),
    shape === "between" && ` ${t("editor.condition.to")} `,
    shape !== "at-least" && bound("high", shape === "between" ? 1 : 0),
    " ",
  ];
}

/**
 * @param {RuleEditor} editor
 * @param {DraftClause} clause
 */
function cards(editor, clause) {
  const { asked, takes } = kindOf(editor, clause);
  const at = asked.findIndex(({ value }) => value === clause.asked);
  const times = takes.includes("amount") ? t("editor.condition.these") : "";
  const choose = (/** @type {number} */ chosen) =>
    editor.work.edit(() => Object.assign(clause, { asked: asked[chosen - 1]?.value ?? null }));
  const label = t(clause.test === "top" ? "editor.condition.top" : "editor.condition.counted");
  return [
    asked.length
      ? pick(t("editor.condition.which"), [times, ...asked.map((one) => one.label)], at + 1, choose)
      : times,
    " ",
    at < 0 &&
      cardsButton(
        editor,
        label,
        () => clause.cards ?? everyCard(),
        (cards) => Object.assign(clause, { cards }),
      ),
  ];
}

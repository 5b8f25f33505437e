/** The conditions of a rule or of one of its sentences. */

import { t } from "../words.js";
import { cardsButton, everyCard } from "./card-picker.js";
import { button, iconButton, pick } from "./controls.js";
import { icon } from "./pictures.js";
import { keyOf, v } from "./view.js";

/** @import { DraftClause } from "../protocol.d.ts" */
/** @import { RuleEditor } from "./rule-editor.js" */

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
      if (test === "top") clause.cards ??= everyCard();
      if (test === "players" && !clause.least) Object.assign(clause, { least: counts[0], most: counts[0] });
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
  const top = () => clause.cards ?? everyCard();
  const chosen = options.findIndex((one) => one.test === clause.test && one.negated === clause.negated);
  const labels = options.map((one) => one.label);
  return [
    pick(t("editor.condition.label"), labels, chosen, choose),
    " ",
    clause.test === "top" &&
      cardsButton(editor, t("editor.condition.top"), top, (cards) => Object.assign(clause, { cards })),
    clause.test === "players" && [bound("least"), ` ${t("editor.condition.to")} `, bound("most")],
  ];
}

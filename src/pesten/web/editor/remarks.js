/** Problems and warnings. */

import { sentence, t } from "../words.js";
import { button } from "./controls.js";
import { icon } from "./pictures.js";
import { v } from "./view.js";

/** @import { Remark } from "../protocol.d.ts" */

/**
 * @param {Remark} remark
 * @param {() => void} [visit] leads to what it is about
 */
export function remarkView(remark, visit) {
  const kind = remark.problem ? "problem" : "warning";
  return v(
    "div",
    { class: `remark ${kind}`, tabindex: -1 },
    icon("alert"),
    v("p", {}, v("b", {}, `${t(`editor.status.${kind}`)}. `), sentence(remark.text)),
    visit && button("button quiet", visit, t("editor.status.show")),
  );
}

/**
 * For a button that leads to a rule with these remarks.
 * @param {Remark[]} remarks
 */
export function flag(remarks) {
  const kind = remarks.some((one) => one.problem) ? "problem" : "warning";
  const words = v("span", { class: "unseen" }, t(`editor.status.${kind}`));
  return remarks.length > 0 && v("span", { class: `flag ${kind}` }, icon("alert"), words);
}

/**
 * One line about them all, which leads to the first.
 * @param {Remark[]} remarks
 * @param {(remark: Remark) => void} visit
 */
export function summary(remarks, visit) {
  const problems = remarks.filter((one) => one.problem);
  const [kind, counted] = problems.length ? ["problem", problems] : ["warning", remarks];
  const words = v(
    "span",
    {},
    t(`editor.status.${counted[0]?.endless ? "endless" : `${kind}s`}`, { count: counted.length }),
  );
  const lead = () => visit(counted[0]);
  return counted.length > 0 && button(`summary remark ${kind}`, lead, icon("alert"), words, icon("next"));
}

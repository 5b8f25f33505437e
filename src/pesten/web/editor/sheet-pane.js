/** The rule sheet as it now stands, with its name and the ways to take it along. */

import "../rule-sheet.js";
import "./fun-check.js";
import { t } from "../words.js";
import { button } from "./controls.js";
import { wordsControl } from "./fields.js";
import { editAsText, fileButton } from "./opening.js";
import { icon } from "./pictures.js";
import { remarkView } from "./remarks.js";
import { download, print, share } from "./sharing.js";
import { v } from "./view.js";

/** @import { Sheet } from "../protocol.d.ts" */

/** @param {import("./rule-editor.js").RuleEditor} editor */
export function sheetPane(editor) {
  const { work, form } = editor;
  const label = t("editor.sheet.name");
  const hint = (work.review?.preset && work.review.name) || t("editor.own-rules");
  const rename = (/** @type {Record<string, string>} */ name) => Object.assign(work.draft, { name });
  /**
   * @param {string} picture
   * @param {string} word
   * @param {(editor: import("./rule-editor.js").RuleEditor) => unknown} act
   */
  const action = (picture, word, act, look = "button") =>
    button(look, () => act(editor), icon(picture), t(`editor.sheet.${word}`));
  const visitor = (/** @type {import("../protocol.d.ts").Remark} */ remark) =>
    remark.option || remark.rules.length ? () => editor.visit(remark) : undefined;
  return v(
    "div",
    { class: "leaf paper sheet" },
    v(
      "div",
      { class: "keeping" },
      v("span", { class: "soft", "aria-hidden": true }, label),
      wordsControl(editor, label, hint, form.longest_name, () => work.draft.name, rename),
      v("div", { class: "actions even" }, action("share", "share", share), action("print", "print", print)),
      v(
        "div",
        { class: "files actions" },
        action("download", "download", download, "button quiet"),
        fileButton(editor),
        action("edit", "as-text", editAsText, "button quiet"),
      ),
    ),
    work.review?.remarks.map((remark) => remarkView(remark, visitor(remark))),
    v("fun-check", { rules: work.review?.text ?? "" }),
    work.sheet &&
      v(
        "div",
        { class: "shown-sheet" },
        v("h2", {}, work.sheet.title),
        !work.review?.sheet && v("p", { class: "soft" }, t("editor.sheet.stale")),
        v("rule-sheet", { sheet: differencesFirst(work.sheet) }),
      ),
  );
}

/** @type {WeakMap<Sheet, Sheet>} so that the sheet is drawn again only when there is a new one */
const reordered = new WeakMap();

/**
 * The last section says what differs from the standard game, which is where each edit shows.
 * @param {Sheet} sheet
 */
function differencesFirst(sheet) {
  const sections = [...sheet.sections.slice(-1), ...sheet.sections.slice(0, -1)];
  if (!reordered.has(sheet)) reordered.set(sheet, { ...sheet, sections });
  return reordered.get(sheet);
}

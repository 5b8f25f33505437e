/** Rules on their way in and out: the shelf, links, files, plain text and paper. */

import { Failure } from "../api.js";
import { h } from "../dom.js";
import { sentence, t } from "../words.js";
import { openRules, sourceOf } from "./api.js";
import { button } from "./controls.js";
import { icon } from "./pictures.js";
import { isShelfKept, saveRules } from "./shelf.js";
import { v } from "./view.js";

/** @import { Problem, ToOpen } from "../protocol.d.ts" */
/** @import { RuleEditor } from "./rule-editor.js" */

/**
 * Opens other rules as one step that can be undone. A refused text is shown, to be mended.
 * False if the server could not be asked.
 * @param {RuleEditor} editor
 * @param {ToOpen} source
 * @param {string} notice
 * @param {string | null} shelved
 */
export async function load(editor, source, notice, shelved = null, unsaved = false) {
  const typed = source.text === editor.typed ? editor.typed : null;
  try {
    const { draft, problem, text } = await openRules(source);
    if (draft) {
      const hadWork = editor.work.unsaved;
      if (typed !== null) editor.typed = null;
      editor.closeDialog();
      editor.work.replace({ draft, shelved, unsaved });
      if (hadWork) editor.notify(notice, { label: t("editor.undo"), act: () => editor.work.undo() });
      else editor.announce(notice);
    } else showText(editor, text ?? null, problem ?? null);
    return true;
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    if (typed === null) editor.notify(error.message);
    else showText(editor, typed, { reason: "", text: error.message, line: null });
    return false;
  }
}

/** @param {RuleEditor} editor */
export function fileButton(editor) {
  const choose = () => {
    const input = h("input", { type: "file" });
    input.onchange = async () => {
      const file = input.files?.[0];
      if (!file) return;
      const source = await sourceOf(file, editor.form.largest_file).catch(() => null);
      if (source) await load(editor, source, t("editor.quick.opened", { name: file.name }));
      else editor.notify(t("editor.text.refused"));
    };
    editor.chooser = input; // Safari forgets a choice whose input nothing refers to
    input.click();
  };
  return button("file button quiet", choose, icon("folder"), t("editor.sheet.load"));
}

/**
 * Gives the name that they are kept under.
 * @param {RuleEditor} editor
 * @param {string} text
 */
export function shelve({ work }, text) {
  const name = saveRules({ name: work.review?.name || t("editor.own-rules"), text }, work.shelved);
  work.markSaved(name);
  return name;
}

/** @param {RuleEditor} editor */
export async function save(editor) {
  const text = await editor.finishedText();
  if (!text) return;
  const name = shelve(editor, text);
  editor.notify(t(isShelfKept() ? "editor.sheet.saved" : "editor.sheet.unsaved", { name }));
}

/** @param {RuleEditor} editor */
export async function download(editor) {
  const text = await editor.finishedText();
  if (!text) return;
  const name = (editor.work.review?.name.match(/[\p{L}\p{N}]+/gu) ?? t("editor.own-rules").split(" ")).join(
    "-",
  );
  const href = URL.createObjectURL(new Blob([text], { type: "application/toml" }));
  h("a", { href, download: `${name.toLowerCase()}.toml` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {RuleEditor} editor */
export async function share(editor) {
  if (!(await editor.finishedText())) return;
  const url = editor.work.link ?? "";
  let outcome = "";
  const copy = async () => {
    editor.querySelector("dialog")?.querySelector("input")?.select();
    // Over plain http there is no clipboard, but the old command still works.
    const copied = await navigator.clipboard
      ?.writeText(url)
      .then(() => true)
      .catch(() => false);
    outcome = t(`editor.share.${copied || document.execCommand("copy") ? "copied" : "by-hand"}`);
    editor.draw();
  };
  const send = () => navigator.share({ title: editor.work.sheet?.title, url }).catch(() => {}); // if cancelled
  editor.openDialog(t("editor.share.title"), () => ({
    body: [
      v("p", {}, t("editor.share.about")),
      v("input", { class: "field", readonly: true, "aria-label": t("editor.share.link"), value: url }),
      v("p", { class: "soft", role: "status" }, outcome),
    ],
    foot: v(
      "div",
      { class: "actions even" },
      "share" in navigator && button("button", send, icon("share"), t("editor.share.send")),
      button("button go", copy, t("editor.share.copy")),
    ),
  }));
}

/** @param {RuleEditor} editor */
export async function print(editor) {
  if (!(await editor.finishedText())) return;
  layOutForPaper(editor);
  window.print();
}

/**
 * Directly in the body, since the editor may stand in a dialog or in something that scrolls.
 * @param {RuleEditor} editor
 */
export function layOutForPaper({ work, paper }) {
  if (!work?.sheet) return;
  paper.replaceChildren(h("h1", {}, work.sheet.title), h("rule-sheet", { sheet: work.sheet }));
  document.body.append(paper);
}

/** @param {RuleEditor} editor */
export async function editAsText(editor) {
  const text = editor.typed ?? (await editor.finishedText());
  if (text !== null) showText(editor, text, null);
}

/**
 * @param {RuleEditor} editor
 * @param {string | null} text is null for what is no text at all
 * @param {Problem | null} problem
 */
export function showText(editor, text, problem) {
  let shown = text ?? "";
  const waiting = editor.typed !== null;
  if (problem && text !== null) editor.typed = text;
  /** @param {{ target: HTMLTextAreaElement }} event */
  const oninput = ({ target }) => {
    shown = editor.typed = target.value;
  };
  const apply = () => load(editor, { text: shown }, t("editor.text.applied"), editor.work.shelved, true);
  const drop = () => {
    editor.typed = null;
    editor.closeDialog();
  };
  const area = {
    class: "field",
    "aria-label": t("editor.text.label"),
    spellcheck: "false",
    autocapitalize: "off",
  };
  editor.openDialog(t(`editor.text.${problem ? "refused" : "title"}`), () => ({
    body: [
      problem
        ? v(
            "div",
            { class: "remark problem", role: "alert" },
            icon("alert"),
            v("p", {}, sentence(problem.text)),
          )
        : v("p", { class: "soft" }, t(`editor.text.${waiting ? "waiting" : "about"}`)),
      text !== null && v("textarea", { ...area, value: shown, oninput }),
    ],
    foot:
      text !== null &&
      v(
        "div",
        { class: "actions even" },
        button("button", drop, t("editor.text.drop")),
        button("button go", apply, t("editor.text.apply")),
      ),
  }));
  if (problem?.line) selectLine(editor.querySelector("textarea"), problem.line);
}

/**
 * @param {HTMLTextAreaElement | null} area
 * @param {number} line
 */
function selectLine(area, line) {
  if (!area) return;
  const lines = area.value.split("\n");
  const end = lines.slice(0, line).join("\n").length;
  area.focus();
  area.setSelectionRange(end - (lines[line - 1]?.length ?? 0), end);
  area.scrollTop = (area.scrollHeight * (line - 1)) / lines.length - area.clientHeight / 2;
}

/** Rules on their way in: presets, saved sets, links, files and plain text. */

import { Failure } from "../api.js";
import { h } from "../dom.js";
import { rulesNamed, savedRules } from "../saved-rules.js";
import { randomText } from "../table/secrets.js";
import { sentence, t } from "../words.js";
import { openRules, sourceOf } from "./api.js";
import { button } from "./controls.js";
import { icon } from "./pictures.js";
import { askWhich, versionOf } from "./saving.js";
import { v } from "./view.js";

/** @import { Draft, Problem, ToOpen } from "../protocol.d.ts" */
/** @import { SavedSet } from "../saved-rules.js" */
/** @import { Version } from "./kept-work.js" */
/** @import { RuleEditor } from "./rule-editor.js" */

/**
 * @param {Draft} draft
 * @returns {Version}
 */
export function newSet(draft, edited = false) {
  return { draft, id: randomText(), revision: 0, edited };
}

/**
 * @param {RuleEditor} editor
 * @param {string} text
 * @param {string} notice
 */
export function startFrom(editor, text, notice) {
  return read(editor, { text }, (draft) => open(editor, newSet(draft), notice));
}

/**
 * @param {RuleEditor} editor
 * @param {SavedSet} set
 */
export function openSaved(editor, set) {
  const notice = t("editor.sets.opened", set);
  return read(editor, { text: set.text }, (draft) => open(editor, versionOf(set, draft), notice));
}

/**
 * A file or a link, which may be rules that this device has saved. False if the server could not be asked.
 * @param {RuleEditor} editor
 * @param {ToOpen} source
 * @param {string} notice
 */
export function openReceived(editor, source, notice) {
  return read(editor, source, (draft) => receive(editor, draft, notice));
}

/**
 * As one step that can be undone.
 * @param {RuleEditor} editor
 * @param {Version} version
 * @param {string} notice
 */
export function open(editor, version, notice, shown = false) {
  const { name } = editor.work;
  editor.closeDialog();
  if (editor.work.open(version))
    editor.notify(`${notice} ${t("editor.sets.aside", { name })}`, {
      label: t("editor.sets.go-back"),
      act: () => editor.work.undo(),
    });
  else if (shown) editor.notify(notice);
  else editor.announce(notice);
}

/** @param {RuleEditor} editor */
export function fileButton(editor) {
  const choose = () => {
    const input = h("input", { type: "file" });
    input.onchange = async () => {
      const file = input.files?.[0];
      if (!file) return;
      const source = await sourceOf(file, editor.form.largest_file).catch(() => null);
      if (source) await openReceived(editor, source, t("editor.sets.opened", { name: file.name }));
      else editor.notify(t("editor.text.refused"));
    };
    editor.chooser = input; // Safari forgets a choice whose input nothing refers to
    input.click();
  };
  return button("file button quiet", choose, icon("folder"), t("editor.sheet.load"));
}

/** @param {RuleEditor} editor */
export async function editAsText(editor) {
  const { typed } = editor.work;
  const text = typed?.text ?? (await editor.finishedText());
  if (text !== null) showText(editor, text, null, typed?.isFile);
}

/**
 * @param {RuleEditor} editor
 * @param {string | null} text  is null for what is no text at all
 * @param {Problem | null} problem
 * @param {boolean} isFile  as opposed to the text of the rules that are open
 */
export function showText(editor, text, problem, isFile = false) {
  const { work } = editor;
  let shown = text ?? "";
  const waiting = work.typed !== null;
  /** @param {{ target: HTMLTextAreaElement }} event */
  const oninput = ({ target }) => {
    shown = target.value;
    work.type({ text: shown, isFile });
  };
  /** @param {Draft} draft */
  const use = (draft) => {
    if (work.typed?.text === shown) work.type(null);
    if (isFile) return receive(editor, draft, t("editor.text.applied"));
    editor.closeDialog();
    work.edit(() => Object.assign(work, { draft }));
    editor.announce(t("editor.text.applied"));
  };
  const apply = () => read(editor, { text: shown }, use, { text: shown, isFile });
  const drop = () => {
    const { typed } = work;
    editor.closeDialog();
    if (typed?.text !== shown) return;
    work.type(null);
    editor.notify(t("editor.text.dropped"), { label: t("editor.sets.keep"), act: () => work.type(typed) });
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
 * A refused text is shown, to be mended. False if the server could not be asked.
 * @param {RuleEditor} editor
 * @param {ToOpen} source
 * @param {(draft: Draft) => unknown} use
 * @param {Version["typed"]} [typed]  if that is where the source comes from
 */
async function read(editor, source, use, typed) {
  try {
    const { draft, problem, text } = await openRules(source);
    if (draft) await use(draft);
    else showText(editor, text ?? null, problem ?? null, typed?.isFile ?? true);
    return true;
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    if (typed) showText(editor, typed.text, { reason: "", text: error.message, line: null }, typed.isFile);
    else editor.notify(error.message);
    return false;
  }
}

/**
 * @param {RuleEditor} editor
 * @param {Draft} draft
 * @param {string} notice
 */
async function receive(editor, draft, notice) {
  const { work } = editor;
  const version = newSet(draft, true);
  editor.tab = "sheet";
  open(editor, version, notice, true);
  await work.check();
  if (work.id !== version.id || work.trouble) return;
  const same = savedRules().find((set) => set.text === work.review?.text);
  const namesake = Object.values(draft.name ?? {})
    .map(rulesNamed)
    .find(Boolean);
  if (same) {
    work.belongTo(same, undefined, true);
    editor.notify(t("editor.sets.known", same));
  } else if (namesake && work.review?.text) askWhich(editor, namesake, "same-name");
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

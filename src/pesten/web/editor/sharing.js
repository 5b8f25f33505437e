/** Rules on their way out: as a file, a link or on paper. */

import { OFFLINE } from "../addresses.js";
import { ask, Failure } from "../api.js";
import { h } from "../dom.js";
import { saveFile } from "../save-file.js";
import { THIS_COMPUTER } from "../table/invitation.js";
import { t } from "../words.js";
import { button } from "./controls.js";
import { icon } from "./pictures.js";
import { v } from "./view.js";

/** @import { RuleEditor } from "./rule-editor.js" */

// A page holds this many characters at the largest size of letter. A card's picture counts for some.
const PAPER = { characters: 2700, aCard: 90, largest: 11, smallest: 6.5 };

/** @param {RuleEditor} editor */
export async function download(editor) {
  const text = await editor.finishedText();
  if (!text) return;
  const words = editor.work.name.match(/[\p{L}\p{N}]+/gu) ?? t("editor.own-rules").split(" ");
  saveFile(`${words.join("-").toLowerCase()}.toml`, text, "application/toml");
}

/** @param {RuleEditor} editor */
export async function share(editor) {
  const { work } = editor;
  if (!(await editor.finishedText())) return;
  if (isOnlyHere(work.link)) {
    work.touch(); // the server may have been opened to the house since
    await work.check();
  }
  const url = work.link ?? "";
  if (isOnlyHere(url)) return explainLink(editor, url);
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
  const send = () => navigator.share({ title: work.sheet?.title, url }).catch(() => {}); // if cancelled
  editor.openDialog(t("editor.share.title"), () => ({
    body: [
      v("p", {}, t("editor.share.about")),
      linkField(url),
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
  if (!work?.review) return;
  const sheet = work.isChecked && work.review.text ? work.review.sheet : null;
  document.body.append(paper);
  if (!sheet) {
    const reasons = work.review.remarks.filter((one) => one.problem).map((one) => h("p", {}, one.text));
    return paper.replaceChildren(h("h1", {}, t("editor.sheet.not-printed")), ...reasons);
  }
  const sections = sheet.sections.slice(0, -1); // the last one compares them with the standard game
  const lines = sections.flatMap((section) => section.lines);
  const length = lines.reduce((sum, line) => sum + line.text.length + (line.cards ? PAPER.aCard : 0), 0);
  const size = PAPER.largest * Math.sqrt(Math.min(1, PAPER.characters / length));
  paper.style.fontSize = `${Math.max(size, PAPER.smallest)}pt`;
  paper.replaceChildren(h("h1", {}, sheet.title), h("rule-sheet", { sheet: { sections } }));
}

/** @param {string | null} link */
function isOnlyHere(link) {
  return Boolean(link && THIS_COMPUTER.test(new URL(link).hostname));
}

/** @param {string} url */
function linkField(url) {
  return v("input", { class: "field", readonly: true, "aria-label": t("editor.share.link"), value: url });
}

/**
 * @param {RuleEditor} editor
 * @param {string} url
 */
async function explainLink(editor, url) {
  const network = OFFLINE ? null : await ask("/api/network").catch(() => null);
  let refusal = "";
  const openUp = async () => {
    try {
      await ask("/api/network", {});
      await share(editor);
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      refusal = error.message;
      editor.draw();
    }
  };
  editor.openDialog(t("editor.share.title"), () => ({
    body: [
      v("p", {}, t("editor.share.only-here"), network?.can_open && ` ${t("editor.share.or-open")}`),
      linkField(url),
      refusal && v("p", { class: "remark problem", role: "alert" }, refusal),
    ],
    foot: v(
      "div",
      { class: "actions even" },
      button("button", () => download(editor), t("editor.sheet.download")),
      network?.can_open && button("button go", openUp, t("web.invite.phones")),
    ),
  }));
}

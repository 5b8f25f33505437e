/** Presets, the switches for common rules, and what is kept on this device. */

import { t } from "../words.js";
import { toggle } from "./controls.js";
import { fileButton, startFrom } from "./opening.js";
import { fan } from "./pictures.js";
import { setList } from "./set-list.js";
import { v } from "./view.js";

/** @import { FormSwitch, Preset } from "../protocol.d.ts" */
/** @import { RuleEditor } from "./rule-editor.js" */

/** @param {RuleEditor} editor */
export function quickPane(editor) {
  const { form, work } = editor;
  const groups = [...new Set(form.switches.map((one) => one.group))];
  const base = form.presets.find((one) => one.id === work.draft.preset);
  return v(
    "div",
    { class: "leaf paper" },
    v(
      "div",
      { class: "start", role: "group", "aria-labelledby": "editor-start" },
      v("h2", { id: "editor-start" }, t("editor.quick.start")),
      v(
        "div",
        { class: "presets" },
        form.presets.map((preset) => presetButton(editor, preset)),
      ),
      base && v("p", { class: "soft" }, `${base.about}.`),
    ),
    setList(editor),
    groups.map((group) =>
      v(
        "div",
        { class: "switches" },
        v("h2", {}, group),
        form.switches.filter((one) => one.group === group).map((one) => switchRow(editor, one)),
      ),
    ),
    fileButton(editor),
  );
}

/**
 * @param {RuleEditor} editor
 * @param {Preset} preset
 */
function presetButton(editor, { id, name, about, text }) {
  const { work } = editor;
  const chosen = id === work.draft.preset;
  const changed = chosen && work.review && work.review.preset !== id && (work.isChecked || work.edited);
  const onclick = () => void startFrom(editor, text, t("editor.quick.started", { name }));
  return v(
    "button",
    { type: "button", class: "tick", "aria-pressed": chosen, title: about, onclick },
    name,
    changed && [" ", v("small", {}, t("editor.quick.changed"))],
  );
}

/**
 * @param {RuleEditor} editor
 * @param {FormSwitch} one
 */
function switchRow({ work }, { id, title, about, card, sign }) {
  const state = work.review?.switches[id];
  const partly = state === "partly" && !work.flips.has(id);
  const described = { "aria-label": title, "aria-describedby": `editor-about-${id}` };
  return v(
    "label",
    { class: `switch-row${partly ? " partly" : ""}` },
    card && fan([card], sign),
    v(
      "span",
      { class: "words" },
      v("b", {}, title),
      v("small", { id: `editor-about-${id}` }, about, partly && [" ", v("em", {}, t("editor.quick.partly"))]),
    ),
    toggle(work.flips.get(id) ?? state === "on", (on) => work.flip(id, on), described),
  );
}

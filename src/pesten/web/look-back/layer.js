/** Dialogs that open over another, where `openDialog` would take its place. */

import { iconButton } from "../controls.js";
import { h } from "../dom.js";
import { t } from "../words.js";

/** @import { Child } from "../dom.js" */

/**
 * @param {string} title
 * @param {string} look
 * @param {Child[]} content
 */
export function openLayer(title, look, ...content) {
  const dialog = h("dialog", { class: look, "aria-label": title }, ...content);
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * @param {string} title
 * @param {Child} content
 */
export function openSheet(title, content) {
  const close = iconButton("close", t("web.close"), () => dialog.close());
  const dialog = openLayer(
    title,
    "paper wide",
    h("div", { class: "dialog-head" }, h("h2", {}, title), close),
    h("div", { class: "dialog-body", tabIndex: 0, role: "group", "aria-label": title }, content),
  );
  // The second half of the double tap that opened it lands beside it.
  dialog.addEventListener("click", (event) => event.target === dialog && event.detail < 2 && dialog.close());
}

/** Buttons, switches and dialogs. A control's `key` is what keeps the focus on it through `refill`. */

import "./back.js";
import { h, icon, refill } from "./dom.js";
import { t } from "./words.js";

/** @import { Child } from "./dom.js" */

/**
 * @param {string} label
 * @param {(event: MouseEvent) => unknown} onclick
 * @param {{ look?: string, icon?: string, key?: string, disabled?: boolean }} [options]
 */
export function button(label, onclick, { look = "", icon: picture, key = label, disabled } = {}) {
  const props = { type: "button", class: `button ${look}`, "data-key": key, disabled, onclick };
  return h("button", props, picture && icon(picture), h("span", {}, label));
}

/**
 * @param {string} picture
 * @param {string} label
 * @param {() => unknown} onclick
 */
export function iconButton(picture, label, onclick) {
  const props = {
    type: "button",
    class: "button quiet",
    "aria-label": label,
    title: label,
    "data-key": label,
  };
  return h("button", { ...props, onclick }, icon(picture));
}

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => unknown} change
 * @param {string} [hint]
 */
export function toggle(label, checked, change, hint) {
  const input = h("input", { type: "checkbox", role: "switch", class: "switch", checked, "data-key": label });
  input.addEventListener("change", () => change(input.checked));
  const text = h("span", {}, label, hint && h("small", { class: "soft" }, hint));
  return h("label", { class: "setting", "data-value": String(checked) }, text, input);
}

/**
 * @template T
 * @param {string} label
 * @param {[T, string][]} choices
 * @param {T} chosen
 * @param {(value: T) => unknown} change
 */
export function choice(label, choices, chosen, change) {
  const options = choices.map(([value, text]) => h("option", { defaultSelected: value === chosen }, text));
  const select = h("select", { class: "field", "data-key": label }, options);
  select.addEventListener("change", () => change(choices[select.selectedIndex][0]));
  return h("label", { class: "setting" }, h("span", {}, label), select);
}

/**
 * Hidden, for a button to click.
 * @param {string} label
 * @param {(file: File) => Promise<unknown>} use
 */
export function fileInput(label, use) {
  const input = h("input", { type: "file", hidden: true, "aria-label": label });
  input.addEventListener("change", async () => {
    const [chosen] = input.files ?? [];
    if (chosen) await use(chosen);
    input.value = "";
  });
  return input;
}

/** @type {{ dialog: HTMLDialogElement, draw: () => void } | null} */
let open = null;

/**
 * Opens in place of any other dialog. If `content` is a function, it is asked again at each `refreshDialog`.
 * @param {string} title
 * @param {Child | (() => Child)} content
 */
export function openDialog(title, content, look = "") {
  closeDialog();
  const body = dialogBody(title, typeof content === "function" ? content() : content);
  const dialog = openLayer(title, `paper ${look}`, dialogHead(title, closeDialog), body);
  dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());
  open = { dialog, draw: () => typeof content === "function" && refill(body, content()) };
}

/**
 * Opens over any other dialog, where `openDialog` would take its place.
 * @param {string} title
 * @param {Child} content
 */
export function openSheet(title, content) {
  const head = dialogHead(title, () => dialog.close());
  const dialog = openLayer(title, "paper wide", head, dialogBody(title, content));
  // The second half of the double tap that opened it lands beside it.
  dialog.addEventListener("click", (event) => event.target === dialog && event.detail < 2 && dialog.close());
}

/**
 * A bare dialog over whatever is open.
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
 * @param {() => void} close
 */
function dialogHead(title, close) {
  return h("div", { class: "dialog-head" }, h("h2", {}, title), iconButton("close", t("web.close"), close));
}

/**
 * @param {string} title
 * @param {Child} content
 */
function dialogBody(title, content) {
  return h("div", { class: "dialog-body", tabIndex: 0, role: "group", "aria-label": title }, content);
}

export function refreshDialog() {
  if (open?.dialog.open) open.draw();
}

export function closeDialog() {
  open?.dialog.close();
  open = null;
}

/**
 * Asks before something that cannot be undone.
 * @param {string} question
 * @param {string} consequence
 * @param {string} yes
 * @param {() => unknown} act
 */
export function confirmFirst(question, consequence, yes, act) {
  openDialog(question, [
    h("p", {}, consequence),
    button(yes, closing(act), { look: "go large" }),
    button(t("web.cancel"), closeDialog),
  ]);
}

/** @param {() => unknown} act */
export function closing(act) {
  return () => {
    closeDialog();
    act();
  };
}

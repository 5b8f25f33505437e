/** A short message that goes away by itself, such as why a card does not fit. */

import { h } from "./dom.js";

const SECONDS = 4.5;
const line = h("p", { class: "toast", role: "alert" });
let timer = 0;

/** @param {string | Error} message */
export function toast(message) {
  // All that is outside an open dialog is hidden from screen readers.
  const home =
    document.querySelector("dialog[open]") ??
    document.querySelector("main .toast-home, main:not(:has(.toast-home))");
  (home ?? document.body).append(line);
  line.textContent = message instanceof Error ? message.message : message;
  clearTimeout(timer);
  timer = setTimeout(clearToast, SECONDS * 1000);
}

export function clearToast() {
  line.remove();
}

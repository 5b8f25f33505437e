/** A short message that goes away by itself, such as why a card does not fit. */

import { fill, h } from "./dom.js";

const SECONDS = { least: 4.5, perLetter: 0.08 };
const line = h("p", { class: "toast", role: "alert" });
let timer = 0;

/** @param {import("./dom.js").Child | Error} message */
export function toast(message) {
  // All that is outside an open dialog is hidden from screen readers.
  const home =
    document.querySelector("dialog[open]") ??
    document.querySelector("main .toast-home, main:not(:has(.toast-home))");
  (home ?? document.body).append(line);
  fill(line, h("span", {}, message instanceof Error ? message.message : message));
  const seconds = Math.max(SECONDS.least, SECONDS.perLetter * Number(line.textContent?.length));
  clearTimeout(timer);
  timer = setTimeout(clearToast, seconds * 1000);
}

export function clearToast() {
  line.remove();
}

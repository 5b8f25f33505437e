/** A short message that goes away by itself, such as why a card does not fit. */

import { withCards } from "./cards/chips.js";
import { fill, h } from "./dom.js";

const SECONDS = { least: 4.5, perLetter: 0.08 };
const line = h("p", { class: "toast", role: "alert" });
let timer = 0;
let aboutThisStep = false;

/** @param {string | Error} message */
export function toast(message) {
  // All that is outside an open dialog is hidden from screen readers.
  const home =
    [...document.querySelectorAll("dialog[open]")].at(-1) ??
    document.querySelector("main .toast-home") ??
    document.querySelector("main");
  (home ?? document.body).append(line);
  fill(line, h("span", {}, withCards(message instanceof Error ? message.message : message)));
  const seconds = Math.max(SECONDS.least, SECONDS.perLetter * Number(line.textContent?.length));
  aboutThisStep = false;
  clearTimeout(timer);
  timer = setTimeout(clearToast, seconds * 1000);
}

/**
 * For what stops being true when the table moves on.
 * @param {string} message
 */
export function toastForThisStep(message) {
  toast(message);
  aboutThisStep = true;
}

export function clearToastOfStep() {
  if (aboutThisStep) clearToast();
}

export function clearToast() {
  line.remove();
}

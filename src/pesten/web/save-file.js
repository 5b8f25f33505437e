import { h } from "./dom.js";

const KEPT = 60_000; // Safari reads the address only after its user has said yes

/**
 * Hands the browser a file to save.
 * @param {string} name
 * @param {string} text
 * @param {string} type
 */
export function saveFile(name, text, type) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT);
}

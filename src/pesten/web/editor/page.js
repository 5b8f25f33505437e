/** The editor on a page of its own, where shared links lead. */

import { HOME, tableAddress } from "../addresses.js";
import { ask, Failure, useBackend } from "../api.js";
import "../back.js";
import { h } from "../dom.js";
import { ignoreStrayTaps } from "../double-tap.js";
import { loadWords, t } from "../words.js";
import { RuleEditor } from "./rule-editor.js";

await Promise.all([loadWords("editor"), useBackend()]);
document.title = `${t("editor.title")} · Pesten`;

ignoreStrayTaps();
const editor = new RuleEditor();
editor.action = t("editor.play");
editor.addEventListener("close", () => location.assign(HOME));
editor.addEventListener("propose", (event) => openTable(/** @type {CustomEvent<string>} */ (event).detail));
document.body.append(h("main", {}, editor));
addEventListener("hashchange", followLink);
await followLink();

/** The link then leaves the address bar, so that a reload does not undo what was changed since. */
async function followLink() {
  if (location.hash.length > 1 && (await editor.openLink(location.hash.slice(1)))) {
    history.replaceState(null, "", location.pathname);
  }
}

/** @param {string} text */
async function openTable(text) {
  try {
    const { code } = await ask("/api/tables", { rules_text: text });
    location.assign(tableAddress(code));
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    editor.notify(error.message);
  }
}

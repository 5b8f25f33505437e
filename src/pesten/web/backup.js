/** A file with this device's seats and saved rules, for when the browser forgets them or the address changes. */

import { button, openDialog } from "./controls.js";
import { recall, remember } from "./device.js";
import { h } from "./dom.js";
import { savedRules, saveRules } from "./editor/shelf.js";
import { myTables, rememberTable } from "./table/secrets.js";
import { toast } from "./toast.js";
import { t } from "./words.js";

/** @typedef {{ code: string, secret: string }} Seat */
/** @typedef {{ pesten: 1, seats: Seat[], rules: { name: string, text: string }[] }} Backup */

const MOST_MEGABYTES = 5; // all that a browser stores for a site

export function openBackup() {
  const file = h("input", { type: "file", hidden: true, "aria-label": t("web.backup.restore") });
  file.addEventListener("change", async () => {
    const [chosen] = file.files ?? [];
    if (chosen) toast(await restore(chosen));
    file.value = "";
  });
  openDialog(t("web.backup.title"), [
    h("p", {}, t("web.backup.why")),
    button(t("web.backup.save"), save, { look: "go", icon: "download" }),
    h("p", { class: "soft" }, t("web.backup.private")),
    button(t("web.backup.restore"), () => file.click(), { icon: "up" }),
    file,
  ]);
}

function save() {
  const seats = myTables().map((code) => ({ code, secret: recall(`secret.${code}`, "") }));
  /** @type {Backup} */
  const backup = { pesten: 1, seats: seats.filter(({ secret }) => secret), rules: savedRules() };
  const href = URL.createObjectURL(new Blob([JSON.stringify(backup, null, 2)], { type: "application/json" }));
  h("a", { href, download: "pesten.json" }).click();
}

/**
 * Adds to what is here, and takes nothing away. Gives the sentence that says how it went.
 * @param {File} file
 */
async function restore(file) {
  if (file.size > MOST_MEGABYTES * 2 ** 20) return t("web.backup.too-large", { megabytes: MOST_MEGABYTES });
  const backup = await new Response(file).json().catch(() => null);
  if (!isBackup(backup)) return t("web.backup.not-ours");
  for (const { code, secret } of [...backup.seats].reverse()) {
    if (myTables().includes(code)) continue; // this device has sat down there since
    remember(`secret.${code}`, secret);
    rememberTable(code);
  }
  for (const rules of [...backup.rules].reverse()) {
    if (!savedRules().some(({ text }) => text === rules.text)) saveRules(rules);
  }
  dispatchEvent(new Event("restored"));
  return t("web.backup.restored", { seats: backup.seats.length, rules: backup.rules.length });
}

/**
 * @param {any} found
 * @returns {found is Backup}
 */
function isBackup(found) {
  /** @type {(list: any, fields: Record<string, RegExp>) => boolean} */
  const all = (list, fields) =>
    Array.isArray(list) &&
    list.every((one) =>
      Object.entries(fields).every(([name, form]) => typeof one?.[name] === "string" && form.test(one[name])),
    );
  return (
    found?.pesten === 1 &&
    all(found.seats, { code: /^[A-Z0-9]+$/, secret: /^.{22,200}$/ }) &&
    all(found.rules, { name: /^/, text: /^/ })
  );
}

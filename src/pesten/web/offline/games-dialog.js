/** All games on this device, to open or delete, and the backup file. */

import { tableAddress } from "../addresses.js";
import { button, confirmFirst, iconButton, openDialog, refreshDialog } from "../controls.js";
import { h } from "../dom.js";
import { forgetTable } from "../table/secrets.js";
import { toast } from "../toast.js";
import { lang, listed, t } from "../words.js";
import { restoreBackup, saveBackup } from "./backup.js";
import * as games from "./games.js";

export async function openGames() {
  /** @type {games.Game[]} */
  let all = [];
  /** @type {string} It stays, unlike a toast. */
  let outcome = "";

  /** @param {() => Promise<string | void>} work */
  async function report(work) {
    try {
      outcome = (await work()) ?? "";
      all = await games.list();
    } catch (error) {
      outcome = error instanceof Error && "status" in error ? error.message : storageTrouble(error);
    }
    refreshDialog();
  }

  function chooseFile() {
    const input = h("input", { type: "file" });
    input.onchange = () => {
      const file = input.files?.[0];
      if (file) report(() => restoreBackup(file));
    };
    input.click();
  }

  await report(async () => undefined);
  openDialog(t("offline.games.title"), () => [
    h("p", {}, t("offline.backup.about")),
    button(t("offline.backup.save"), () => report(saveBackup), { icon: "download" }),
    button(t("offline.backup.restore"), chooseFile, { icon: "up" }),
    h("p", { class: "outcome", role: "status" }, outcome),
    all.length > 0 && h("ul", { class: "people games" }, all.map(row)),
  ]);
}

/** @param {games.Game} game */
function row({ code, players, stage, updated }) {
  const names = players.length ? listed(players) : t("web.members.nobody");
  const when = new Date(updated).toLocaleString(lang(), { dateStyle: "medium", timeStyle: "short" });
  const state = t(`offline.games.${stage === "lobby" || stage === "finished" ? stage : "playing"}`);
  async function remove() {
    try {
      await games.remove(code);
      forgetTable(code);
      openGames();
    } catch (error) {
      toast(storageTrouble(error));
    }
  }
  const label = t("offline.games.delete-which", { names, when });
  return h(
    "li",
    {},
    h(
      "a",
      { class: "who", href: tableAddress(code) },
      h("b", {}, names),
      h("span", { class: "soft" }, `${when} · ${state}`),
    ),
    iconButton("close", label, () =>
      confirmFirst(
        t("offline.games.delete-question"),
        `${names}, ${when}`,
        t("offline.games.delete"),
        remove,
      ),
    ),
  );
}

/** @param {unknown} error */
function storageTrouble(error) {
  return t(`offline.storage.${games.trouble(error)}`);
}

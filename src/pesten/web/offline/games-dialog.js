/** All games on this device, to open or delete, under the buttons of the backup. */

import { tableAddress } from "../addresses.js";
import { backupControls } from "../backup.js";
import { confirmFirst, iconButton, openDialog } from "../controls.js";
import { fill, h } from "../dom.js";
import { forgetTable } from "../table/secrets.js";
import { toast } from "../toast.js";
import { lang, listed, t } from "../words.js";
import { storageFailure } from "./game-backup.js";
import * as games from "./games.js";

const list = h("ul", { class: "people games" });

addEventListener("restored", drawList);

export function openGames() {
  openDialog(t("offline.games.title"), [...backupControls(), list]);
  drawList();
}

function drawList() {
  games
    .list()
    .catch(storageFailure)
    .then((all) => fill(list, all.map(row)), toast);
}

/** @param {games.Game} game */
function row({ code, name, players, stage, updated }) {
  const names = name || (players.length ? listed(players) : t("web.members.nobody"));
  const when = new Date(updated).toLocaleString(lang(), { dateStyle: "medium", timeStyle: "short" });
  const state = t(`offline.games.${stage === "lobby" || stage === "finished" ? stage : "playing"}`);
  function removed() {
    forgetTable(code);
    dispatchEvent(new Event("restored")); // at which the home page lists its games anew
    openGames();
  }
  const remove = () => games.remove(code).catch(storageFailure).then(removed, toast);
  const text = [h("b", {}, names), h("span", { class: "soft" }, `${when} · ${state}`)];
  return h(
    "li",
    {},
    h("a", { class: "who", href: tableAddress(code) }, text),
    iconButton("close", t("offline.games.delete-which", { names, when }), () =>
      confirmFirst(
        t("offline.games.delete-question"),
        `${names}, ${when}`,
        t("offline.games.delete"),
        remove,
      ),
    ),
  );
}

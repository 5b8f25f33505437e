/** The tables that this device left open, with what tells them apart. */

import { tableAddress } from "./addresses.js";
import { ask, Failure } from "./api.js";
import { openBackup } from "./backup.js";
import { button, iconButton } from "./controls.js";
import { fill, h } from "./dom.js";
import { savedRules } from "./saved-rules.js";
import { score, standings } from "./table/people.js";
import { forgetTable, lastVisit, myTables } from "./table/secrets.js";
import { lang, sentence, t } from "./words.js";

/** @import { Summary } from "./protocol.js" */

const DAY = 24 * 60 * 60_000;

export function unfinishedTables() {
  const place = h("div", { class: "unfinished" });
  addEventListener("restored", () => list(place));
  list(place);
  return place;
}

/** @param {HTMLElement} place */
async function list(place) {
  /** @type {(Summary | undefined)[]} */
  const found = await Promise.all(
    myTables().map((code) =>
      ask(`/api/tables/${code}`).catch((failure) => {
        if (failure instanceof Failure && failure.status === 404) forgetTable(code);
      }),
    ),
  );
  const rows = found.flatMap((summary) => (summary && summary.state !== "finished" ? [row(summary)] : []));
  fill(
    place,
    rows.length > 0 && [h("h2", {}, t("web.home.unfinished")), h("ul", {}, rows)],
    rows.length + savedRules().length > 0 &&
      button(t("web.backup.title"), openBackup, { look: "quiet", icon: "download" }),
  );
}

/** @param {Summary} summary */
function row({ code, table, round }) {
  const visit = lastVisit(code);
  const onTurn = table.stage === "playing" && round ? table.seats[round.turn] : null;
  const yours = onTurn !== null && onTurn === table.members.find(({ id }) => id === visit?.member)?.name;
  const state = onTurn
    ? t(yours ? "web.task.play" : "web.play.turn-of", { name: onTurn })
    : t(table.round ? "web.home.between" : "web.home.not-begun");
  const players = standings(table).map((member) =>
    h("span", {}, member.name, " ", table.round > 0 && score(table, member), " "),
  );
  const which = table.lesson ? t("web.home.learn") : table.round && t("web.round", table);
  const details = [visit && when(visit.at), which, t("web.table", { code })];
  const item = h(
    "li",
    {},
    h(
      "a",
      { href: tableAddress(code) },
      h("b", { class: "players" }, players),
      h("span", { class: yours ? "your-turn" : "" }, state),
      h("span", { class: "soft" }, details.filter(Boolean).join(" · ")),
    ),
    iconButton("close", t("web.home.hide", { code }), () => {
      forgetTable(code);
      item.remove();
    }),
  );
  return item;
}

/**
 * Such as "Yesterday 19:20".
 * @param {number} at
 */
function when(at) {
  const midnight = (/** @type {number} */ time) => new Date(time).setHours(0, 0, 0, 0);
  const days = Math.round((midnight(at) - midnight(Date.now())) / DAY);
  const locale = navigator.languages.find((tag) => tag.startsWith(lang())) ?? lang();
  const day = new Intl.RelativeTimeFormat(locale, { numeric: "auto" }).format(days, "day");
  return sentence(`${day} ${new Date(at).toLocaleTimeString(locale, { timeStyle: "short" })}`);
}

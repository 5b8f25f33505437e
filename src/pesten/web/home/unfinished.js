/** The tables that this device left open or that last, with what tells them apart. */

import { OFFLINE, tableAddress } from "../addresses.js";
import { ask, Failure } from "../api.js";
import { openBackup } from "../backup.js";
import { button, confirmFirst, iconButton } from "../controls.js";
import { h, refill } from "../dom.js";
import { openBook } from "../on-request.js";
import { ownResults } from "../results.js";
import { savedRules } from "../saved-rules.js";
import { score, standings } from "../table/people.js";
import { forgetTable, lastVisit, myTables, noteVisit } from "../table/secrets.js";
import { locale, sentence, t } from "../words.js";

/** @import { Summary } from "../protocol.js" */

const DAY = 24 * 60 * 60_000;
const LOOK_EVERY = 30_000;

/** The slow tables that wait for this player, which go at the top of the page, and the others. */
export function unfinishedTables() {
  const top = h("div", { class: "unfinished" });
  const place = h("div", { class: "unfinished" });
  /** @type {Map<string, Summary>} What each table said last, which stands while it cannot be reached. */
  const known = new Map();

  /** @param {string[]} codes */
  async function look(codes) {
    const answers = codes.map((code) =>
      ask(`/api/tables/${code}`).then(
        (summary) => {
          known.set(code, summary);
          const visit = lastVisit(code);
          if (visit) noteVisit(code, visit.member, summary.table, visit.at); // it may have got a name since
        },
        (failure) => failure instanceof Failure && failure.status === 404 && forgetTable(code),
      ),
    );
    await Promise.all(answers);
    draw();
  }

  function draw() {
    if (!place.isConnected) return;
    const all = myTables().flatMap((code) => known.get(code) ?? []);
    const open = all.filter(({ state, table }) => state !== "finished" || table.name || table.settings.slow);
    const waiting = open.filter((summary) => summary.table.settings.slow && awaitsMe(summary));
    const others = open.filter((summary) => !waiting.includes(summary));
    const rows = [...new Set([...others.filter(({ table }) => table.name), ...others])].map((summary) =>
      row(summary, draw),
    );
    refill(
      top,
      waiting.length > 0 &&
        h(
          "ul",
          {},
          waiting.map((summary) => row(summary, draw)),
        ),
    );
    document.title = waiting.length ? t("web.title.turn") : "Pesten";
    refill(
      place,
      rows.length > 0 && [h("h2", {}, t("web.home.unfinished")), h("ul", {}, rows)],
      // With no server, the copy is with the list of games further down.
      !OFFLINE &&
        open.length + savedRules().length + Object.keys(ownResults()).length > 0 &&
        button(t("web.backup.title"), openBackup, { look: "quiet", icon: "download" }),
    );
  }

  /** @param {string} code */
  function mayChange(code) {
    const table = known.get(code)?.table;
    if (!table) return lastVisit(code)?.lasting;
    const people = table.members.filter(({ bot }) => !bot).length;
    return table.settings.slow || (!document.hidden && people > 1 && table.stage !== "finished");
  }
  const lookAgain = () => place.isConnected && look(myTables().filter(mayChange));
  setInterval(lookAgain, LOOK_EVERY);
  document.addEventListener("visibilitychange", () => document.hidden || lookAgain());
  addEventListener("restored", () => look(myTables()));
  look(myTables());
  return [top, place];
}

/** By what this device remembers, so that the page need not move under a finger when the tables answer. */
export function expectsUnfinished() {
  return myTables()
    .map(lastVisit)
    .some((visit) => visit?.lasting || !visit?.over);
}

/** @param {Summary} summary */
function awaitsMe({ code, awaited = [] }) {
  return awaited.some(({ member }) => member === lastVisit(code)?.member);
}

/**
 * @param {Summary} summary
 * @param {() => void} changed
 */
function row(summary, changed) {
  const { code, table, round } = summary;
  const visit = lastVisit(code);
  const onTurn = table.stage === "playing" && round ? table.seats[round.turn] : null;
  const yours = onTurn
    ? onTurn === table.members.find(({ id }) => id === visit?.member)?.name
    : table.settings.slow && awaitsMe(summary);
  const over = table.stage === "finished" || (table.stage === "lobby" && table.last_match);
  const idle = over ? "web.home.next-match" : table.round ? "web.home.between" : "web.home.not-begun";
  const state = t(yours ? "web.task.play" : onTurn ? "web.play.turn-of" : idle, { name: onTurn });
  const players = standings(table).map((member) =>
    h("span", {}, member.name, " ", table.round > 0 && score(table, member), " "),
  );
  const which = table.lesson ? t("web.home.learn") : !over && table.round && t("web.round", table);
  const details = [visit && when(visit.at), which, !OFFLINE && t("web.table", { code })];
  // With no server, a code leads nowhere.
  const hiding = OFFLINE ? "offline.hide" : "web.home.hide";
  function hide() {
    forgetTable(code);
    changed();
  }
  const askFirst = () =>
    confirmFirst(
      t("web.home.hide-question"),
      t(`${hiding}-consequence`, { code }),
      t(hiding, { code }),
      hide,
    );
  return h(
    "li",
    {},
    h(
      "a",
      { href: tableAddress(code) },
      table.name && h("b", { class: "table-name" }, table.name),
      h(table.name ? "span" : "b", { class: "players" }, players),
      h("span", { class: yours ? "your-turn" : "" }, state),
      h("span", { class: "soft" }, details.filter(Boolean).join(" · ")),
    ),
    table.name && iconButton("book", t("web.book.of", table), () => openBook(code, visit?.member ?? null)),
    iconButton("close", t(hiding, { code }), visit?.lasting ? askFirst : hide),
  );
}

/**
 * Such as "Yesterday 19:20".
 * @param {number} at
 */
function when(at) {
  const midnight = (/** @type {number} */ time) => new Date(time).setHours(0, 0, 0, 0);
  const days = Math.round((midnight(at) - midnight(Date.now())) / DAY);
  const day = new Intl.RelativeTimeFormat(locale(), { numeric: "auto" }).format(days, "day");
  return sentence(`${day} ${new Date(at).toLocaleTimeString(locale(), { timeStyle: "short" })}`);
}

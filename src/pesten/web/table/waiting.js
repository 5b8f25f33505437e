/** What the table says that it waits for, in words, and going on without those who keep it waiting. */

import { button } from "../controls.js";
import { h } from "../dom.js";
import { listed, t } from "../words.js";
import { memberWith, secondsLeft } from "./view.js";

/** @import { Awaited } from "../protocol.js" */
/** @import { TablePage } from "./table-page.js" */
/** @import { View } from "./view.js" */

/**
 * Why the table waits for this player, if it does.
 * @param {View} view
 */
export function askedOfMe({ waiting, you }) {
  return waiting.awaited.find(({ member }) => member === you.member)?.why;
}

/**
 * Those whom the others may now go on without.
 * @param {View} view
 */
export function overdue(view) {
  return view.waiting.awaited.filter(({ patience }) => secondsLeft(view, patience) === 0);
}

/**
 * Seconds until the table allows something that it does not allow yet. No update comes to say so.
 * @param {View} view
 */
export function nextAllowance(view) {
  const { awaited, requests } = view.waiting;
  return Math.min(
    ...[...awaited, ...requests].map(({ patience }) => secondsLeft(view, patience) || Infinity),
  );
}

/**
 * A bot only plays for someone under rules that they have accepted.
 * @param {Awaited} awaited
 */
export function wouldSitOut({ why }) {
  return why === "answer" || why === "agree";
}

/**
 * @param {TablePage} page
 * @param {Awaited[]} late  who would all sit out, or all get a bot
 */
export function goOnButton(page, late) {
  const label = wouldSitOut(late[0]) ? t("web.members.go-on") : t("web.members.stand-in");
  const goOn = async () => {
    for (const { member } of late) {
      if (overdue(page.latest).some((one) => one.member === member))
        await page.send({ type: "standin", member });
    }
  };
  return button(label, goOn, { key: `go-on-${late.map(({ member }) => member)}` });
}

/**
 * @param {View} view
 * @param {Awaited[]} awaited
 */
export function namesOf(view, awaited) {
  return listed(awaited.map(({ member }) => memberWith(view, member)?.name ?? ""));
}

/** @param {View} view */
export function waitingLine(view) {
  const { awaited, missing } = view.waiting;
  const text =
    missing && !view.table.proposal
      ? whatIsMissing(view)
      : awaited.length
        ? t("web.waiting", { names: namesOf(view, awaited) })
        : t("web.result.dealing");
  return h("p", { class: "waiting", role: "status" }, text);
}

/** @param {View} view */
function whatIsMissing({ table, waiting }) {
  const count = table.stage === "lobby" ? (table.settings.start_at ?? 2) - table.members.length : 0;
  if (waiting.missing === "players" && count > 0) return t("web.lobby.missing", { count });
  return t(`web.missing.${waiting.missing}`);
}

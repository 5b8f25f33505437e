/** Who is at the table, and what can be done about each of them. */

import { OFFLINE } from "../addresses.js";
import { button, choice, closeDialog, closing, confirmFirst, iconButton, openDialog } from "../controls.js";
import { preferences } from "../device.js";
import { h, icon } from "../dom.js";
import { LEVELS } from "../results.js";
import { botLevels } from "../settings.js";
import { avatar, score } from "../table/people.js";
import { isHost, me, teamOf } from "../table/view.js";
import { overdue, wouldSitOut } from "../table/waiting.js";
import { t } from "../words.js";

/** @import { MemberInfo } from "../protocol.js" */
/** @import { TablePage } from "../table/table-page.js" */

/**
 * @param {TablePage} page
 * @param {(member: number) => unknown} [claim]  on a screen where a newcomer can ask for a seat
 */
export function memberList(page, claim) {
  const { members, free_seats } = page.view.table;
  const room = Boolean(free_seats);
  const addBot = () => page.send({ type: "addbot", bot: preferences.bot });
  return [
    h(
      "div",
      { class: "heading" },
      h("h2", {}, t(`web.members.${members.length ? "title" : "nobody"}`, { count: members.length })),
      isHost(page.view) && room && button(t("web.members.add-bot"), addBot, { look: "quiet", icon: "plus" }),
    ),
    h(
      "ul",
      { class: "people", "aria-label": t("web.members.list") },
      members.map((member) => row(page, member, claim)),
    ),
    me(page.view) &&
      room &&
      !page.view.table.settings.locked &&
      button(t("web.members.add-here"), () => page.seats.askToAdd(), {
        look: OFFLINE ? "" : "quiet",
        icon: "plus",
      }),
  ];
}

/**
 * @param {TablePage} page
 * @param {MemberInfo} member
 * @param {(member: number) => unknown} [claim]
 */
function row(page, member, claim) {
  const { table, you } = page.view;
  const mine = member.id === you.member && !page.seats.passing;
  const notes = [
    member.bot && t("web.members.bot"),
    member.bot && LEVELS.includes(member.bot) && t(`web.bot.${member.bot}`).toLowerCase(),
    member.id === table.host && t("web.members.host"),
    table.stage === "lobby" && member.id === table.settings.oldest && t("web.members.oldest"),
    teamOf(page.view, member.id) > 0 && t("web.members.team", { team: teamOf(page.view, member.id) }),
    Boolean(member.head_start) && t("web.members.fewer", { count: member.head_start }),
    ...whereabouts(member),
  ].filter(Boolean);
  const claimable = claim && member.claimable && !me(page.view) && !page.shared && !you.barred && !you.claim;
  const more = () => openDialog(member.name, () => actions(page, member.id), "menu");
  return h(
    "li",
    { "data-id": member.id },
    avatar(member, mine),
    h(
      "span",
      { class: "who" },
      h("b", {}, mine ? t("web.members.you", member) : member.name),
      h("span", { class: "soft" }, notes.join(" · ")),
    ),
    claimable
      ? button(t("web.members.claim"), () => claim(member.id), {
          key: `claim-${member.id}`,
        })
      : table.stage === "lobby"
        ? !table.proposal && agreement(member)
        : score(table, member),
    actions(page, member.id).length > 0 && iconButton("more", t("web.members.more", member), more),
  );
}

/** @param {MemberInfo} member */
export function whereabouts({ present, left, stand_in, sits_out }) {
  if (left) return [t("web.members.left")];
  return [
    !present && t("web.members.away"),
    stand_in && t(sits_out ? "web.members.sits-out" : "web.members.stood-in"),
  ];
}

/**
 * It is a change to the rules, so everyone is asked.
 * @param {TablePage} page
 * @param {MemberInfo} member
 */
function headStart(page, { id, head_start: fewer = 0 }) {
  /** @type {[number, string][]} */
  const choices = [...new Set([0, 1, 2, 3, 4, 5, fewer])].map((count) => [
    count,
    t(count ? "web.members.fewer" : "web.members.no-head-start", { count }),
  ]);
  return choice(t("web.members.head-start"), choices, fewer, (cards) => {
    closeDialog();
    page.send({ type: "headstart", member: id, cards });
  });
}

/** @param {MemberInfo} member */
function agreement({ agreed, sits_out, present }) {
  if (agreed) return h("span", { class: "agreed" }, icon("check"), t("web.members.agreed"));
  return !sits_out && present && h("span", { class: "soft" }, t("web.members.reading"));
}

/**
 * @param {TablePage} page
 * @param {number} id
 */
function actions(page, id) {
  const { view } = page;
  const { members, stage, settings } = view.table;
  const at = members.findIndex((member) => member.id === id);
  const member = members[at];
  const removed = member?.left && !member.claimable;
  if (!member || removed || !me(view)) return [];
  const late = overdue(view).find((one) => one.member === id);
  const host = isHost(view);
  const other = id !== view.you.member;
  const movable = host && members.length > 1 && (stage === "lobby" || stage === "between");
  const underWay = stage !== "lobby" && stage !== "finished";

  /** @param {number} by */
  const move = (by) => () => {
    const order = page.view.table.members.map((each) => each.id);
    const from = order.indexOf(id);
    order.splice((from + by + order.length) % order.length, 0, ...order.splice(from, 1));
    page.send({ type: "order", members: order });
  };
  const remove = () => page.send({ type: "remove", member: id });
  const askToRemove = () =>
    confirmFirst(
      t("web.members.remove-question", member),
      t("web.members.remove-consequence"),
      t("web.members.remove"),
      remove,
    );
  return [
    host &&
      member.bot &&
      botLevels(t("web.home.level"), member.bot, (bot) => page.send({ type: "setbot", member: id, bot })),
    host &&
      stage === "lobby" &&
      settings.oldest !== id &&
      button(
        t("web.members.make-oldest"),
        closing(() => page.send({ type: "configure", oldest: id })),
        { icon: "check" },
      ),
    !member.bot &&
      !view.table.proposal &&
      (stage === "lobby" || stage === "between") &&
      headStart(page, member),
    movable && button(t("web.members.earlier"), closing(move(-1)), { icon: "up" }),
    movable && button(t("web.members.later"), closing(move(1)), { icon: "down" }),
    member.claimable &&
      !page.seats.holds(id) &&
      button(t("web.members.take"), () => page.seats.askToAdd(member), { icon: "phone" }),
    other &&
      late &&
      button(
        t(wouldSitOut(late) ? "web.members.go-on-without" : "web.members.stand-in", member),
        closing(() => page.send({ type: "standin", member: id })),
        { icon: "bot" },
      ),
    host &&
      other &&
      !member.bot &&
      !member.left &&
      button(
        t("web.members.hand-over"),
        closing(() => page.send({ type: "handover", member: id })),
        { icon: "people" },
      ),
    host &&
      other &&
      button(t("web.members.remove"), underWay ? askToRemove : closing(remove), { icon: "close" }),
  ].filter(Boolean);
}

/** How a player is pictured, and their score. */

import { h, symbol } from "../dom.js";
import { t } from "../words.js";

/** @import { MemberInfo, TableInfo } from "../protocol.js" */

const PICTURES = ["house", "cat", "mug", "boat", "tulip", "fish", "cheese", "duck", "teapot", "clog"];

/** @param {MemberInfo | undefined} member */
export function avatar(member, orange = false) {
  const id = member?.id ?? 0;
  const props = { class: orange ? "avatar orange" : "avatar", "data-member": id };
  return h("span", props, symbol(`player-${PICTURES[id % PICTURES.length]}`));
}

/**
 * Rounds won, and points if this table counts any.
 * @param {TableInfo} table
 * @param {MemberInfo | undefined} member
 */
export function score(table, member) {
  const { wins = 0, points = 0 } = member ?? {};
  const counted = table.members.some((other) => other.points);
  const label = [
    t("web.score.wins", { count: wins }),
    ...(counted ? [t("web.score.points", { count: points })] : []),
  ];
  return h(
    "span",
    { class: wins ? "score" : "score none", role: "img", "aria-label": label.join(", ") },
    symbol("star"),
    wins,
    counted && h("span", { class: "points" }, t("web.score.short", { points })),
  );
}

/**
 * Those who would win now come first.
 * @param {TableInfo} table
 */
export function standings({ members, winners }) {
  /** @param {MemberInfo} member */
  const leads = (member) => Number(winners.includes(member.name));
  return [...members].sort((one, other) => leads(other) - leads(one) || other.wins - one.wins);
}

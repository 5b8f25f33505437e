/** How a player is pictured, and their score. */

import { h, symbol } from "../dom.js";
import { t } from "../words.js";

/** @import { MemberInfo, TableInfo } from "../protocol.js" */

const PICTURES = ["tulip", "cat", "mug", "boat", "duck", "teapot", "house", "fish", "cheese", "clog"];
/** The first bots at a table look like what they are called. */
const NAMESAKES = new Map(Object.entries({ Tulp: "tulip", Molen: "mill", Klomp: "clog", Kaas: "cheese" }));

/** @param {MemberInfo | undefined} member */
export function avatar(member, orange = false) {
  const id = member?.id ?? 0;
  const props = { class: orange ? "avatar orange" : "avatar", "data-member": id };
  const picture = (member?.bot && NAMESAKES.get(member.name)) || PICTURES[id % PICTURES.length];
  return h("span", props, symbol(`player-${picture}`));
}

/**
 * What decides the match: points if this table has counted any, and otherwise rounds won.
 * @param {TableInfo} table
 * @param {MemberInfo | undefined} member
 */
export function score(table, member) {
  const { wins = 0, points = 0 } = member ?? {};
  if (table.members.some((other) => other.points)) {
    const label = t("web.score.points", { count: points });
    return h(
      "span",
      { class: "score points", role: "img", "aria-label": label },
      t("web.score.short", { points }),
    );
  }
  const label = t("web.score.wins", { count: wins });
  return h(
    "span",
    { class: wins ? "score" : "score none", role: "img", "aria-label": label },
    symbol("star"),
    wins,
  );
}

/**
 * Those who would win now come first.
 * @param {TableInfo} table
 */
export function standings({ members, winners }) {
  /** @param {MemberInfo} member */
  const leads = (member) => Number(winners.includes(member.name));
  // Where someone has more points than a leader, they are penalty points.
  const best = members.find(leads)?.points ?? 0;
  const worth = members.some(({ points }) => points > best) ? -1 : 1;
  return [...members].sort(
    (one, other) => leads(other) - leads(one) || worth * (other.points - one.points) || other.wins - one.wins,
  );
}

/** How a player is pictured, and their score. */

import { h, symbol } from "../dom.js";
import { t } from "../words.js";

/** @import { Standings, TableInfo } from "../protocol.js" */
/** @typedef {{ id: number, name: string, bot: string | boolean | null }} Person */

const PICTURES = ["tulip", "cat", "mug", "boat", "duck", "teapot", "house", "fish", "cheese", "clog"];
/** The first bots at a table look like what they are called. */
const NAMESAKES = new Map(Object.entries({ Tulp: "tulip", Molen: "mill", Klomp: "clog", Kaas: "cheese" }));

/** @param {Person | undefined} member */
export function avatar(member, orange = false) {
  const id = member?.id ?? 0;
  const props = { class: orange ? "avatar orange" : "avatar", "data-member": id };
  const picture = (member?.bot && NAMESAKES.get(member.name)) || PICTURES[id % PICTURES.length];
  return h("span", props, symbol(`player-${picture}`));
}

/**
 * In the lobby after a rematch, those of the match before.
 * @param {TableInfo} table
 * @returns {Required<Standings>}
 */
export function finalScore(table) {
  return whole(table.last_match ?? table.standings);
}

/**
 * @param {Standings | undefined} counted
 * @returns {Required<Standings>}
 */
function whole(counted) {
  return { counting: "rounds", rounds: 0, lines: [], winners: [], ...counted };
}

/**
 * What decides the match: rounds won, or points.
 * @param {Pick<TableInfo, "standings">} table
 * @param {Person | undefined} member
 */
export function score(table, member) {
  const { counting, lines } = whole(table.standings);
  const count = lines.find((line) => line.member === member?.id)?.score ?? 0;
  if (counting !== "rounds") {
    const label = t("web.score.points", { count });
    return h(
      "span",
      { class: "score points", role: "img", "aria-label": label },
      t("web.score.short", { points: count }),
    );
  }
  const label = t("web.score.wins", { count });
  return h(
    "span",
    { class: count ? "score" : "score none", role: "img", "aria-label": label },
    symbol("star"),
    count,
  );
}

/**
 * The best first.
 * @param {Pick<TableInfo, "standings">} table
 */
export function standings(table) {
  return whole(table.standings).lines.map((line) => ({ ...line, id: line.member }));
}

/** One match in the score book, round by round. */

import { backend } from "../api.js";
import { iconButton } from "../controls.js";
import { h, icon, symbol } from "../dom.js";
import { lookBack } from "../on-request.js";
import { listed, locale, t } from "../words.js";

/** @import { PastMatch, PastRound } from "../protocol.js" */

/**
 * @param {string} code
 * @param {PastMatch} match
 * @param {number | null} member  whose device this is
 */
export function matchSheet(code, match, member) {
  const { number, date, winners, rules, standings } = match;
  const day = date ? new Date(date).toLocaleDateString(locale(), { dateStyle: "long" }) : "";
  const underWay = !match.ended;
  const outcome = winners.length
    ? t("book.won", { names: listed(winners), count: winners.length })
    : t(underWay ? "book.under-way" : "book.no-winner");
  const about = [day, listed(rules), t("book.rounds", { count: match.rounds.length })]
    .filter(Boolean)
    .join(" · ");
  const summary = h(
    "summary",
    {},
    h("span", { class: "who" }, h("b", {}, outcome), h("span", { class: "soft" }, about)),
    icon("down"),
  );
  const details = h("details", { id: `match-${number}` }, summary);

  /** @param {PastRound} round */
  function row(round) {
    const at = round.members.indexOf(member ?? 0);
    const open = () => lookBack({ code, match: number, round: round.number, seat: at < 0 ? null : at });
    const again = iconButton("replay", t("book.look-back", { round: round.number }), open);
    again.prepend(String(round.number));
    return h(
      "tr",
      {},
      h("th", { scope: "row" }, again),
      standings.map((line) => cell(match, round, line.member)),
    );
  }

  // Only when it is opened, since a book can have thousands of rounds.
  function drawSheet() {
    const heads = [
      t("book.round"),
      ...standings.map(({ name, left }) => (left ? `${name} (${t("web.members.left")})` : name)),
    ].map((name) => h("th", { scope: "col" }, name));
    const scores = standings.map(({ place, score }) => h("td", {}, place === null && !score ? "" : score));
    const record = backend.downloadLink(
      `/api/tables/${code}/record?match=${number}`,
      `pesten-${code}-${number}.txt`,
    );
    const table = h(
      "table",
      {},
      h("thead", {}, h("tr", {}, heads)),
      h("tbody", {}, match.rounds.map(row)),
      h("tfoot", {}, h("tr", {}, h("th", { scope: "row" }, t("web.score.title")), scores)),
    );
    details.append(
      h(
        "div",
        { class: "sheet", tabIndex: 0, role: "group", "aria-label": t("book.sheet", { number }) },
        table,
      ),
      h("p", { class: "soft" }, t(`book.legend.${match.counting.replace(" ", "-")}`)),
      h("a", { class: "button quiet", ...record }, icon("download"), t("web.result.record")),
    );
  }
  details.addEventListener("toggle", drawSheet, { once: true });
  return details;
}

/**
 * @param {PastMatch} match
 * @param {PastRound} round
 * @param {number} member
 */
function cell({ counting }, { members, players, winners, cards, points }, member) {
  const seat = members.indexOf(member);
  if (seat < 0)
    return h("td", {}, h("span", { class: "soft", role: "img", "aria-label": t("book.absent") }, "–"));
  const won = winners.includes(players[seat]);
  const star =
    won && h("span", { class: "score", role: "img", "aria-label": t("book.winner") }, symbol("star"));
  if (counting !== "rounds") return h("td", {}, star, (points[seat] > 0 || !won) && points[seat]);
  return h("td", {}, star || h("span", { class: "soft" }, cards[seat]));
}

/** The question that a move still needs an answer to: which suit, which rank or which player. */

import { letter, rankName, SUITS, split, suitName } from "../cards/names.js";
import { iconButton } from "../controls.js";
import { h, symbol } from "../dom.js";
import { avatar } from "../table/people.js";
import { memberAt } from "../table/view.js";
import { t } from "../words.js";

/** @import { View } from "../table/view.js" */

/**
 * The legal moves that play this card or give it away. There are several if it names a suit.
 * @param {string[]} moves
 * @param {string} card
 */
export function movesWith(moves, card) {
  return moves.filter((move) => move === card || move === `give:${card}` || move.startsWith(`${card}:`));
}

/**
 * Null if there is nothing to ask.
 * @param {View} view
 * @param {string | null} card  that was tapped, and names a suit
 * @param {string} advised
 * @param {{ pick(move: string, event: MouseEvent): void, cancel(): void }} answers
 */
export function picker(view, card, advised, { pick, cancel }) {
  const moves = card
    ? movesWith(view.moves, card)
    : view.moves.filter((move) => /^(suit|rank|player):/.test(move));
  if (!moves.length) return null;
  const kind = card ? "suit" : moves[0].split(":")[0];
  // A card that names its own suit is written without it.
  const options = moves.map((move) => ({ move, value: move.split(":")[1] ?? split(move).suit }));
  if (kind === "suit") options.sort((one, other) => SUITS.indexOf(one.value) - SUITS.indexOf(other.value));
  const buttons = options.map(({ move, value }) => {
    const onclick = (/** @type {MouseEvent} */ event) => pick(move, event);
    const props = {
      class: move === advised ? "button advised" : "button",
      title: move === advised ? t("web.pick.advised") : null,
      "data-key": move,
      "aria-label": kind === "rank" ? rankName(value) : null,
      onclick,
    };
    return h("button", props, option(view, kind, value));
  });
  const question = t(`web.pick.${kind}`);
  return h(
    "div",
    { class: `picker paper pick-${kind}`, role: "group", "aria-label": question },
    h(
      "div",
      { class: "question" },
      h("h2", {}, question),
      card && iconButton("close", t("web.pick.cancel"), cancel),
    ),
    h("div", { class: "options" }, buttons),
  );
}

/**
 * @param {View} view
 * @param {string} kind
 * @param {string} value
 */
function option(view, kind, value) {
  if (kind === "suit")
    return [
      h("span", { "data-suit": value }, symbol(`suit-${value}`)),
      h("span", { class: "suit-name" }, suitName(value)),
    ];
  if (kind === "rank") return letter(value);
  const seat = Number(value);
  const count = view.round?.counts[seat];
  return [
    avatar(memberAt(view, seat)),
    h("span", { class: "name" }, view.table.seats[seat]),
    h("span", { class: "soft", role: "img", "aria-label": t("web.play.cards", { count }) }, count),
  ];
}

/** Icons, cards and the marks of effects, as views. */

import { effects } from "../cards/badges.js";
import { letter, rankNotation } from "../cards/names.js";
import "../cards/playing-card.js";
import { h, icon as sharedIcon, svg, symbol } from "../dom.js";
import { picture, v } from "./view.js";

/** @type {Record<string, string>} */
const OWN_ICONS = {
  undo: "M9 14 4 9l5-5M4 9h10.5a5.5 5.5 0 0 1 0 11H11",
  alert: "M12 3.5 2.5 20h19zM12 10v4.5M12 17.3v.1",
  globe: "M3 12a9 9 0 1 0 18 0 9 9 0 1 0-18 0h18M12 3c-5 5-5 13 0 18 5-5 5-13 0-18",
  options: "M4 7h8M18 7h2M4 17h2M12 17h8M12 7a3 3 0 1 0 6 0 3 3 0 1 0-6 0M6 17a3 3 0 1 0 6 0 3 3 0 1 0-6 0",
  copy: "M8.5 8.5H20V20H8.5zM15.5 8.5V4H4v11.5h4.5",
  bin: "M4 6.5h16M9 6.5v-3h6v3M6 6.5l1 14h10l1-14M10 10.5v6M14 10.5v6",
  folder: "M3 5.5h6.5l2 2.5H21v11H3z",
};
const STROKE = { fill: "none", stroke: "currentColor", "stroke-width": 2.2, "stroke-linejoin": "round" };

/** @param {string} name */
export function icon(name) {
  return picture(`icon ${name}`, () => {
    if (!(name in OWN_ICONS)) return sharedIcon(name);
    const path = svg("path", { d: OWN_ICONS[name], ...STROKE, "stroke-linecap": "round" });
    return svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, path);
  });
}

/** @param {string} badge */
export function marks(badge) {
  return picture(`marks ${badge}`, () =>
    h("span", { class: "marks", "aria-hidden": true }, effects(badge)[0]),
  );
}

/** @param {number} rank */
export function rankPicture(rank) {
  const id = `rank-${letter(rankNotation(rank))}`;
  return picture(id, () => symbol(id, "rank"));
}

/** @param {string} suit */
export function suitPicture(suit) {
  return v(
    "span",
    { class: "suit", "data-suit": suit },
    picture(suit, () => symbol(`suit-${suit}`)),
  );
}

/**
 * A few cards in a fan, with the badge on the one in front.
 * @param {string[]} cards
 * @param {string} badge
 */
export function fan(cards, badge) {
  const shown = cards.length ? cards : [""];
  return v(
    "span",
    { class: "card-fan", "aria-hidden": true, "data-count": shown.length },
    shown.map((card, at) => v("playing-card", { card, badge: at === shown.length - 1 ? badge : "" })),
  );
}

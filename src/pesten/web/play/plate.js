/** The middle of the table: the two piles, what is asked for, and the direction of play round the rim. */

import { cardName, letter, rankName, rankNotation, split, suitName } from "../cards/names.js";
import { h, refill, svg, symbol } from "../dom.js";
import { t } from "../words.js";

/** @import { Asked, RoundInfo } from "../protocol.js" */
/** @import { View } from "../table/view.js" */
/** @import { TablePage } from "../table/table-page.js" */

const STEPS = 240; // round the rim
const BETWEEN_MARKS = 18.3; // a twentieth of the way
const IN_SIGHT = 3; // cards of the discard
const MOST_ASKED = 4;

let plates = 0; // a round that is looked back on lies over the one that is played

export class Plate {
  stock = h("playing-card");
  discard = h("div", { class: "discard" });
  #left = h("span", { class: "left", id: `stock-size-${++plates}` });
  #takes = h("span", { class: "pill", id: `stock-takes-${plates}` });
  #asked = h("p", { class: "pill asked" });
  #penalty = h("p", { class: "penalty" });
  #rim = rim();
  #draw;
  #page;

  /**
   * @param {Pick<TablePage, "view" | "badge">} page
   * @param {(event: MouseEvent) => void} [onclick]  on the stock
   */
  constructor(page, onclick) {
    this.#page = page;
    const props = {
      class: "stock",
      "aria-label": t("web.play.draw"),
      "aria-describedby": `${this.#takes.id} ${this.#left.id}`,
      onclick,
    };
    this.#draw = h("button", props, this.stock, this.#takes);
    const piles = [
      h("div", { class: "pile" }, this.#draw, this.#left),
      h("div", { class: "pile" }, this.discard, this.#asked, this.#penalty),
    ];
    this.element = h("div", { class: "plate" }, this.#rim, piles);
  }

  /**
   * @param {View} view
   * @param {RoundInfo} round
   * @param {boolean} mayDraw
   * @param {boolean} mustDraw  or is advised to
   */
  draw({ asked, draws }, round, mayDraw, mustDraw) {
    const { penalty, clockwise, stock_size: count } = round;
    const onlooker = typeof this.#page.view.you.seat !== "number";
    this.#draw.disabled = onlooker;
    this.#draw.setAttribute("aria-disabled", String(!mayDraw));
    this.#draw.classList.toggle("must", mustDraw);
    this.#draw.classList.toggle("empty", !count);
    refill(
      this.#left,
      h("span", { "aria-hidden": true }, onlooker ? t("web.play.cards", { count }) : count),
      h("span", { class: "unseen" }, t("web.play.stock", { count })),
    );
    this.#rim.classList.toggle("anticlockwise", !clockwise);
    this.#rim.setAttribute("aria-label", t(clockwise ? "web.play.clockwise" : "web.play.anticlockwise"));
    refill(this.#asked, h("span", { class: "unseen" }, t("web.play.asked")), asked && inShort(asked));
    this.#asked.title = asked?.text ?? "";
    refill(this.#takes, draws && draws > 1 ? t("web.play.draw-many", { count: draws }) : t("web.play.draw"));
    this.#penalty.hidden = !penalty;
    this.#penalty.classList.toggle("skip", !penalty?.draw);
    if (!penalty) return;
    const price = penalty.draw ? `+${penalty.draw}` : t("web.play.skips", { count: penalty.skip });
    refill(this.#penalty, h("span", { class: "unseen" }, t("web.play.penalty")), price);
  }

  /** @param {string[]} pile */
  lay(pile) {
    const cards = pile.slice(-IN_SIGHT).map((card, index, shown) => {
      const depth = pile.length - shown.length + index;
      const top = index === shown.length - 1;
      const face = h("playing-card", { card, badge: this.#page.badge(card), "aria-hidden": true });
      const props = top
        ? { role: "img", "aria-label": t("web.play.top", { card: cardName(card) }) }
        : { "--turn": `${depth % 2 ? 7 : -6}deg` };
      return h("div", props, face);
    });
    refill(this.discard, cards);
  }
}

/**
 * What the table asks for, as short as the label under the discard has to be.
 * @param {Asked} asked
 */
function inShort({ anything, suits = [], ranks = [], cards = [] }) {
  if (anything) return t("web.play.anything");
  if (suits.length === 1) return suit(suits[0]);
  const named = ranks.map(rankNotation);
  if (named.length === 1 && !suits.length && !cards.length) return rankName(named[0]);
  /** @type {(each: string, label: string, after?: string) => HTMLElement} */
  const sign = (each, label, after) =>
    h("span", { "data-suit": each, role: "img", "aria-label": label }, symbol(`suit-${each}`), after);
  const parts = [
    ...suits.map((each) => sign(each, suitName(each))),
    ...named.map((rank) => h("span", {}, rank === "JOKER" ? rankName(rank) : letter(rank))),
    ...cards.map((card) => sign(split(card).suit, cardName(card), letter(split(card).rank))),
  ];
  if (!parts.length) return t("web.play.nothing");
  const shown = parts.length > MOST_ASKED ? [...parts.slice(0, MOST_ASKED - 1), "…"] : parts;
  return shown.length === 2 ? [shown[0], ` ${t("web.play.or")} `, shown[1]] : shown;
}

/** @param {string} each */
function suit(each) {
  return [h("span", { "data-suit": each }, symbol(`suit-${each}`)), suitName(each)];
}

/**
 * A point on a rounded oblong, between an ellipse and a rectangle.
 * @param {number} turn  from 0 to 1, clockwise
 * @param {number} inset
 */
function onRim(turn, inset) {
  const [cos, sin] = [Math.cos(turn * 2 * Math.PI), Math.sin(turn * 2 * Math.PI)];
  const radius = (Math.abs(cos) ** 3 + Math.abs(sin) ** 3) ** (-1 / 3);
  return [66 + (66 - inset) * radius * cos, 50 + (50 - inset) * radius * sin];
}

function rim() {
  /** @param {number} inset */
  const outline = (inset) => Array.from({ length: STEPS }, (_, step) => onRim(step / STEPS, inset));
  const marks = [];
  let walked = 0;
  for (const [step, [x, y]] of outline(4).entries()) {
    const [nextX, nextY] = onRim((step + 1) / STEPS, 4);
    walked += Math.hypot(nextX - x, nextY - y);
    if (walked < (marks.length + 0.5) * BETWEEN_MARKS) continue;
    const angle = (Math.atan2(nextY - y, nextX - x) * 180) / Math.PI;
    /** @type {Record<string, string>} */
    const shape =
      marks.length % 2
        ? { class: "leaf", d: "M-2 0q2-2 4 0-2 2-4 0" }
        : { class: "arrow", d: "M-3 0h6M1-2l2 2-2 2" };
    marks.push(svg("path", { ...shape, transform: `translate(${x} ${y}) rotate(${angle})` }));
  }
  const edge = ["shadow", "edge"].map((part) =>
    svg("polygon", { class: part, points: outline(0).join(" ") }),
  );
  const well = svg("polygon", { class: "well", points: outline(8).join(" ") });
  return svg("svg", { class: "rim", viewBox: "0 0 132 100", role: "img" }, edge, well, marks);
}

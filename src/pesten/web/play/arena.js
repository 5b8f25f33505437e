/** The other players, seated round the plate. */

import { h, icon, refill, symbol } from "../dom.js";
import { avatar, score } from "../table/people.js";
import { memberAt, teamOf } from "../table/view.js";
import { t } from "../words.js";
import { arrangeSeats } from "./layout.js";

/** @import { RoundInfo } from "../protocol.js" */
/** @import { View } from "../table/view.js" */

const ROOMY_TEXT = 17; // pixels, from which a long name can take two lines of smaller text

export class Arena {
  #list = h("ul", { class: "seats", "aria-label": t("web.members.list") });
  /** @type {Map<number, HTMLElement>} clockwise from this player's left */
  #seats = new Map();
  #plate;

  /** @param {HTMLElement} plate */
  constructor(plate) {
    this.#plate = plate;
    this.element = h("div", { class: "arena" }, this.#list, plate);
    new ResizeObserver(() => this.arrange()).observe(this.element);
  }

  /**
   * @param {View} view
   * @param {RoundInfo} round
   */
  draw(view, round) {
    const mine = view.you.seat ?? -1;
    const others = round.counts
      .map((_, step) => (mine + 1 + step) % round.counts.length)
      .filter((seat) => seat !== mine);
    if (others.join() !== [...this.#seats.keys()].join()) {
      this.#seats = new Map(others.map((seat) => [seat, h("li", { class: "seat" })]));
      this.#list.replaceChildren(...this.#seats.values());
      this.arrange();
    }
    for (const [seat, element] of this.#seats) {
      element.classList.toggle("on-turn", seat === round.turn);
      refill(element, player(view, round, seat));
    }
  }

  /**
   * Where that seat holds its cards.
   * @param {number} seat
   */
  cardsOf(seat) {
    return this.#seats.get(seat)?.querySelector(".count");
  }

  /** @param {number} seat */
  portraitOf(seat) {
    return this.#seats.get(seat)?.querySelector(".avatar");
  }

  arrange() {
    const { clientWidth, clientHeight } = this.element;
    if (!clientWidth) return;
    const { text, plate, seats } = arrangeSeats(clientWidth, clientHeight, this.#seats.size);
    this.#list.style.fontSize = `${text}px`;
    this.#list.classList.toggle("roomy", text >= ROOMY_TEXT);
    this.#plate.style.cssText = `left: ${plate.x}px; top: ${plate.y}px; --size: ${plate.height}px; width: ${plate.width}px`;
    for (const [index, element] of [...this.#seats.values()].entries()) {
      const { x, y, width } = seats[index];
      element.style.cssText = `left: ${x}px; top: ${y}px; --width: ${width}px`;
    }
  }
}

/**
 * @param {View} view
 * @param {RoundInfo} round
 * @param {number} seat
 */
function player(view, round, seat) {
  const member = memberAt(view, seat);
  const count = round.counts[seat];
  const place = round.places.indexOf(seat) + 1;
  const cards = place
    ? mark("count out", t("web.play.out"), icon("check"))
    : round.dropped?.includes(seat)
      ? mark("count out", t("web.play.dropped"), icon("close"))
      : mark(count > 1 ? "count several" : "count", t("web.play.cards", { count }), count);
  return [
    h(
      "span",
      { class: "label" },
      h("b", { class: "name", "--letters": view.table.seats[seat].length }, view.table.seats[seat]),
      score(view.table, member),
      teamMark(view, member?.id),
    ),
    h("span", { class: "portrait" }, avatar(member, seat === round.turn), cards, marks(view, round, seat)),
    seat === round.turn && h("span", { class: "unseen" }, t("web.play.on-turn")),
  ];
}

/**
 * @param {View} view
 * @param {number | undefined} member
 */
function teamMark(view, member) {
  const team = teamOf(view, member);
  const seated = typeof view.you.seat === "number";
  const mine = seated && team === teamOf(view, view.you.member ?? 0);
  return (
    team > 0 &&
    (mine || !seated) &&
    h("span", { class: "team" }, mine ? t("web.play.partner") : t("web.members.team", { team }))
  );
}

/**
 * What everyone must be able to see about a seat. That it owes a knock is not among them.
 * @param {View} view
 * @param {RoundInfo} round
 * @param {number} seat
 */
export function marks(view, round, seat) {
  const member = memberAt(view, seat);
  const skips = round.skips[seat];
  return [
    seat === round.dealer && mark("mark dealer", t("web.play.dealer"), t("web.play.dealer-letter")),
    round.knocked.includes(seat) && mark("mark knocked", t("web.play.knocked"), icon("knock")),
    skips > 0 && mark("mark absent", t("web.play.skips", { count: skips }), symbol("effect-skip")),
    member?.stand_in
      ? mark("mark absent", t("web.members.stood-in"), icon("bot"))
      : member?.present === false && mark("mark absent", t("web.members.away"), icon("away")),
  ];
}

/**
 * @param {string} look
 * @param {string} label
 * @param {Node | string | number} content
 */
function mark(look, label, content) {
  return h("span", { class: look, role: "img", "aria-label": label, title: label }, content);
}

/** The table's own seats, plate, story line and hands, drawn from a position in which every card shows. */

import { h, icon, refill } from "../dom.js";
import { Arena, marks } from "../play/arena.js";
import { Hand } from "../play/hand.js";
import { News } from "../play/news.js";
import { Plate } from "../play/plate.js";
import { avatar } from "../table/people.js";
import { advance, memberAt } from "../table/view.js";
import { t } from "../words.js";

/** @import { RoundInfo, TableInfo } from "../protocol.js" */
/** @import { View } from "../table/view.js" */
/** @import { CostlyMove, Opened, Position } from "./types.js" */

const SLACK = 12; // pixels of a hand that may be cut off unmentioned

export class OpenBoard {
  /** As an onlooker's, since nothing can be played. */
  view;
  /** It says that the list goes on, which a row that ends at the edge would hide. No button, as in a hand. */
  more = h("span", { class: "more", "aria-hidden": true, hidden: true, onclick: () => this.#scrollOn() });
  #seat;
  #plate;
  #arena;
  #news;
  #rows;

  /**
   * @param {Opened} opened
   * @param {number | null} seat  whose place is at the near side
   * @param {() => void} openLog
   */
  constructor(opened, seat, openLog) {
    const names = opened.summary.players;
    this.rules = opened.rules;
    const table = tableOf(opened);
    this.view = advance(undefined, {
      type: "update",
      seq: 0,
      table,
      you: {},
      rules: opened.record,
      restart: true,
    });
    this.#seat = seat;
    this.#plate = new Plate(this);
    this.#arena = new Arena(this.#plate.element);
    this.#news = new News(this, openLog);
    this.#news.yours.setAttribute("aria-label", t("look-back.analysis.note"));
    this.#rows = names.map((name, each) => row(name, each === seat));
    const clockwise = names.map((_, step) => this.#rows[((seat ?? 0) + step) % names.length].element);
    this.arena = this.#arena.element;
    this.telling = h(
      "div",
      { class: "telling" },
      this.#news.yours,
      h("div", { class: "told" }, this.#news.element),
    );
    this.hands = h(
      "ul",
      { class: "hands", tabIndex: 0, "aria-label": t("look-back.board.hands") },
      clockwise,
    );
    this.hands.addEventListener("scroll", () => this.#showMore());
    const sizes = new ResizeObserver(() => this.#showMore());
    for (const element of [this.hands, ...clockwise]) sizes.observe(element);
  }

  /** @param {string} card */
  badge(card) {
    return this.rules.cards?.[card]?.badge ?? "";
  }

  /**
   * @param {Position} position
   * @param {CostlyMove} [mistake]  that is about to be made
   */
  draw({ round: stood, hands, fresh, playable, asked, story }, mistake) {
    const round = stood.phase === "over" ? { ...stood, turn: -1 } : stood;
    this.view = { ...this.view, round, asked, news: story, happened: mistake ? compared(mistake) : [] };
    const seated = {
      ...this.view,
      you: this.#seat === null ? {} : { seat: this.#seat, member: this.#seat + 1 },
    };
    this.arena.classList.toggle("over", stood.phase === "over");
    this.#arena.draw(seated, round);
    this.#plate.draw(this.view, round, false, false);
    this.#plate.lay(round.discard);
    this.#news.tell(this.view);
    for (const [seat, { element, portrait, hand }] of this.#rows.entries()) {
      const onTurn = seat === round.turn;
      element.classList.toggle("on-turn", onTurn);
      refill(portrait, portraitOf(seated, round, seat));
      hand.draw({
        cards: hands[seat],
        fresh: fresh[seat],
        chosen: onTurn && mistake?.made_card ? [mistake.made_card] : [],
        advised: (onTurn && mistake?.better_card) || undefined,
        choosing: false,
        playable: (card) => onTurn && playable.includes(card),
        prices: {},
        notes: this.rules.cards ?? {},
        players: hands.length,
      });
    }
  }

  /**
   * Scrolls to the last of these hands, and keeps the others in sight as far as they fit.
   * @param {(number | null)[]} seats
   */
  reveal(seats) {
    for (const seat of seats) this.#rows[seat ?? -1]?.element.scrollIntoView({ block: "nearest" });
  }

  focusNote() {
    this.#news.yours.querySelector("p")?.focus();
  }

  #showMore() {
    const edge = this.hands.getBoundingClientRect().bottom + SLACK;
    const count = this.#rows.filter(({ element }) => element.getBoundingClientRect().bottom > edge).length;
    this.more.hidden = !count;
    refill(this.more, icon("down"), t("web.play.more", { count }));
  }

  #scrollOn() {
    this.hands.scrollTop += this.hands.clientHeight * 0.8;
  }
}

/**
 * What was chosen and what was better, as sentences.
 * @param {CostlyMove} mistake
 */
export function compared({ made, chance, better, better_chance }) {
  return [
    t("look-back.analysis.made", { move: made, chance }),
    t("look-back.analysis.better", { move: better, chance: better_chance }),
  ];
}

/**
 * A record knows seats and names only. Members count from 1, and one with a bot's name gets its picture.
 * @param {Opened} opened
 */
function tableOf({ summary: { players }, teams }) {
  return /** @type {TableInfo} */ ({
    seats: players,
    seated: players.map((_, seat) => seat + 1),
    members: players.map((name, seat) => ({ id: seat + 1, name, bot: name })),
    teams: teams.map((team) => team.map((seat) => seat + 1)),
  });
}

/**
 * @param {string} name
 * @param {boolean} you
 */
function row(name, you) {
  const [hand, portrait] = [new Hand(), h("span", { class: "portrait" })];
  hand.element.setAttribute("aria-label", t("look-back.board.hand", { name, you }));
  hand.element.removeAttribute("tabindex");
  const label = h("b", { class: "name", title: name }, you ? t("look-back.board.you") : name);
  return {
    hand,
    portrait,
    element: h("li", {}, h("span", { class: "holder" }, portrait, label), hand.element),
  };
}

/**
 * The others have their marks at the table.
 * @param {View} view
 * @param {RoundInfo} round
 * @param {number} seat
 */
function portraitOf(view, round, seat) {
  const onTurn = seat === round.turn;
  return [
    avatar(memberAt(view, seat), onTurn),
    seat === view.you.seat && marks(view, round, seat),
    onTurn && h("span", { class: "unseen" }, t("web.play.on-turn")),
  ];
}

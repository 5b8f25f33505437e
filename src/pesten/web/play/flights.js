/** Which cards travel from where to where, for the events of an update. */

import { sound } from "../sounds.js";
import { fly, spot } from "./travel.js";

/** @import { Event } from "../protocol.js" */
/** @import { TablePage } from "../table/table-page.js" */
/** @import { Arena } from "./arena.js" */
/** @import { Hand } from "./hand.js" */
/** @import { Plate } from "./plate.js" */
/** @import { Spot } from "./travel.js" */

const MOST_FLYING = 8; // for one draw or gift
const STAGGER = 55;

export class Flights {
  #page;
  #hand;
  #plate;
  #arena;

  /**
   * @param {TablePage} page
   * @param {{ hand: Hand, plate: Plate, arena: Arena }} parts
   */
  constructor(page, { hand, plate, arena }) {
    this.#page = page;
    this.#hand = hand;
    this.#plate = plate;
    this.#arena = arena;
  }

  /**
   * Brings a played card to the discard.
   * @param {number | null | undefined} seat
   * @param {string} card
   * @param {Spot | null} [from]  where it was let go, if it was dragged
   */
  play(seat, card, from) {
    const mine = seat === this.#page.view.you.seat;
    const start = from ?? spot(mine ? this.#hand.find(card) : this.#arena.cardsOf(seat ?? -1));
    sound("card");
    return fly(start, spot(this.#plate.discard), { card, badge: this.#page.badge(card) });
  }

  /**
   * Brings cards to the hands that, on the screen, have just got them.
   * @param {Event[]} events
   */
  bring(events) {
    const { stock, discard } = this.#plate;
    const flights = events.flatMap((event) => {
      if (event.type === "Reshuffled") return [fly(spot(discard), spot(stock))];
      if (event.type === "Dealt" || event.type === "Drew") return this.#bring(stock, event.seat, event);
      return event.type === "Gave" ? this.#bring(this.#cardsOf(event.seat), event.to, event) : [];
    });
    if (flights.length) sound("card");
    return Promise.all(flights);
  }

  /**
   * @param {Element | null | undefined} source
   * @param {number} seat
   * @param {{ count: number, cards: string[] | null }} what
   */
  #bring(source, seat, { count, cards }) {
    const from = spot(source);
    const mine = seat === this.#page.view.you.seat;
    return Array.from({ length: Math.min(count, mine ? MOST_FLYING : MOST_FLYING / 2) }, (_, index) => {
      const hides = mine && cards ? this.#hand.find(cards[index]) : null;
      return fly(from, spot(hides ?? this.#cardsOf(seat)), { delay: index * STAGGER, hides });
    });
  }

  /** @param {number} seat */
  #cardsOf(seat) {
    return this.#arena.cardsOf(seat) ?? this.#hand.element.querySelector("playing-card");
  }
}

/** From a tap to a move that the table has answered, with the questions in between. */

import { expectBack } from "../back.js";
import { isDoubleTap } from "../double-tap.js";
import { clearToast, toastForThisStep } from "../toast.js";
import { t } from "../words.js";
import { movesWith } from "./picker.js";
import { shake } from "./travel.js";

/** @import { TablePage } from "../table/table-page.js" */
/** @import { Flights } from "./flights.js" */
/** @import { Hand } from "./hand.js" */
/** @import { Spot } from "./travel.js" */

/**
 * @typedef {object} Choosing  which holds for one step
 * @property {number} step
 * @property {{ move: string, card: string | null, landed: Promise<unknown> | null } | null} sent  shown as made
 * @property {string | null} naming  the card that waits for its suit
 * @property {string | null} warned  the card whose price was told, and that waits for a second tap
 * @property {number} shownAt
 * @property {boolean} cheating  the hand offers its cheats, in place of its honest moves
 * @property {string} advised  the move of a hint, or of the guided round
 */

export class Mover {
  /** @type {Choosing | null} */
  #choosing = null;
  /** @type {MouseEvent | null} */
  #lastTap = null;
  #challenging = false;
  #page;
  #board;

  /**
   * @param {TablePage} page
   * @param {{ hand: Hand, stock: Element, flights: Flights, changed(): void, moving(): void, mistaken(): void }} board
   */
  constructor(page, board) {
    this.#page = page;
    this.#board = board;
  }

  now() {
    const { round, lesson } = this.#page.view;
    const step = round?.step ?? 0;
    if (this.#choosing?.step !== step)
      this.#choosing = {
        step,
        shownAt: performance.now(),
        sent: null,
        naming: null,
        warned: null,
        cheating: false,
        advised: "",
      };
    if (lesson) this.#choosing.advised = this.#choosing.sent ? "" : (lesson.move ?? "");
    return this.#choosing;
  }

  /** What a tap can do now. A throw or a cheat is written as the play that it is, and `way` says which. */
  offered() {
    const { moves, cheats, interruptions } = this.#page.view;
    const way = this.now().cheating && cheats.length ? "cheat:" : moves.length ? "" : "throw:";
    const others = [...cheats, ...interruptions].filter((move) => move.startsWith(way));
    return { way, moves: way ? others.map((move) => move.slice(way.length)) : moves };
  }

  /** Cheating takes this first, so that no slip of the finger is one. */
  toggleCheating() {
    const now = this.now();
    if (now.sent) return;
    now.cheating = !now.cheating;
    this.#lift({ naming: null, warned: null });
    if (now.cheating) toastForThisStep(t("web.play.cheating"));
  }

  async challenge() {
    const { step, shownAt } = this.now();
    if (this.#challenging) return;
    this.#challenging = true;
    await this.#page.send({ type: "play", move: "challenge", step, waited: secondsSince(shownAt) });
    this.#challenging = false;
  }

  /**
   * @param {HTMLElement} held
   * @param {MouseEvent} event
   * @param {Spot | null} [from]  where it was let go, if it was dragged
   */
  tap(held, event, from) {
    const { round, prices, priceReasons, needsNoSuit } = this.#page.view;
    const { moves } = this.offered();
    const [card, now] = [held.dataset.card ?? "", this.now()];
    if (now.sent || now.naming === card || this.#repeats(event)) return;
    const options = movesWith(moves, card);
    if (!options.some((move) => this.allows(move))) {
      shake(held);
      return this.try(options[0] ?? (round?.phase === "give" ? `give:${card}` : card), event);
    }
    if (card in prices && now.warned !== card) {
      this.#lift({ naming: null, warned: card }, event);
      return toastForThisStep(t("web.play.price", { why: priceReasons[card] }));
    }
    if (options.length > 1 && !needsNoSuit.includes(card))
      return this.#lift({ naming: card, warned: null }, event);
    this.try(options.includes(card) ? card : options[0], event, from);
  }

  /** Gives whether a card was waiting. */
  putBack() {
    const { naming, warned } = this.now();
    this.#lift({ naming: null, warned: null });
    return Boolean(naming ?? warned);
  }

  async advise() {
    const asked = this.now();
    const advice = (await this.#page.send({ type: "hint", step: asked.step }))?.advice;
    if (!advice || asked !== this.now() || asked.sent) return; // the player did not wait for it
    asked.advised = advice.move;
    this.#board.changed();
    toastForThisStep(advice.text);
  }

  /**
   * A move that is not allowed is sent too, since the table has the words for why not.
   * @param {string} move
   * @param {MouseEvent} [event]
   * @param {Spot | null} [from]
   */
  async try(move, event, from) {
    const [page, board, now] = [this.#page, this.#board, this.now()];
    const { round, cards, you } = page.view;
    if (!round || now.sent || this.#repeats(event)) return;
    const { step } = round;
    const { way } = this.offered();
    if (!this.allows(move)) {
      if (way === "cheat:") return toastForThisStep(t("web.play.cheating"));
      if (move === "draw") shake(board.stock);
      board.mistaken();
      if (page.lost === null) page.send({ type: "play", move, step });
      return;
    }
    this.#note(event);
    const card = cards.find((held) => held === move.split(":")[0]) ?? null;
    const answer = page.send({
      type: "play",
      move: page.knocker.along(way + move, card ? cards.length - 1 : null),
      step,
      ...(way === "throw:" && { waited: secondsSince(now.shownAt) }),
    });
    board.moving();
    const sent = { move, card, landed: card ? board.flights.play(you.seat, card, from) : null };
    sent.landed?.then(() => {
      sent.landed = null;
      if (this.now().sent === sent) board.changed();
    });
    Object.assign(now, { sent, naming: null, warned: null, advised: "" });
    clearToast();
    // On a slow phone, closing up a large hand takes longer than a tap may, so the card leaves a frame earlier.
    if (card) board.hand.letGo(card).then(board.changed);
    else board.changed();
    if (!(await answer)) page.knocker.takeBack();
    else if (page.latest.round?.step !== step) return;
    now.sent = null;
    board.changed();
  }

  /**
   * The guided round takes only the move that it is teaching.
   * @param {string} move
   */
  allows(move) {
    const { lesson } = this.#page.view;
    return this.offered().moves.includes(move) && (!lesson?.move || lesson.move === move);
  }

  /**
   * @param {Pick<Choosing, "naming" | "warned">} waiting
   * @param {MouseEvent} [event]
   */
  #lift(waiting, event) {
    this.#note(event);
    Object.assign(this.now(), waiting);
    if (waiting.naming) expectBack();
    clearToast();
    this.#board.changed();
  }

  /** @param {MouseEvent} [event] */
  #note(event) {
    this.#lastTap = event ?? null;
  }

  /**
   * The second half of a double tap would hit whatever has slid under the finger, or pay a price unread.
   * @param {MouseEvent} [event]
   */
  #repeats(event) {
    return Boolean(event && isDoubleTap(this.#lastTap, event));
  }
}

/** @param {number} time */
function secondsSince(time) {
  return Math.round(performance.now() - time) / 1000;
}

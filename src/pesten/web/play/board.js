/** The screen of a round. What can be done comes from the table's legal moves, and from nothing else. */

import { button, iconButton } from "../controls.js";
import { h, refill } from "../dom.js";
import { sound } from "../sounds.js";
import { topBar } from "../table/menu.js";
import { speak } from "../table/reactions.js";
import { memberAt } from "../table/view.js";
import { clearToast, toast } from "../toast.js";
import { t } from "../words.js";
import { Arena } from "./arena.js";
import { Bar } from "./bar.js";
import { Countdown } from "./countdown.js";
import { Hand } from "./hand.js";
import { News } from "./news.js";
import { movesWith, picker } from "./picker.js";
import { Plate } from "./plate.js";
import { Side } from "./side.js";
import { withCards } from "./story.js";
import { fly, shake, spot } from "./travel.js";

/** @import { Event } from "../protocol.js" */
/** @import { View } from "../table/view.js" */
/** @import { Visit } from "../table/visit.js" */

const DOUBLE_TAP = { milliseconds: 350, pixels: 24 };
const MOST_FLYING = 8; // for one draw or gift
const STAGGER = 55;

export class Board {
  /** @type {{ step: number, move: string, card: string | null, landed: Promise<unknown> | null } | null} Shown as made, until the table answers. */
  #sent = null;
  /** @type {{ step: number, card: string } | null} */
  #naming = null;
  /** @type {{ step: number, move: string } | null} */
  #advice = null;
  #lastTap = { timeStamp: -Infinity, clientX: 0, clientY: 0 };
  #top = h("div", { class: "top" });
  #countdown = new Countdown();
  #asking = h("div", { class: "asking" });
  #pass = button(t("web.play.pass"), (event) => this.#try("pass", event), { look: "go" });
  #hint = iconButton("hint", t("web.play.hint"), () => this.#advise());
  #hand = new Hand((card, held, event) => this.#tap(card, held, event));
  #visit;
  #news;
  #plate;
  #arena;
  #bar;
  #side;

  /** @param {Visit} visit */
  constructor(visit) {
    this.#visit = visit;
    this.#news = new News(visit);
    this.#plate = new Plate(visit, (event) => this.#try("draw", event));
    this.#arena = new Arena(this.#plate.element);
    this.#bar = new Bar(visit);
    this.#side = new Side(visit);
    const telling = h(
      "div",
      { class: "telling" },
      h("div", { class: "told toast-home" }, this.#news.element),
      this.#countdown.element,
      this.#hint,
      this.#pass,
      this.#asking,
    );
    const parts = [
      this.#top,
      this.#arena.element,
      telling,
      this.#hand.element,
      this.#bar.element,
      this.#side.element,
    ];
    this.element = h("div", { class: "board" }, parts);
    const keys = (/** @type {KeyboardEvent} */ event) =>
      this.element.isConnected ? this.#key(event) : removeEventListener("keydown", keys);
    addEventListener("keydown", keys);
  }

  draw() {
    const { view } = this.#visit;
    if (!view.round) return;
    this.element.classList.toggle("onlooker", typeof view.you.seat !== "number");
    refill(this.#top, topBar(this.#visit));
    this.#arena.draw(view, view.round);
    this.#side.draw();
    this.#countdown.draw(view);
    this.#drawOwnPart();
    this.#news.tell(view.news);
  }

  /** All that a tap can change before the table has answered. */
  #drawOwnPart() {
    const { view, rules } = this.#visit;
    const { round } = view;
    if (!round) return;
    if (this.#sent?.step !== round.step) this.#sent = null;
    if (this.#naming?.step !== round.step) this.#naming = null;
    if (this.#advice?.step !== round.step || this.#sent) this.#advice = null;
    const advised = this.#advice?.move ?? "";
    const played = this.#sent?.card;
    const naming = this.#naming?.card ?? null;
    const moves = this.#sent ? [] : view.moves;
    const given = this.#sent?.move.startsWith("give:") ? [this.#sent.move.slice(5)] : [];

    this.#hand.draw({
      cards: view.cards.filter((_, index) => index !== view.cards.indexOf(played ?? "")),
      fresh: view.fresh,
      chosen: naming ? [naming] : [...view.picked, ...given],
      advised: view.cards.find((card) => movesWith([advised], card).length),
      choosing: moves.length > 0 && !["suit", "rank", "player"].includes(round.phase),
      playable: (card) => movesWith(moves, card).length > 0,
      notes: rules?.cards ?? {},
    });
    this.#plate.draw(round, moves.includes("draw"), moves.join() === "draw" || advised === "draw");
    this.#plate.stock.classList.toggle("taken", this.#sent?.move === "draw");
    this.#plate.lay(played && !this.#sent?.landed ? [...round.discard, played] : round.discard);
    this.#bar.draw(round, naming !== null);
    this.#ask(moves, naming);
    this.#hint.hidden = !view.table.settings.hints || !view.moves.length;
  }

  focus() {
    if (!this.#asking.contains(document.activeElement)) this.#hand.element.focus();
  }

  /**
   * Brings played cards to the discard, before the screen changes to `next`.
   * @param {Event[]} events
   * @param {View} next
   */
  async showPlays(events, next) {
    const { view } = this.#visit;
    for (const event of events) {
      if (event.type !== "Played") continue;
      const mine = event.seat === view.you.seat;
      if (mine && this.#sent?.card === event.card) await this.#sent.landed;
      else await this.#play(mine ? this.#hand.find(event.card) : this.#arena.cardsOf(event.seat), event.card);
    }
    if (next.table.stage === "playing" || !next.round || !events.length) return;
    // The round is over, and its last card gets a moment before the result does.
    this.#plate.lay(next.round.discard);
    this.#arena.draw(next, next.round);
    this.#news.tell(next.news);
  }

  /**
   * Brings cards to the hands that, on the screen, have just got them.
   * @param {Event[]} events
   */
  async showDraws(events) {
    const flights = [];
    const dealing = events.some((event) => event.type === "Dealt");
    if (events.length) this.#arena.arrange();
    for (const event of events) {
      if (event.type === "Knocked") this.#knocked(event.seat);
      if (event.type === "Reshuffled") flights.push(fly(spot(this.#plate.discard), spot(this.#plate.stock)));
      if (event.type === "Dealt" || event.type === "Drew")
        flights.push(...this.#bring(this.#plate.stock, event.seat, event));
      if (event.type === "Gave") flights.push(...this.#bring(this.#cardsOf(event.seat), event.to, event));
    }
    if (flights.length) sound("card");
    this.#letRead(events);
    if (!dealing) await Promise.all(flights);
  }

  /**
   * A task, or a hand that is shown, has to outlast the line that the next move replaces.
   * @param {Event[]} events
   */
  #letRead(events) {
    const { you, news } = this.#visit.view;
    const shown = events.some((event) => event.type === "Revealed" && event.cards && event.seat !== you.seat);
    if (shown || events.some((event) => event.type === "Told")) toast(withCards(news.join(" ")));
  }

  /**
   * @param {Element | null | undefined} source
   * @param {number} seat
   * @param {{ count: number, cards: string[] | null }} what
   */
  #bring(source, seat, { count, cards }) {
    const from = spot(source);
    const mine = seat === this.#visit.view.you.seat;
    return Array.from({ length: Math.min(count, mine ? MOST_FLYING : MOST_FLYING / 2) }, (_, index) => {
      const hides = mine && cards ? this.#hand.find(cards[index]) : null;
      return fly(from, spot(hides ?? this.#cardsOf(seat)), { delay: index * STAGGER, hides });
    });
  }

  /** @param {number} seat */
  #cardsOf(seat) {
    return this.#arena.cardsOf(seat) ?? this.#hand.element.querySelector("playing-card");
  }

  /**
   * @param {Element | null | undefined} source
   * @param {string} card
   */
  #play(source, card) {
    sound("card");
    return fly(spot(source), spot(this.#plate.discard), { card, badge: this.#visit.badge(card) });
  }

  /** @param {number} seat */
  #knocked(seat) {
    const { view, knocker } = this.#visit;
    const member = memberAt(view, seat);
    if (seat !== view.you.seat || !knocker.justHeard()) sound("knock");
    if (member) speak(member.id, member.name, t("web.play.knock"));
  }

  /**
   * @param {string[]} moves
   * @param {string | null} naming
   */
  #ask(moves, naming) {
    const hadFocus = this.#asking.contains(document.activeElement) || this.#pass === document.activeElement;
    const wasAsking = this.#asking.hasChildNodes();
    const view = { ...this.#visit.view, moves };
    refill(
      this.#asking,
      picker(
        view,
        naming,
        (move, event) => this.#try(move, event),
        () => this.#name(null),
      ),
    );
    this.#pass.hidden = !moves.includes("pass") || naming !== null;
    const first = this.#asking.querySelector(".options button");
    if (first instanceof HTMLElement && !wasAsking) first.focus();
    else if (hadFocus && !first && (wasAsking || this.#pass.hidden)) this.#hand.element.focus();
  }

  /**
   * @param {string} card
   * @param {HTMLElement} held
   * @param {MouseEvent} event
   */
  #tap(card, held, event) {
    const { moves, round } = this.#visit.view;
    const options = movesWith(moves, card);
    if (this.#sent || this.#repeats(event)) return;
    if (options.length > 1) return this.#name(this.#naming?.card === card ? null : card);
    if (!options.length) shake(held);
    this.#try(options[0] ?? (round?.phase === "give" ? `give:${card}` : card), event);
  }

  async #advise() {
    if (this.#hint.ariaBusy) return;
    const step = this.#visit.view.round?.step ?? 0;
    this.#hint.ariaBusy = "true";
    const advice = (await this.#visit.send({ type: "hint", step }))?.advice;
    this.#hint.ariaBusy = null;
    if (!advice) return;
    this.#advice = { step, move: advice.move };
    this.#drawOwnPart();
    if (this.#advice) toast(advice.text); // unless the player did not wait for it
  }

  /** @param {string | null} card */
  #name(card) {
    this.#naming = card ? { card, step: this.#visit.view.round?.step ?? 0 } : null;
    clearToast();
    this.#drawOwnPart();
  }

  /**
   * A move that is not legal is sent too, since the table has the words for why not.
   * @param {string} move
   * @param {MouseEvent} [event]
   */
  async #try(move, event) {
    const visit = this.#visit;
    const { round, moves, cards } = visit.view;
    if (!round || this.#sent || this.#repeats(event)) return;
    const { step } = round;
    if (!moves.includes(move)) {
      if (move === "draw") shake(this.#plate.stock);
      if (visit.lost === null) visit.send({ type: "play", move, step });
      return;
    }
    if (event?.detail) this.#lastTap = event;
    const card = cards.find((held) => held === move.split(":")[0]) ?? null;
    const answer = visit.send({
      type: "play",
      move: visit.knocker.along(move, card ? cards.length - 1 : null),
      step,
    });
    if (this.#asking.hasChildNodes()) {
      this.#ask([], null);
      this.#arena.arrange(); // the picker gives its room back, which moves the discard
    }
    const sent = { step, move, card, landed: card ? this.#play(this.#hand.find(card), card) : null };
    sent.landed?.then(() => {
      sent.landed = null;
      if (this.#sent === sent) this.#drawOwnPart();
    });
    this.#sent = sent;
    this.#naming = null;
    clearToast();
    // On a slow phone, closing up a large hand takes longer than a tap may, so the card leaves a frame earlier.
    if (card) this.#hand.letGo(card).then(() => this.#drawOwnPart());
    else this.#drawOwnPart();
    if (!(await answer)) visit.knocker.takeBack();
    else if (visit.latest.round?.step !== step) return;
    if (this.#sent === sent) this.#sent = null;
    this.#drawOwnPart();
  }

  /**
   * The second half of a double tap would hit whichever card has slid under the finger.
   * @param {MouseEvent} [event]
   */
  #repeats(event) {
    const last = this.#lastTap;
    if (!event?.detail || event.timeStamp - last.timeStamp > DOUBLE_TAP.milliseconds) return false;
    return Math.hypot(event.clientX - last.clientX, event.clientY - last.clientY) < DOUBLE_TAP.pixels;
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
    if (event.repeat && event.key === "Enter") event.preventDefault(); // or it would play card after card
    if (event.repeat || typeof this.#visit.view.you.seat !== "number") return;
    /** @type {Record<string, () => unknown>} */
    const shortcuts = {
      [t("web.key.knock")]: () => this.#bar.knock(),
      [t("web.key.draw")]: () => this.#try("draw"),
      [t("web.key.catch")]: () => this.#bar.catchSomeone(),
      [t("web.key.hand")]: () => this.#hand.focus(),
      escape: () => this.#name(null),
    };
    shortcuts[event.key.toLowerCase()]?.();
  }
}

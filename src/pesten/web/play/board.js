/** The screen of a round. What can be done comes from the table's legal moves, and from nothing else. */

import { button, iconButton } from "../controls.js";
import { h, refill } from "../dom.js";
import { topBar } from "../table/menu.js";
import { speak } from "../table/reactions.js";
import { memberAt } from "../table/view.js";
import { clearToastOfStep, toast } from "../toast.js";
import { t } from "../words.js";
import { Arena } from "./arena.js";
import { Bar } from "./bar.js";
import { Coach } from "./coach.js";
import { Countdown } from "./countdown.js";
import { Drag } from "./drag.js";
import { Flights } from "./flights.js";
import { Hand } from "./hand.js";
import { Moments } from "./moments.js";
import { Mover } from "./mover.js";
import { News } from "./news.js";
import { movesWith, picker } from "./picker.js";
import { Plate } from "./plate.js";
import { Side } from "./side.js";

/** @import { Event } from "../protocol.js" */
/** @import { View } from "../table/view.js" */
/** @import { TablePage } from "../table/table-page.js" */

const ROOM_TO_EXPLAIN = 230; // pixels of the arena's height

export class Board {
  #step = -1;
  #top = h("div", { class: "top" });
  #countdown = new Countdown();
  #asking = h("div", { class: "asking" });
  #pass = button(t("web.play.pass"), (event) => this.#mover.try("pass", event), { look: "go" });
  #hint = iconButton("hint", t("web.play.hint"), () => this.#advise());
  #cheat = button(t("web.play.cheat"), () => this.#mover.toggleCheating(), { look: "cheat" });
  #hand = new Hand((held, event) => this.#mover.tap(held, event));
  #moments = new Moments((seat) => this.#placeOf(seat));
  #page;
  #news;
  #coach;
  #plate;
  #arena;
  #bar;
  #side;
  #flights;
  /** @type {Mover} */
  #mover;

  /** @param {TablePage} page */
  constructor(page) {
    this.#page = page;
    this.#news = new News(page);
    this.#coach = new Coach(page);
    this.#plate = new Plate(page, (event) => this.#mover.try("draw", event));
    this.#arena = new Arena(this.#plate.element);
    this.#bar = new Bar(page, () => this.#mover.challenge());
    this.#side = new Side(page);
    this.#flights = new Flights(page, { hand: this.#hand, plate: this.#plate, arena: this.#arena });
    this.#mover = new Mover(page, {
      hand: this.#hand,
      stock: this.#plate.stock,
      flights: this.#flights,
      changed: () => this.#drawOwnPart(),
      moving: () => this.#moving(),
      mistaken: () => this.#coach.repeat(),
    });
    new Drag(this.#hand.element, this.#plate.element, (...drop) => this.#mover.tap(...drop));
    const telling = h(
      "div",
      { class: "telling" },
      this.#coach.element,
      this.#news.yours,
      h("div", { class: "told toast-home" }, this.#news.element),
      h("div", { class: "aids" }, this.#countdown.element, this.#hint, this.#cheat, this.#pass),
      this.#asking,
    );
    const parts = [
      this.#top,
      this.#arena.element,
      telling,
      this.#hand.element,
      this.#bar.element,
      this.#side.element,
      this.#moments.element,
    ];
    this.element = h("div", { class: "board" }, parts);
    this.#whileShown("keydown", (event) => this.#key(event));
    this.#whileShown("back", (event) => this.#mover.putBack() && event.preventDefault());
  }

  draw() {
    const { view } = this.#page;
    if (!view.round) return;
    if (view.round.step !== this.#step) clearToastOfStep();
    this.#step = view.round.step;
    this.element.classList.toggle("onlooker", typeof view.you.seat !== "number");
    refill(this.#top, topBar(this.#page));
    this.#arena.draw(view, view.round);
    this.#side.draw();
    this.#countdown.draw(view);
    this.#drawOwnPart();
    this.#news.tell(view);
    const asksKnock = this.#coach.draw(this.#arena.element.clientHeight >= ROOM_TO_EXPLAIN);
    this.element.classList.toggle("asks-knock", asksKnock);
  }

  /** All that a tap can change before the table has answered. */
  #drawOwnPart() {
    const { view, rules } = this.#page;
    const { round } = view;
    if (!round) return;
    const { sent, naming, warned, advised } = this.#mover.now();
    const played = sent?.card;
    const { way, moves: all } = this.#mover.offered();
    const moves = sent ? [] : all;
    const offered = moves.filter((move) => this.#mover.allows(move));
    const given = sent?.move.startsWith("give:") ? [sent.move.slice(5)] : [];
    const lifted = naming ?? warned;

    this.#hand.draw({
      cards: view.cards.filter((_, index) => index !== view.cards.indexOf(played ?? "")),
      fresh: view.fresh,
      chosen: lifted ? [lifted] : [...view.picked, ...given],
      advised: view.cards.find((card) => movesWith([advised], card).length),
      choosing:
        moves.length > 0 &&
        way !== "throw:" &&
        !["suit", "rank", "player", "challenge"].includes(round.phase),
      playable: (card) => movesWith(offered, card).length > 0,
      prices: sent ? {} : view.prices,
      notes: rules?.cards ?? {},
      players: round.counts.length,
    });
    this.#plate.draw(view, round, moves.includes("draw"), moves.join() === "draw" || advised === "draw");
    this.#plate.stock.classList.toggle("taken", sent?.move === "draw");
    this.#plate.lay(played && !sent?.landed ? [...round.discard, played] : round.discard);
    this.#bar.draw(round, naming !== null);
    this.#ask(moves, naming, advised);
    this.#pass.hidden ||= !offered.includes("pass");
    this.#hint.hidden = !view.table.settings.hints || !view.moves.length || round.phase === "challenge";
    this.#cheat.hidden = !view.cheats.length || Boolean(sent);
    this.#cheat.setAttribute("aria-pressed", String(way === "cheat:"));
    refill(this.#pass, t(round.phase === "challenge" ? "web.play.stand" : "web.play.pass"));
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
    for (const event of events) {
      if (event.type !== "Played") continue;
      const { sent } = this.#mover.now();
      if (event.seat === this.#page.view.you.seat && sent?.card === event.card) await sent.landed;
      else await this.#flights.play(event.seat, event.card);
    }
    if (next.table.stage === "playing" || !next.round || !events.length) return;
    // The round is over, and its last card gets a moment before the result does.
    this.#plate.lay(next.round.discard);
    this.#arena.draw(next, next.round);
    this.#news.tell(next);
  }

  /**
   * Shows what the events did, once the screen has changed.
   * @param {Event[]} events
   */
  async showDraws(events) {
    if (!events.length) return;
    const { view, knocker } = this.#page;
    const knocks = events.flatMap((event) => (event.type === "Knocked" ? [event.seat] : []));
    this.#arena.arrange();
    this.#moments.show(events, view.you.seat, knocks.includes(view.you.seat ?? -1) && knocker.justHeard());
    for (const member of knocks.map((seat) => memberAt(view, seat))) {
      if (member) speak(member.id, member.name, t("web.play.knock"));
    }
    this.#coach.follow(events);
    // Someone else's task has to outlast the line that the next move replaces.
    if (events.some((event) => event.type === "Told" && !event.seats.includes(view.you.seat ?? -1)))
      toast(view.news.join(" "));
    const landed = this.#flights.bring(events);
    if (!events.some((event) => event.type === "Dealt")) await landed;
  }

  /** @param {number | null} seat */
  #placeOf(seat) {
    if (seat === null) return this.#plate.element;
    return seat === this.#page.view.you.seat ? this.#bar.element : this.#arena.portraitOf(seat);
  }

  #moving() {
    this.#coach.moved();
    if (!this.#asking.hasChildNodes()) return;
    this.#ask([], null, "");
    this.#arena.arrange(); // the picker gives its room back, which moves the discard
  }

  /**
   * @param {string[]} moves
   * @param {string | null} naming
   * @param {string} advised
   */
  #ask(moves, naming, advised) {
    const hadFocus = this.#asking.contains(document.activeElement) || this.#pass === document.activeElement;
    const wasAsking = this.#asking.hasChildNodes();
    const view = { ...this.#page.view, moves };
    const mover = this.#mover;
    refill(
      this.#asking,
      picker(view, naming, advised, { pick: (...tap) => mover.try(...tap), cancel: () => mover.putBack() }),
    );
    this.#pass.hidden = !moves.includes("pass") || naming !== null;
    this.#pass.classList.toggle("advised", advised === "pass");
    const first = this.#asking.querySelector(".advised") ?? this.#asking.querySelector(".options button");
    if (first instanceof HTMLElement && !wasAsking) first.focus();
    else if (hadFocus && !first && (wasAsking || this.#pass.hidden)) this.#hand.element.focus();
  }

  async #advise() {
    if (this.#hint.hasAttribute("aria-busy")) return;
    this.#hint.setAttribute("aria-busy", "true");
    await this.#mover.advise();
    this.#hint.removeAttribute("aria-busy");
  }

  /**
   * @param {string} type
   * @param {(event: any) => unknown} act
   */
  #whileShown(type, act) {
    const listener = (/** @type {unknown} */ event) =>
      this.element.isConnected ? act(event) : removeEventListener(type, listener);
    addEventListener(type, listener);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
    if (event.repeat && event.key === "Enter") event.preventDefault(); // or it would play card after card
    if (event.repeat || typeof this.#page.view.you.seat !== "number") return;
    /** @type {Record<string, () => unknown>} */
    const shortcuts = {
      [t("web.key.knock")]: () => this.#bar.knock(),
      [t("web.key.draw")]: () => this.#mover.try("draw"),
      [t("web.key.catch")]: () => this.#bar.catchSomeone(),
      [t("web.key.challenge")]: () => this.#page.rules?.cheating && this.#mover.challenge(),
      [t("web.key.hand")]: () => this.#hand.focus(),
      escape: () => this.#mover.putBack(),
    };
    shortcuts[event.key.toLowerCase()]?.();
  }
}

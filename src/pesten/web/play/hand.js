/** The player's own cards: one button each, which covers just the part of the card that shows. */

import { cardName, sorted } from "../cards/names.js";
import "../cards/playing-card.js";
import { h, icon, refill, symbol } from "../dom.js";
import { t } from "../words.js";
import { arrangeHand, arrangeOpenHand } from "./layout.js";

/** @import { CardNote } from "../protocol.js" */
/** @import { View } from "../table/view.js" */

const SIDEWAYS = matchMedia("(orientation: landscape) and (max-height: 540px)"); // as in styles/board.css
// In pixels: what the rest of an upright screen needs, and what the hand gets whatever that leaves.
const BARS = 150;
const ARENA = { usual: 160, crowded: 225 };
const LEAST_HEIGHT = 150;
const READABLE = 50; // of the top of a card

export class Hand {
  #cards = h("div", { class: "cards" });
  // No button, since a keyboard and a screen reader get to every card as it is.
  #more = h("span", { class: "more", "aria-hidden": true, hidden: true, onclick: () => this.#scrollOn() });
  element = h(
    "div",
    { class: "hand", role: "group", "aria-label": t("web.play.hand"), tabIndex: -1 },
    this.#cards,
    this.#more,
  );
  /** @type {Map<string, HTMLElement>} by card and copy, since two packs have each card twice */
  #buttons = new Map();
  #room = { width: 0, most: 0, largest: 0 };
  /** @type {number[]} */
  #tops = [];
  #players = 0;
  #tap;

  /**
   * Without `tap` the hand is only looked at: its cards are pictures, as wide as the style's `--card`.
   * @param {(button: HTMLElement, event: MouseEvent) => void} [tap]
   */
  constructor(tap) {
    this.#tap = tap;
    if (tap) this.element.addEventListener("keydown", (event) => this.#step(event));
    this.element.addEventListener("scroll", () => this.#showMore());
    new ResizeObserver(() => requestAnimationFrame(() => this.measure())).observe(this.element);
  }

  /**
   * @param {object} hand
   * @param {string[]} hand.cards
   * @param {string[]} hand.fresh
   * @param {string[]} hand.chosen  picked to give away, or waiting for its suit
   * @param {string} [hand.advised]  by a hint
   * @param {boolean} hand.choosing  whether the cards that cannot be played are dimmed
   * @param {(card: string) => boolean} hand.playable
   * @param {View["prices"]} hand.prices
   * @param {Record<string, CardNote>} hand.notes
   * @param {number} hand.players  whose seats need room too
   */
  draw({ cards, fresh, chosen, advised, choosing, playable, prices, notes, players }) {
    this.#players = players;
    const before = this.#buttons;
    const focused = [...before.values()].indexOf(/** @type {HTMLButtonElement} */ (document.activeElement));
    this.#buttons = new Map();
    for (const card of sorted(cards)) {
      let copy = 0;
      while (this.#buttons.has(`${card} ${copy}`)) copy++;
      const button = before.get(`${card} ${copy}`) ?? this.#button(card);
      this.#buttons.set(`${card} ${copy}`, button);
      const among = (/** @type {string[]} */ some) => some.filter((other) => other === card).length > copy;
      change(button, "aria-disabled", String(!playable(card)));
      button.classList.toggle("leaving", false);
      button.classList.toggle("dim", choosing && !playable(card) && !among(chosen));
      button.classList.toggle("chosen", among(chosen));
      button.classList.toggle("advised", card === advised && !copy);
      button.classList.toggle("fresh", among(fresh));
      change(
        button,
        "title",
        [among(fresh) && `${t("web.play.fresh")}.`, notes[card]?.help].filter(Boolean).join(" "),
      );
      change(button.firstElementChild, "data-price", card in prices ? `+${prices[card]}` : "");
      change(button.querySelector("playing-card"), "badge", notes[card]?.badge ?? "");
    }
    for (const [key, button] of before) if (!this.#buttons.has(key)) button.remove();
    const buttons = [...this.#buttons.values()];
    for (const [index, button] of buttons.entries()) {
      const there = this.#cards.children[index] ?? null;
      if (there !== button) this.#cards.insertBefore(button, there);
    }
    if (this.#room.width) this.#arrange();
    else this.measure();
    if (focused >= 0 && !this.element.contains(document.activeElement)) {
      (buttons[Math.min(focused, buttons.length - 1)] ?? this.element).focus({ preventScroll: true });
    }
  }

  /** @param {string} card */
  find(card) {
    return this.#buttons.get(`${card} 0`)?.querySelector("playing-card");
  }

  /**
   * Hides a card that has been played, and resolves once that is on the screen.
   * @param {string} card
   */
  letGo(card) {
    this.#buttons.get(`${card} 0`)?.classList.add("leaving");
    return new Promise((shown) => requestAnimationFrame(() => setTimeout(shown)));
  }

  focus() {
    const first = this.#cards.querySelector('[aria-disabled="false"]') ?? this.#cards.firstElementChild;
    (first instanceof HTMLElement ? first : this.element).focus({ preventScroll: true });
  }

  measure() {
    const width = this.#cards.clientWidth;
    const spare = innerHeight - BARS - (this.#players > 5 ? ARENA.crowded : ARENA.usual);
    const upright = Math.max(LEAST_HEIGHT, Math.min(spare, Math.max(260, innerHeight * 0.36)));
    const most = SIDEWAYS.matches ? this.element.clientHeight : upright;
    const largest = Math.min(124, width / 4.4, innerHeight * (SIDEWAYS.matches ? 0.24 : 0.135));
    this.#room = this.#tap
      ? { width, most, largest }
      : { width, most: Infinity, largest: this.#styledWidth() };
    this.#arrange();
  }

  #styledWidth() {
    return Number.parseFloat(getComputedStyle(this.element).getPropertyValue("--card"));
  }

  #arrange() {
    const { width, most, largest } = this.#room;
    if (!width) return;
    const { card, rows, height, places, reach } = this.#tap
      ? arrangeHand(width, most, this.#buttons.size, largest)
      : arrangeOpenHand(width, this.#buttons.size, largest);
    this.#tops = places.map(({ y }) => y);
    this.element.classList.toggle("rows", rows > 1);
    this.element.classList.toggle("scrolls", height > most);
    this.element.style.setProperty("--most", `${most}px`);
    this.#cards.style.setProperty("--card", `${card}px`);
    this.#cards.style.setProperty("--reach", `${reach}px`);
    this.#cards.style.height = `${height}px`;
    for (const [index, button] of [...this.#buttons.values()].entries()) {
      const { x, y, width, covered } = places[index];
      Object.assign(button.style, { translate: `${x}px ${y}px`, width: `${width}px` });
      button.classList.toggle("covered", covered);
    }
    this.#showMore();
  }

  /** Of a hand that scrolls, it says how many cards are out of sight. */
  #showMore() {
    const { element } = this;
    const scrolls = element.matches(".scrolls");
    const [from, to] = scrolls ? [element.scrollTop, element.scrollTop + this.#room.most] : [0, Infinity];
    const below = this.#tops.filter((top) => top + READABLE > to).length;
    const above = this.#tops.filter((top) => top < from - READABLE / 2).length;
    this.#more.hidden = !below && !above;
    if (this.#more.hidden) return;
    this.#more.classList.toggle("up", !below);
    refill(this.#more, icon(below ? "down" : "up"), t("web.play.more", { count: below || above }));
  }

  #scrollOn() {
    const { element } = this;
    element.scrollTop = this.#more.matches(".up") ? 0 : element.scrollTop + this.#room.most * 0.8;
  }

  /** @param {string} card */
  #button(card) {
    const props = { class: "held", "aria-label": cardName(card), "data-card": card };
    const face = h(
      "span",
      { class: "face" },
      symbol("playable", "tab"),
      h("playing-card", { card, "aria-hidden": true }),
    );
    const tap = this.#tap;
    if (!tap) return h("span", { ...props, role: "img" }, face);
    const button = h("button", { ...props, type: "button" }, face);
    button.addEventListener("click", (event) => tap(button, event));
    return button;
  }

  /**
   * Left and right go by every card, and up and down by the playable ones.
   * @param {KeyboardEvent} event
   */
  #step(event) {
    const all = [...this.#buttons.values()];
    const at = all.indexOf(/** @type {HTMLButtonElement} */ (event.target));
    const others = [...all.slice(at + 1), ...all.slice(0, Math.max(at, 0))];
    const playable = others.filter((button) => button.getAttribute("aria-disabled") === "false");
    /** @type {Record<string, HTMLElement | undefined>} */
    const targets = {
      ArrowRight: others[0],
      ArrowLeft: others.at(-1),
      ArrowDown: playable[0],
      ArrowUp: playable.at(-1),
      Home: all[0],
      End: all.at(-1),
    };
    if (!(event.key in targets)) return;
    event.preventDefault();
    targets[event.key]?.focus();
  }
}

/**
 * Setting an attribute to what it was still makes the browser style the card again.
 * @param {Element | null} element
 * @param {string} name
 * @param {string} value
 */
function change(element, name, value) {
  if (element?.getAttribute(name) !== value) element?.setAttribute(name, value);
}

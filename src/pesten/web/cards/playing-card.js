import { fill, svg } from "../dom.js";
import { effects } from "./badges.js";
import { cardName, letter, split } from "./names.js";

/**
 * `<playing-card card="JH" badge="+2">`. Without a card it shows its back, and with a bare rank no suit.
 * It is an image with the card's name, unless it is `aria-hidden`.
 */
class PlayingCard extends HTMLElement {
  static observedAttributes = ["card", "badge"];
  #drawn = "";

  connectedCallback() {
    this.draw();
  }

  attributeChangedCallback() {
    this.draw(); // also while detached, so that `refill` can compare it with one on the page
  }

  draw() {
    const card = this.getAttribute("card") ?? "";
    const badge = this.getAttribute("badge") ?? "";
    const { rank, suit } = split(card);
    const look = [card, badge, letter(rank)].join();
    if (look === this.#drawn) return;
    this.#drawn = look;
    this.dataset.suit = suit;
    this.setAttribute("role", card ? "img" : "presentation");
    if (card) this.setAttribute("aria-label", cardName(card));
    else this.removeAttribute("aria-label");
    fill(this, card && svg("svg", { viewBox: "0 0 64 92", "aria-hidden": "true" }, face(rank, suit, badge)));
  }
}

/**
 * @param {string} rank
 * @param {string} suit
 * @param {string} badge
 */
function face(rank, suit, badge) {
  const windows = (suit && document.getElementById(`art-${rank}`)?.dataset.windows?.split(" ")) || [];
  const pips = windows
    .map((at) => at.split(",").map(Number))
    .map(([x = 0, y = 0]) => use(`suit-${suit}`, x, y, 11));
  const marks = effects(badge)
    .slice(0, 2)
    .map((mark, index) => {
      const row = index + (suit ? 1 : 0);
      const size = row < 2 ? 20 : 16;
      mark.setAttribute("class", "effect");
      return svg("svg", { x: 13.5 - size / 2, y: 31 + 21 * row, width: size, height: size }, mark);
    });
  return [
    use(`rank-${letter(rank)}`, 0.5, 4, 26),
    suit && use(`suit-${suit}`, 4.5, 31, 18),
    svg("g", { class: "art" }, svg("use", { href: `#art-${rank}` }), svg("g", { class: "window" }, pips)),
    ...marks,
  ];
}

/**
 * @param {string} id
 * @param {number} x
 * @param {number} y
 * @param {number} size
 */
function use(id, x, y, size) {
  return svg("use", { href: `#${id}`, x, y, width: size, height: size });
}

customElements.define("playing-card", PlayingCard);

addEventListener("preferences", () => {
  for (const card of document.querySelectorAll("playing-card")) if (card instanceof PlayingCard) card.draw();
});

/** Cards on their way from one place on the screen to another. */

import { h } from "../dom.js";

/** @typedef {{ x: number, y: number, width: number }} Spot  the middle of a card, and its width there */

const FLIGHT = 320;
const still = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * A hidden tab does not wait: its timers are slowed down, and nobody is looking.
 * @param {number} milliseconds
 */
export function pause(milliseconds) {
  return new Promise((resume) => (document.hidden ? resume(null) : setTimeout(resume, milliseconds)));
}

/**
 * @param {Element | null | undefined} element
 * @returns {Spot | null}
 */
export function spot(element) {
  const box = element?.getBoundingClientRect();
  return box?.width ? { x: box.x + box.width / 2, y: box.y + box.height / 2, width: box.width } : null;
}

/**
 * Resolves when it lands. With reduced motion nothing moves, but it takes as long, so moves stay apart.
 * @param {Spot | null} from
 * @param {Spot | null} to
 * @param {{ card?: string, badge?: string, delay?: number, hides?: Element | null }} [options]
 *   `hides` is the card that it becomes
 */
export function fly(from, to, { card, badge, delay = 0, hides } = {}) {
  if (from && to && !still.matches && !document.hidden) {
    const width = Math.max(from.width, to.width);
    const flier = h("playing-card", {
      card,
      badge,
      class: "flier",
      "aria-hidden": true,
      "--card": `${width}px`,
    });
    /** @type {(at: Spot, turn: number) => string} */
    const lying = (at, turn) =>
      `translate(${at.x}px, ${at.y}px) translate(-50%, -50%) rotate(${turn}deg) scale(${at.width / width})`;
    const path = [
      { transform: lying(from, from.x < to.x ? -12 : 12), opacity: 1 },
      { transform: lying(to, 0), opacity: 1 },
    ];
    document.body.append(flier);
    flier.animate(path, { duration: FLIGHT, delay, easing: "cubic-bezier(.3,.1,.2,1)" }).onfinish = () =>
      flier.remove();
    hides?.animate({ opacity: [0, 0] }, FLIGHT + delay - 20);
  }
  return pause(FLIGHT + delay);
}

/** @param {Element} element */
export function shake(element) {
  if (!still.matches) element.animate({ rotate: ["0deg", "-5deg", "4deg", "-2deg", "0deg"] }, 300);
}

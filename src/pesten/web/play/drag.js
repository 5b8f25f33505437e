/** Dragging or flicking a card from the hand to the pile, which then counts as a tap on it. */

import { h } from "../dom.js";
import { spot } from "./travel.js";

/** @import { Spot } from "./travel.js" */

const BEGINS = 10; // pixels
const SLOPPY_TAP = 22;
const FLICK = { pixels: 30, speed: 0.35, lately: 120 }; // upward, in pixels a millisecond over the last milliseconds

export class Drag {
  /** @type {{ held: HTMLElement, trail: PointerEvent[], carried: HTMLElement | null } | null} */
  #grip = null;
  #droppedAt = -Infinity;
  #hand;
  #plate;
  #release;

  /**
   * @param {HTMLElement} hand
   * @param {HTMLElement} plate
   * @param {(held: HTMLElement, event: MouseEvent, from: Spot | null) => void} release
   */
  constructor(hand, plate, release) {
    this.#hand = hand;
    this.#plate = plate;
    this.#release = release;
    hand.addEventListener("pointerdown", (event) => this.#take(event));
    // A mouse that has dragged still clicks.
    const swallow = (/** @type {MouseEvent} */ click) =>
      click.detail && click.timeStamp - this.#droppedAt < 400 && click.stopPropagation();
    hand.addEventListener("click", swallow, { capture: true });
  }

  /** @param {PointerEvent} down */
  #take(down) {
    const held = down.target instanceof Element && down.target.closest(".held");
    if (!(held instanceof HTMLElement) || down.button || !down.isPrimary) return;
    this.#putBack();
    this.#droppedAt = -Infinity;
    const grip = { held, trail: [down], carried: null };
    this.#grip = grip;
    const ended = new AbortController();
    /** @type {(type: "pointermove" | "pointerup" | "pointercancel", act: (event: PointerEvent) => void) => void} */
    const on = (type, act) => {
      const listener = (/** @type {PointerEvent} */ event) => {
        if (event.pointerId !== down.pointerId) return;
        if (type !== "pointermove") ended.abort();
        if (this.#grip === grip) act(event);
      };
      addEventListener(type, listener, { signal: ended.signal });
    };
    on("pointermove", (event) => this.#carry(event));
    on("pointerup", (event) => this.#drop(event));
    on("pointercancel", () => this.#putBack());
  }

  /** @param {PointerEvent} event */
  #carry(event) {
    const grip = this.#grip;
    const face = grip?.held.querySelector("playing-card");
    if (!grip || !face) return;
    const [down] = grip.trail;
    grip.trail.push(event);
    const [across, up] = [event.clientX - down.clientX, down.clientY - event.clientY];
    if (!grip.carried) {
      if (Math.hypot(across, up) < BEGINS) return;
      const { x, y, width } = face.getBoundingClientRect();
      const props = {
        card: face.getAttribute("card"),
        badge: face.getAttribute("badge"),
        "aria-hidden": true,
      };
      grip.carried = h("playing-card", { ...props, class: "carried", "--card": `${width}px` });
      Object.assign(grip.carried.style, { left: `${x}px`, top: `${y}px` });
      document.body.append(grip.carried);
      grip.held.classList.add("lifted");
    }
    grip.carried.style.translate = `${across}px ${-up}px`;
    this.#plate.classList.toggle(
      "dropping",
      grip.held.matches("[aria-disabled=false]") && this.#overTable(event),
    );
  }

  /** @param {PointerEvent} event */
  #drop(event) {
    const grip = this.#grip;
    const from = spot(grip?.carried);
    this.#putBack();
    if (!grip?.carried || !grip.held.isConnected) return;
    this.#droppedAt = event.timeStamp;
    const { trail } = grip;
    const [down] = trail;
    const recent = trail.findLast((each) => event.timeStamp - each.timeStamp > FLICK.lately) ?? down;
    const speed = (recent.clientY - event.clientY) / Math.max(1, event.timeStamp - recent.timeStamp);
    const flicked = down.clientY - event.clientY > FLICK.pixels && speed > FLICK.speed;
    const near = (/** @type {PointerEvent} */ each) =>
      Math.hypot(each.clientX - down.clientX, each.clientY - down.clientY) < SLOPPY_TAP;
    if (flicked || this.#overTable(event) || [...trail, event].every(near))
      this.#release(grip.held, event, from);
  }

  /**
   * Anywhere on the other side of the plate's near edge will do, since a child does not aim.
   * @param {PointerEvent} event
   */
  #overTable({ clientX, clientY }) {
    const [plate, hand] = [this.#plate, this.#hand].map((part) => part.getBoundingClientRect());
    return plate.right <= hand.left ? clientX < hand.left : clientY < plate.bottom;
  }

  #putBack() {
    this.#grip?.carried?.remove();
    this.#grip?.held.classList.remove("lifted");
    this.#plate.classList.remove("dropping");
    this.#grip = null;
  }
}

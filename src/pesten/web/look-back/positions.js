/** The positions of a round, fetched a stretch at a time and only where the slider comes to rest. */

import { askRecords, whenRefused } from "./requests.js";

/** @import { Asker } from "./requests.js" */
/** @import { Opened, Position } from "./types.js" */

const AHEAD = 25; // positions, so that stepping does not wait at the end of a stretch
const KEPT = 12; // stretches

export class Positions {
  /** @type {Map<number, Position[]>} by their first position */
  #stretches = new Map();
  #wanted = 0;
  #fetching = false;
  #opened;
  #seat;
  #asker;
  #arrived;

  /**
   * @param {Opened} opened
   * @param {number | null} seat
   * @param {Asker} asker
   * @param {() => void} arrived
   */
  constructor(opened, seat, asker, arrived) {
    this.#opened = opened;
    this.#seat = seat;
    this.#asker = asker;
    this.#arrived = arrived;
  }

  /**
   * @param {number} number
   * @returns {Position | undefined}
   */
  at(number) {
    const first = this.#firstOf(number);
    return this.#stretches.get(first)?.[number - first];
  }

  /** @param {number} number */
  want(number) {
    this.#wanted = number;
    if (this.#fetching) return;
    this.#fetching = true;
    this.#fetch().catch(whenRefused(this.#asker.waiting));
  }

  async #fetch() {
    try {
      for (let first = this.#missing(); first !== undefined; first = this.#missing()) {
        const asked = { record: this.#opened.record, seat: this.#seat, first };
        this.#stretches.set(first, await askRecords("positions", asked, this.#asker));
        const away = (/** @type {number} */ other) => Math.abs(other - this.#wanted);
        const nearest = [...this.#stretches.keys()].sort((one, other) => away(one) - away(other));
        for (const far of nearest.slice(KEPT)) this.#stretches.delete(far);
        this.#arrived();
      }
    } finally {
      this.#fetching = false;
    }
  }

  #missing() {
    return [0, AHEAD, -AHEAD]
      .map((step) => this.#firstOf(Math.max(0, Math.min(this.#wanted + step, this.#opened.summary.moves))))
      .find((first) => !this.#stretches.has(first));
  }

  /** @param {number} number */
  #firstOf(number) {
    return number - (number % this.#opened.stretch);
  }
}

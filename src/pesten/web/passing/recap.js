/** What each seat has missed since its last turn, from the story that everyone may read. */

import { recall, remember } from "../device.js";

/** @import { Feed } from "./feed.js" */

export class Recap {
  /** `read` says for each seat how long the story was after its last move. It is kept for a reload. */
  #marks = recall("recap", { deal: "", read: /** @type {number[]} */ ([]) });
  /** @type {Feed["whole"]["round"]} */
  #round = null;
  #code;

  /** @param {string} code */
  constructor(code) {
    this.#code = code;
  }

  /** @param {Feed["whole"]} whole  of the connection without a seat */
  follow({ table, round, story }) {
    const before = this.#round;
    this.#round = round;
    if (!round) return;
    const deal = [this.#code, table.round, story[0]].join();
    if (deal !== this.#marks.deal) this.#marks = { deal, read: [] };
    else if (before && round.step === before.step + 1) this.#marks.read[before.turn] = story.length;
    else return;
    remember("recap", this.#marks);
  }

  /**
   * @param {number} seat
   * @param {string[]} story
   */
  missed(seat, story) {
    return story.slice(this.#marks.read[seat] ?? 0);
  }
}

/** What "Klop!" does. A knock that is not owed yet waits for this player's next turn, and lapses after it. */

import { preferences } from "../device.js";
import { sound } from "../sounds.js";
import { myTurn } from "../table/view.js";

/** @import { Update } from "../protocol.js" */
/** @import { TablePage } from "../table/table-page.js" */

const AGAIN_AFTER = 700;

export class Knocker {
  armed = false;
  /** A knock is on its way to the table. */
  knocking = false;
  #heard = false;
  #moved = false;
  #wasArmed = false;
  #page;

  /** @param {TablePage} page */
  constructor(page) {
    this.#page = page;
  }

  press() {
    if (this.knocking) return;
    if (this.#owed()) this.#knock();
    else this.#arm(!this.armed);
  }

  /**
   * The move as it is to be sent. The knock goes along with the second-last card, and with a last card for
   * rules that want it announced.
   * @param {string} move
   * @param {number | null} left  how many cards it leaves in the hand, if it plays one
   */
  along(move, left) {
    this.#moved = true;
    const knocks = (this.armed && left !== null && left <= 1) || (preferences.child && left === 0);
    this.#wasArmed = this.armed;
    if (knocks) this.#arm(false);
    return knocks ? `${move}!` : move;
  }

  /** The last move did not happen, so a knock that went along with it is waiting again. */
  takeBack() {
    this.#arm(this.armed || this.#wasArmed);
  }

  /** @param {Update} update */
  follow(update) {
    const { latest } = this.#page;
    if (this.#owed() && (this.armed || preferences.child)) this.#knock();
    else if (latest.table.stage !== "playing") this.#arm(false);
    else if (this.#moved && update.events?.length && !myTurn(latest)) this.#arm(false);
  }

  /** True once for a knock that sounded here before the table told of it. */
  justHeard() {
    const heard = this.#heard;
    this.#heard = false;
    return heard;
  }

  #owed() {
    const { round, you, table } = this.#page.latest;
    return table.stage === "playing" && round?.owing.includes(you.seat ?? -1);
  }

  /** @param {boolean} armed */
  #arm(armed) {
    this.armed = armed;
    this.#moved = false;
  }

  async #knock() {
    if (this.knocking) return;
    this.#arm(false);
    this.knocking = true;
    this.#heard = true;
    sound("knock");
    // A knock that the table could not store must not cost cards.
    while (!(await this.#page.send({ type: "play", move: "knock" }))) {
      await new Promise((resume) => setTimeout(resume, AGAIN_AFTER));
      if (!this.#owed()) break;
    }
    this.knocking = false;
    this.#page.draw();
  }
}

/**
 * What "Klop!" does. Where the table says that a knock is for the next card, it waits for that card. Any other
 * goes to the table at once. The device keeps a knock until the table has it, so no tap or reload undoes one.
 */

import { preferences, recall, remember } from "../device.js";
import { sound } from "../sounds.js";
import { toastForThisStep } from "../toast.js";
import { t } from "../words.js";

/** @import { Update } from "../protocol.js" */
/** @import { TablePage } from "../table/table-page.js" */
/** @import { View } from "../table/view.js" */

/**
 * @typedef {object} Kept
 * @property {number} round
 * @property {number} [shownAt]  when the screen showed the single card
 * @property {number} [pressedAt]
 * @property {number} [cards]  in the hand that the knock was pressed for, once the table has told
 */

const AGAIN_AFTER = 700;

export class Knocker {
  /** A knock is on its way to the table. */
  knocking = false;
  #heard = false;
  /** @type {number | undefined} The step of the last move that was sent. */
  #movedAt;
  #page;

  /** @param {TablePage} page */
  constructor(page) {
    this.#page = page;
  }

  get armed() {
    return this.#kept().pressedAt !== undefined;
  }

  press() {
    const { view, latest } = this.#page;
    if (this.knocking || this.armed) return;
    if (owes(latest)) this.#knock();
    else if (this.#moving()) this.#keep({ pressedAt: Date.now() });
    else if (latest.knockAhead) this.#keep({ pressedAt: Date.now(), cards: latest.cards.length });
    // A knock that was right for the hand on the screen must not be punished for one that has yet to show.
    else if (!owes(view) && !view.knockAhead) this.#knockUnasked();
  }

  /**
   * The move as it is to be sent.
   * @param {string} move
   * @param {number | null} left  how many cards it leaves in the hand, if it plays one
   */
  along(move, left) {
    const { round, knockAhead } = this.#page.view;
    this.#movedAt = round?.step;
    const knocks = (this.armed && knockAhead && left !== null) || (preferences.child && left === 0);
    return knocks ? `${move}!` : move;
  }

  /** The last move did not happen. */
  takeBack() {
    this.#movedAt = undefined;
    this.#settle();
  }

  /** @param {Update} update */
  follow({ events = [], restart }) {
    const { seat } = this.#page.latest.you;
    const afresh = !restart && events.some((event) => event.type === "KnockOwed" && event.seat === seat);
    if (afresh && this.#kept().shownAt) this.#keep({ shownAt: undefined });
    this.#settle();
  }

  /** The screen has caught up, which starts the time to knock. */
  shown() {
    const { view, latest } = this.#page;
    if (owes(view) && owes(latest) && !this.#kept().shownAt) this.#keep({ shownAt: Date.now() });
  }

  /** True once for a knock that sounded here before the table told of it. */
  justHeard() {
    const heard = this.#heard;
    this.#heard = false;
    return heard;
  }

  /** Sends a knock that has become due, and drops one whose hand has changed. */
  #settle() {
    const { latest } = this.#page;
    const { shownAt, cards = latest.cards.length } = this.#kept();
    // On a device that is passed round, the hand is out of sight between turns.
    const hidden = latest.table.stage === "playing" && typeof latest.you.seat !== "number";
    if (hidden || this.#moving()) return;
    if (owes(latest)) {
      if (this.armed || preferences.child) this.#knock();
    } else if (this.armed && !shownAt && latest.knockAhead && cards === latest.cards.length)
      this.#keep({ cards });
    else if (this.armed || shownAt) remember(this.#key(), null);
  }

  #moving() {
    return this.#movedAt !== undefined && this.#movedAt === this.#page.latest.round?.step;
  }

  async #knock() {
    if (this.knocking) return;
    const { pressedAt = Date.now(), shownAt = pressedAt } = this.#kept();
    const waited = Math.max(0, pressedAt - shownAt) / 1000;
    this.#keep({ pressedAt, shownAt });
    this.knocking = true;
    this.#heard = true;
    sound("knock");
    // A knock that the table could not store must not cost cards.
    while (!(await this.#page.send({ type: "play", move: "knock", waited }))) {
      await new Promise((resume) => setTimeout(resume, AGAIN_AFTER));
      if (!owes(this.#page.latest)) break;
    }
    this.knocking = false;
    this.#page.draw();
  }

  /** The rules may have a price for it. */
  async #knockUnasked() {
    const page = this.#page;
    const held = page.latest.cards.length;
    sound("knock");
    const done = await page.send({ type: "play", move: "knock" });
    if (done && held > 1 && page.latest.cards.length === held) toastForThisStep(t("web.knock.not-yet"));
  }

  #key() {
    const { code, latest } = this.#page;
    return `knock.${code}.${latest.you.member}`;
  }

  /** @returns {Kept} */
  #kept() {
    const { round } = this.#page.latest.table;
    const kept = recall(this.#key(), { round });
    return kept.round === round ? kept : { round };
  }

  /** @param {Partial<Kept>} changes */
  #keep(changes) {
    remember(this.#key(), { ...this.#kept(), ...changes });
  }
}

/** @param {View} view */
function owes({ round, you, table }) {
  return table.stage === "playing" && Boolean(round?.owing.includes(you.seat ?? -1));
}

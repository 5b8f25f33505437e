/** The one sentence that teaches: a step of the guided round, the first knock, or a special card that is new. */

import { withCards } from "../cards/chips.js";
import { iconButton } from "../controls.js";
import { preferences, recall, remember } from "../device.js";
import { h, refill } from "../dom.js";
import { myTurn } from "../table/view.js";
import { canSpeak, hush, readAloud, readsAloud, setReadingAloud } from "../voice.js";
import { t } from "../words.js";
import { movesWith } from "./picker.js";

/** @import { Event } from "../protocol.js" */
/** @import { TablePage } from "../table/table-page.js" */
/** @typedef {{ text: string, card?: string, knock?: boolean }} Tip */

const MOST_REMEMBERED = 100;

export class Coach {
  element = h("div", { class: "coach", hidden: true });
  #text = h("p", { role: "status" });
  #picture = h("span", { class: "picture", "aria-hidden": true });
  #voice = iconButton("voice", t("web.coach.voice"), () => this.#toggleVoice());
  #close = iconButton("close", t("web.coach.close"), () => this.#dismiss());
  /** @type {Tip | null} A card that is being explained, until this player moves. */
  #explaining = null;
  #dismissed = false;
  #said = "";
  #page;

  /** @param {TablePage} page */
  constructor(page) {
    this.#page = page;
    this.element.append(this.#picture, this.#text, h("div", { class: "buttons" }, this.#voice, this.#close));
  }

  /**
   * Gives whether it is asking for a knock.
   * @param {boolean} roomy  whether there is room for what can wait
   */
  draw(roomy) {
    const { lesson } = this.#page.view;
    /** @type {Tip | null} */
    const tip = lesson
      ? { text: lesson.text, knock: lesson.move === "knock" }
      : (this.#firstKnock() ?? this.#newCard(roomy));
    this.element.hidden = !tip;
    this.element.classList.toggle("lesson", Boolean(lesson));
    this.element.classList.toggle("knock-now", Boolean(tip?.knock));
    this.#close.hidden = !tip?.card;
    this.#voice.hidden = !canSpeak || Boolean(tip?.card);
    this.#voice.setAttribute("aria-pressed", String(readsAloud()));
    refill(
      this.#picture,
      tip?.card && h("playing-card", { card: tip.card, badge: this.#page.badge(tip.card) }),
    );
    refill(this.#text, tip && withCards(tip.text));
    if (tip && tip.text !== this.#said) readAloud(tip.text);
    this.#said = tip?.text ?? "";
    return Boolean(tip?.knock);
  }

  /** This player has chosen a move, and so is done with what was said. */
  moved() {
    this.#explaining = null;
    this.#dismissed = false;
    if (this.#said) hush();
  }

  /** A child who cannot read a refusal hears once more what to do. */
  repeat() {
    if (!this.#page.view.lesson) return;
    hush();
    readAloud(this.#said);
  }

  /** @param {Event[]} events */
  follow(events) {
    const { you, lesson } = this.#page.view;
    const settled = (/** @type {Event} */ event) =>
      (event.type === "Knocked" || (event.type === "Drew" && event.cause === "missed-knock")) &&
      event.seat === you.seat;
    if (!lesson && !preferences.child && events.some(settled)) remember("knocked", true);
  }

  /** @returns {Tip | null} */
  #firstKnock() {
    const { view, rules, knocker } = this.#page;
    const owed = view.round?.owing.includes(view.you.seat ?? -1);
    const soon = view.cards.length === 2 && view.cards.some((card) => movesWith(view.moves, card).length);
    if (!(owed || soon) || !rules?.knocking || preferences.child || knocker.armed) return null;
    if (recall("knocked", false)) return null;
    return owed ? { text: t("web.coach.knock"), knock: true } : { text: t("web.coach.knock-soon") };
  }

  /**
   * The card on top, or else one that can be played. A rule is known by its words, so a variant is new again.
   * @param {boolean} roomy
   */
  #newCard(roomy) {
    const { view, rules } = this.#page;
    if (this.#explaining || this.#dismissed || !roomy || !myTurn(view)) return this.#explaining;
    const known = recall("explained", /** @type {string[]} */ ([]));
    const top = view.round && view.round.moves_made > 0 ? view.round.discard.slice(-1) : [];
    for (const card of [...top, ...view.cards.filter((held) => movesWith(view.moves, held).length)]) {
      const text = rules?.cards?.[card]?.help;
      if (!text || known.includes(text)) continue;
      remember("explained", [text, ...known].slice(0, MOST_REMEMBERED));
      this.#explaining = { text, card };
      break;
    }
    return this.#explaining;
  }

  #dismiss() {
    this.moved();
    this.#dismissed = true;
    this.#page.draw();
  }

  #toggleVoice() {
    this.#said = "";
    setReadingAloud(!readsAloud()); // which draws the table again
  }
}

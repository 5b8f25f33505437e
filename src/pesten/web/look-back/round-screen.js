/** One round to step through: the open board, the slider, and the way to its rules and its analysis. */

import { button, iconButton, openSheet } from "../controls.js";
import { fill, h } from "../dom.js";
import { wholeSheet } from "../lobby/rules.js";
import { log } from "../play/story.js";
import { t } from "../words.js";
import { AnalysisPanel } from "./analysis-panel.js";
import { OpenBoard } from "./open-board.js";
import { Positions } from "./positions.js";

/** @import { Opened } from "./types.js" */

const CROWD = 5; // players, beyond which the seats need more height
const LOG_REACHES = 100; // moves back

export class RoundScreen {
  #at = 0;
  #slider = h("input", { type: "range", "aria-label": t("look-back.board.slider") });
  #place = h("span", { class: "place", "aria-hidden": true });
  #previous = iconButton("back", t("look-back.board.previous"), () => this.#go(this.#at - 1));
  #next = iconButton("next", t("look-back.board.next"), () => this.#go(this.#at + 1));
  #trouble = h("p", { class: "trouble paper", role: "status" });
  #last;
  #positions;
  #board;
  #panel;
  #analyse;

  /**
   * @param {Opened} opened
   * @param {number | null} seat
   * @param {HTMLElement} top  with the title, and the close button last
   * @param {AbortSignal} signal
   */
  constructor(opened, seat, top, signal) {
    const { players, moves } = opened.summary;
    this.#last = moves;
    const asker = { signal, waiting: (/** @type {string} */ why) => fill(this.#trouble, why) };
    this.#positions = new Positions(opened, seat, asker, () => this.#draw());
    this.#board = new OpenBoard(opened, seat, () => this.#openLog());
    this.#panel = new AnalysisPanel(opened, seat, signal, {
      go: (number) => this.#go(number),
      show: (number) => this.#showMistake(number),
      changed: () => this.#draw(),
    });
    this.#analyse = button(this.#panel.title, () => this.#showPanel(!this.element.matches(".analysing")), {
      look: "analyse",
      icon: "hint",
    });
    Object.assign(this.#slider, {
      min: 0,
      max: moves,
      value: 0,
      oninput: () => this.#go(this.#slider.valueAsNumber),
    });
    const rules = () => openSheet(opened.rules.name || t("web.rules.short"), wholeSheet(opened.rules));
    top.lastElementChild?.before(button(t("web.rules.short"), rules, { look: "quiet", icon: "help" }));
    const { arena, telling, hands, more } = this.#board;
    this.element = h(
      "div",
      { class: players.length > CROWD ? "looked-at crowd" : "looked-at" },
      top,
      arena,
      telling,
      hands,
      more,
      h("div", { class: "steps" }, this.#previous, this.#slider, this.#next, this.#place, this.#analyse),
      this.#panel.element,
      this.#trouble,
    );
    // On the window, since a tap on the table leaves the focus with the dialog itself.
    addEventListener("keydown", (event) => this.#key(event), { signal });
  }

  /** Once it is on the page. */
  start() {
    this.#showPanel(false);
    this.#go(0);
    this.#slider.focus();
  }

  /** @param {number} number */
  #go(number) {
    this.#at = Math.max(0, Math.min(number, this.#last));
    const place = this.#at
      ? t("look-back.board.place", { number: this.#at, count: this.#last })
      : t("look-back.board.deal");
    this.#slider.valueAsNumber = this.#at;
    this.#slider.setAttribute("aria-valuetext", place);
    fill(this.#place, place);
    this.#previous.setAttribute("aria-disabled", String(this.#at === 0));
    this.#next.setAttribute("aria-disabled", String(this.#at === this.#last));
    this.#panel.point(this.#at);
    this.#positions.want(this.#at);
    this.#draw();
  }

  #draw() {
    const position = this.#positions.at(this.#at);
    this.element.classList.toggle("behind", !position);
    if (!position) return;
    const mistake = this.#panel.mistakeAt(this.#at);
    this.#board.draw(position, mistake);
    this.#board.reveal(mistake ? [position.round.turn] : [position.round.turn, position.mover]);
  }

  /** @param {boolean} shown */
  #showPanel(shown) {
    this.#panel.element.hidden = !shown;
    this.#analyse.setAttribute("aria-expanded", String(shown));
    this.element.classList.toggle("analysing", shown);
    if (shown) this.#panel.start();
    else this.#draw();
  }

  /** @param {number} number */
  #showMistake(number) {
    this.#go(number);
    if (this.#board.hands.offsetParent) return;
    this.#showPanel(false); // it covers the cards that this is about
    this.#slider.focus();
    this.#board.focusNote();
  }

  #openLog() {
    const story = [];
    for (let number = this.#at; number > this.#at - LOG_REACHES && this.#positions.at(number); number--)
      story.unshift(...(this.#positions.at(number)?.story ?? []));
    openSheet(t("web.menu.log"), log({ view: { ...this.#board.view, story }, rules: this.#board.rules }));
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const target = /** @type {Element} */ (event.target);
    const elsewhere = (target.closest("dialog") ?? this.element).contains(this.element) === false;
    if (event.ctrlKey || event.metaKey || event.altKey || elsewhere || target.matches("input, select"))
      return;
    /** @type {Record<string, number>} */
    const places = { ArrowLeft: this.#at - 1, ArrowRight: this.#at + 1, Home: 0, End: this.#last };
    if (!(event.key in places)) return;
    event.preventDefault();
    this.#go(places[event.key]);
  }
}

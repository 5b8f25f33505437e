/** "Where did I lose it?": asks for the analysis slice by slice, and shows it as it comes. */

import { button, choice } from "../controls.js";
import { fill, h, refill } from "../dom.js";
import { t } from "../words.js";
import { Graph } from "./graph.js";
import { compared } from "./open-board.js";
import { askRecords, whenRefused } from "./requests.js";

/** @import { Opened, Point, Report } from "./types.js" */

/**
 * @typedef {object} Listener
 * @property {(position: number) => void} go
 * @property {(position: number) => void} show  the mistake that is made there
 * @property {() => void} changed  the mistakes have
 */

export class AnalysisPanel {
  /** @type {Map<number, Report>} by seat, so that going back to one goes on where it was */
  #reports = new Map();
  /** @type {AbortController | null} */
  #asking = null;
  #at = 0;
  #reading = h("p", { class: "soft reading" });
  #progress = h("progress", { "aria-label": t("look-back.analysis.working") });
  #status = h("p", { role: "status" });
  #again = button(t("look-back.analysis.again"), () => this.start());
  #mistakes = h("ol", { class: "mistakes" });
  #notes = h("p", { class: "soft" });
  #numbers = h("ol", { class: "unseen", "aria-label": t("look-back.analysis.numbers") });
  #opened;
  #you;
  #seat;
  #listener;
  #graph;

  /**
   * @param {Opened} opened
   * @param {number | null} you
   * @param {AbortSignal} signal
   * @param {Listener} listener
   */
  constructor(opened, you, signal, listener) {
    const { players, winners, moves } = opened.summary;
    this.#opened = opened;
    this.#you = you;
    this.#seat = you;
    this.#listener = listener;
    this.#graph = new Graph(moves, listener.go);
    this.title = t(`look-back.analysis.${you === null ? "anyone" : winners.includes(you) ? "won" : "lost"}`);
    /** @type {[number | null, string][]} */
    const seats = players.map((name, seat) => [seat, name]);
    if (you === null) seats.unshift([null, t("look-back.analysis.nobody")]);
    const whose = choice(t("look-back.analysis.whose"), seats, you, (seat) => this.#choose(seat));
    const result = [
      this.#graph.element,
      this.#reading,
      this.#progress,
      this.#status,
      this.#again,
      this.#mistakes,
    ];
    this.element = h(
      "section",
      { class: "analysis paper", tabIndex: 0, "aria-label": this.title },
      // Where it is your own round, the answer comes first.
      you === null ? [whose, result] : [result, whose],
      this.#notes,
      this.#numbers,
    );
    signal.addEventListener("abort", () => this.#asking?.abort());
  }

  start() {
    if (this.#asking) return;
    this.#draw();
    if (this.#seat === null || this.#report?.progress === null) return;
    this.#asking = new AbortController();
    this.#ask(this.#seat, this.#asking.signal).catch(whenRefused((why) => this.#fail(why)));
  }

  /** @param {number} position  that the board shows */
  point(position) {
    this.#at = position;
    this.#graph.point(position);
    const point = this.#report?.points.findLast((each) => each.position <= position);
    fill(this.#reading, point && this.#inWords(point));
  }

  /** @param {number} position */
  mistakeAt(position) {
    return this.#report?.mistakes.find((mistake) => mistake.position === position);
  }

  /** @param {Point} point */
  #inWords(point) {
    const key = point.position === this.#opened.summary.moves ? "end" : "at";
    return t(`look-back.analysis.${key}`, { ...point, number: point.position + 1 });
  }

  get #report() {
    return this.#reports.get(this.#seat ?? -1);
  }

  /** @param {number | null} seat */
  #choose(seat) {
    this.#asking?.abort();
    this.#asking = null;
    this.#seat = seat;
    this.start();
    this.#listener.changed();
  }

  /**
   * @param {number} seat
   * @param {AbortSignal} signal
   */
  async #ask(seat, signal) {
    const waiting = (/** @type {string} */ why) => why && refill(this.#status, why);
    do {
      const asked = { record: this.#opened.record, seat, progress: this.#report?.progress };
      this.#reports.set(seat, await askRecords("analysis", asked, { signal, waiting }));
      this.#draw();
    } while (this.#report?.progress);
    this.#asking = null;
    this.#listener.changed();
  }

  /** @param {string} why */
  #fail(why) {
    this.#asking = null;
    this.#reports.delete(this.#seat ?? -1);
    this.#progress.hidden = true;
    this.#again.hidden = false;
    fill(this.#status, why);
  }

  #draw() {
    const { summary, teams } = this.#opened;
    const [seat, report] = [this.#seat, this.#report];
    const { points = [], mistakes = [], share = 0, skipped = 0, choices = 0 } = report ?? {};
    const whose = { you: seat === this.#you, name: summary.players[seat ?? 0] };
    const done = report?.progress === null;
    this.#graph.element.hidden = seat === null;
    this.#graph.draw(t("look-back.analysis.graph", whose), points, mistakes);
    this.point(this.#at);
    this.#again.hidden = true;
    this.#progress.hidden = seat === null || done;
    this.#progress.value = share;
    const verdict = !done ? "working" : mistakes.length ? "mistakes" : choices ? "none" : "no-choices";
    refill(
      this.#status,
      seat !== null && t(`look-back.analysis.${verdict}`, { ...whose, count: mistakes.length }),
    );
    refill(
      this.#mistakes,
      mistakes.map((mistake, index) => {
        const onclick = () => this.#listener.show(mistake.position);
        const [made, better] = compared(mistake);
        const title = h("b", {}, t("look-back.analysis.mistake", { number: mistake.position + 1 }));
        const rank = h("span", { class: "rank", "aria-hidden": true }, index + 1);
        const text = h("span", {}, title, ` ${made} `, h("b", {}, better));
        return h("li", {}, h("button", { type: "button", class: "button", onclick }, rank, text));
      }),
    );
    const notes = [
      t("look-back.analysis.how", whose),
      teams.length && t("look-back.analysis.team"),
      skipped && t("look-back.analysis.skipped", { count: choices }),
    ];
    refill(this.#notes, seat !== null && notes.filter(Boolean).join(" "));
    refill(
      this.#numbers,
      points.map((point) => h("li", {}, this.#inWords(point))),
    );
  }
}

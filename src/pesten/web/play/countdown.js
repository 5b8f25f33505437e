/** The time that the table says is left, of a turn or of a proposal. */

import { h } from "../dom.js";
import { secondsLeft } from "../table/view.js";
import { t } from "../words.js";

/** @import { View } from "../table/view.js" */

const HURRY = 5;
const IN_MINUTES = 100;

export class Countdown {
  element = h("p", { class: "countdown", role: "timer", hidden: true });
  #timer = 0;

  /** @param {View} view */
  draw(view) {
    clearTimeout(this.#timer);
    const left = secondsLeft(view, view.waiting.seconds);
    this.element.hidden = left === null;
    if (left === null) return;
    const count = Math.ceil(left);
    const minutes = `${Math.floor(count / 60)}:${String(count % 60).padStart(2, "0")}`;
    this.element.textContent = count < IN_MINUTES ? String(count) : minutes;
    this.element.setAttribute("aria-label", t("web.play.time-left", { count }));
    this.element.classList.toggle("hurry", count <= HURRY);
    if (left)
      this.#timer = setTimeout(
        () => this.element.isConnected && this.draw(view),
        Math.ceil((left % 1 || 1) * 1000),
      );
  }
}

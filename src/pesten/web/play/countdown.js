/** The seconds that are left of a turn, at a table that limits them. */

import { h } from "../dom.js";
import { memberAt } from "../table/view.js";
import { t } from "../words.js";

/** @import { View } from "../table/view.js" */

const HURRY = 5;

export class Countdown {
  element = h("p", { class: "countdown", role: "timer", hidden: true });
  #timer = 0;

  /** @param {View} view */
  draw(view) {
    clearTimeout(this.#timer);
    const limit = view.table.settings.turn_seconds;
    const member = view.round && memberAt(view, view.round.turn);
    this.element.hidden =
      !limit || view.turnBegan === null || !member || Boolean(member.bot || member.stand_in);
    if (this.element.hidden) return;
    const left = Math.max(0, Number(view.turnBegan) + Number(limit) * 1000 - Date.now());
    const count = Math.ceil(left / 1000);
    this.element.textContent = String(count);
    this.element.setAttribute("aria-label", t("web.play.time-left", { count }));
    this.element.classList.toggle("hurry", count <= HURRY);
    if (left) this.#timer = setTimeout(() => this.draw(view), left % 1000 || 1000);
  }
}

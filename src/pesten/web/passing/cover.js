/** The screen between two players' turns. It holds nothing that the whole table may not see. */

import { button } from "../controls.js";
import { h, refill } from "../dom.js";
import { told } from "../play/story.js";
import { sound } from "../sounds.js";
import { topBar } from "../table/menu.js";
import { avatar } from "../table/people.js";
import { t } from "../words.js";
import { ignoreTaps, showCards } from "./strip.js";

/** @import { TablePage } from "../table/table-page.js" */

export class Cover {
  #top = h("div", { class: "top" });
  #title = h("h2", { tabIndex: -1 });
  #picture = h("div");
  #missed = h("div", { class: "missed", tabIndex: 0, role: "group", "aria-label": t("passing.missed") });
  #foot = h("div", { class: "foot toast-home" });
  element = h(
    "div",
    { class: "cover" },
    this.#top,
    h("div", { class: "next" }, this.#picture, this.#title),
    h("div", { class: "recap paper" }, h("div", { class: "tiles" }), this.#missed, this.#foot),
  );
  #page;

  /** @param {TablePage} page */
  constructor(page) {
    this.#page = page;
    sound("turn");
    ignoreTaps();
  }

  draw() {
    const page = this.#page;
    const { view, seats } = page;
    const { passing } = seats;
    const seat = passing?.onTurn(view);
    if (!passing || !seat?.member || !view.round) return;
    const { name } = seat.member;
    const lines = passing.recap.missed(view.round.turn, view.story);
    refill(this.#top, topBar(page));
    refill(this.#picture, avatar(seat.member, true));
    refill(this.#title, t("passing.pass-to", { name }));
    refill(
      this.#missed,
      h("h3", {}, t(lines.length < view.story.length ? "passing.missed" : "passing.so-far")),
      h(
        "ol",
        { class: "log" },
        lines.map((line) => h("li", {}, told(page, line))),
      ),
    );
    const show = () => passing.onTurn(page.view) === seat && showCards(passing, seat);
    const call = (/** @type {"challenge" | "catch"} */ which) =>
      button(t(`web.play.${which}`), () => passing.call(which));
    refill(
      this.#foot,
      page.rules?.cheating && call("challenge"),
      page.rules?.catching && call("catch"),
      button(t("passing.show", { name }), show, { look: "go large" }),
    );
    this.#missed.scrollTop = this.#missed.scrollHeight;
  }

  focus() {
    this.#title.focus();
  }
}

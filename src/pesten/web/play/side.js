/** The panel that a wide screen has room for: the score, and the log or the QR code. */

import { h, refill } from "../dom.js";
import { avatar, score, standings } from "../table/people.js";
import { t } from "../words.js";
import { log } from "./story.js";

/** @import { TablePage } from "../table/table-page.js" */

const WIDE = matchMedia("(min-width: 1000px) and (min-height: 541px)"); // as in styles/board.css
const RECENT = 20;
const LONG_NAME = 10;
const PADDING = 16;

export class Side {
  #score = h("ul", { class: "people", "aria-label": t("web.score.title") });
  #below = h("div", { class: "below" });
  element = h(
    "div",
    { class: "side paper" },
    h("h2", {}, t("web.score.title")),
    this.#score,
    h("div", { class: "tiles" }),
    this.#below,
  );
  #page;

  /** @param {TablePage} page */
  constructor(page) {
    this.#page = page;
    new ResizeObserver(() => requestAnimationFrame(() => this.draw())).observe(this.element);
  }

  draw() {
    const { view, shared, invitation } = this.#page;
    if (!shared && !WIDE.matches) return;
    const rows = standings(view.table).map((member) =>
      h(
        "li",
        {},
        avatar(member, member.id === view.you.member),
        h(
          "span",
          { class: "who" },
          h("b", { class: member.name.length > LONG_NAME ? "long" : "" }, member.name),
        ),
        score(view.table, member),
      ),
    );
    this.#score.style.setProperty("--rows", String(rows.length));
    refill(this.#score, rows);
    if (shared) this.#below.style.setProperty("--height", `${this.#below.clientHeight - PADDING}px`);
    refill(this.#below, shared ? invitation.draw() : log(this.#page, RECENT));
  }
}

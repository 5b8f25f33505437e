import { effects } from "./cards/badges.js";
import "./cards/playing-card.js";
import { fill, h } from "./dom.js";

/**
 * A sheet as in language/sheet.py. `card` is one of the cards that a line is about, to picture it with.
 * @typedef {{ text: string, cards?: string, name?: string, badge?: string, card?: string | null }} Line
 * @typedef {{ title: string, sections: { heading: string, lines: Line[] }[] }} Sheet
 */

/** `<rule-sheet>` shows its `sheet` on paper, under a heading of level 2 that the page provides. */
export class RuleSheet extends HTMLElement {
  /** @type {Sheet | null} */
  #sheet = null;

  get sheet() {
    return this.#sheet;
  }

  set sheet(sheet) {
    this.#sheet = sheet;
    fill(
      this,
      sheet?.sections.map(({ heading, lines }) => h("div", {}, h("h3", {}, heading), h("ul", {}, lines.map(line)))),
    );
  }
}

/** @param {Line} line */
function line({ text, cards, name, badge = "", card }) {
  if (!cards) return h("li", {}, text);
  return h(
    "li",
    { class: "card-rule" },
    card ? h("playing-card", { card, badge, "aria-hidden": true }) : effects(badge)[0],
    h("p", {}, h("b", {}, name || cards), name ? `${cards}: ${text}` : text),
  );
}

customElements.define("rule-sheet", RuleSheet);

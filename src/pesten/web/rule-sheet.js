import { effects } from "./cards/badges.js";
import { withCards } from "./cards/chips.js";
import "./cards/playing-card.js";
import { fill, h, icon } from "./dom.js";

/** @import { Line, Sheet } from "./protocol.js" */

/** The badge of a line that is about knocking. */
export const KNOCK = "knock";

/** `<rule-sheet>` shows its `sheet` on paper, under a heading of level 2 that the page provides. */
class RuleSheet extends HTMLElement {
  /** @type {Sheet | null} */
  #sheet = null;

  get sheet() {
    return this.#sheet;
  }

  set sheet(sheet) {
    this.#sheet = sheet;
    fill(
      this,
      sheet?.sections.map(({ heading, lines }) =>
        h("div", {}, h("h3", {}, heading), h("ul", {}, lines.map(line))),
      ),
    );
  }
}

/** @param {Line} line */
function line({ text, cards, name, badge = "", examples: [card] = [] }) {
  if (!cards) return h("li", {}, withCards(text));
  const sign = badge === KNOCK ? icon("knock") : effects(badge)[0];
  return h(
    "li",
    { class: "card-rule" },
    card ? h("playing-card", { card, badge, "aria-hidden": true }) : sign,
    h(
      "p",
      {},
      h("b", {}, name || withCards(cards), name && h("span", { class: "soft" }, withCards(` (${cards})`))),
      withCards(text),
    ),
  );
}

customElements.define("rule-sheet", RuleSheet);

/** "Is it still fun?": the server plays the rules for a moment, and says how they differ from the standard. */

import { ask, Failure } from "../api.js";
import { fill, h } from "../dom.js";
import { loadWords, t } from "../words.js";

/**
 * As in lab/fun_check/verdict.py.
 * @typedef {"fine" | "unsure" | "warning"} Tone
 * @typedef {{ topic: string, tone: Tone, text: string }} Finding
 * @typedef {{ tone: Tone, headline: string, findings: Finding[], note: string, complete: boolean }} Verdict
 */

const PLAYER_COUNTS = ["2", "3", "4", "5", "6", "7", "8", "9", "10"];
const MARKS = { fine: "✓", unsure: "?", warning: "!" };

let players = "4"; // outlives the element, which goes whenever another tab is shown

/** `<fun-check rules="…">` takes a rule file's text. It is hidden while there is none. */
class FunCheck extends HTMLElement {
  static observedAttributes = ["rules"];

  #button = h("button", { type: "button", class: "button", onclick: () => this.#ask() });
  #answer = h("div", { class: "fun-answer", "aria-live": "polite" });
  #asked = 0; // an answer only counts if nothing has changed since its question
  #ready = loadWords("lab");

  async connectedCallback() {
    await this.#ready;
    const options = PLAYER_COUNTS.map((count) => h("option", { value: count }, count));
    const onchange = () => {
      players = choice.value;
      this.#forget();
    };
    /** @type {HTMLSelectElement} */
    const choice = h("select", { class: "field", value: players, onchange }, options);
    fill(
      this,
      h("h2", null, t("lab.fun.question")),
      h("p", { class: "soft" }, t("lab.fun.about")),
      h("div", { class: "fun-asking" }, h("label", null, t("lab.fun.players"), choice), this.#button),
      this.#answer,
    );
    this.#forget();
  }

  async attributeChangedCallback() {
    this.hidden = !this.getAttribute("rules");
    await this.#ready;
    this.#forget();
  }

  #forget() {
    this.#asked += 1;
    this.#offer("ask");
    fill(this.#answer);
  }

  /** @param {"ask" | "playing" | "again"} what */
  #offer(what) {
    this.#button.textContent = t(`lab.fun.${what}`);
    this.#button.ariaDisabled = String(what === "playing"); // `disabled` would drop the focus
  }

  async #ask() {
    if (this.#button.ariaDisabled === "true") return;
    const asked = this.#asked;
    this.#offer("playing");
    try {
      /** @type {Verdict} */
      const verdict = await ask("/api/rules/fun", {
        text: this.getAttribute("rules"),
        players: Number(players),
      });
      if (asked !== this.#asked) return;
      this.#offer(verdict.complete ? "ask" : "again");
      fill(
        this.#answer,
        h("p", { class: "fun-headline" }, verdict.headline),
        verdict.findings.length > 0 && h("ul", null, verdict.findings.map(findingItem)),
        verdict.note && h("p", { class: "soft" }, verdict.note),
      );
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      if (asked !== this.#asked) return;
      this.#offer("ask");
      fill(this.#answer, h("p", null, error.message));
    }
  }
}

/** @param {Finding} finding */
function findingItem({ tone, text }) {
  const mark = { class: `fun-mark fun-${tone}`, role: "img", "aria-label": t(`lab.fun.tone.${tone}`) };
  return h("li", null, h("span", mark, MARKS[tone]), text);
}

customElements.define("fun-check", FunCheck);

/** The line that tells what has just happened. A tap on it opens the log. */

import { fill, h } from "../dom.js";
import { t } from "../words.js";
import { openLog, told } from "./story.js";

/** @import { Visit } from "../table/visit.js" */

export class News {
  #text = h("p", { "aria-live": "polite" });
  /** @type {string[] | null} */
  #lines = null;
  #named = false;
  #visit;

  /** @param {Visit} visit */
  constructor(visit) {
    this.#visit = visit;
    const log = h("button", { "aria-label": t("web.menu.log"), onclick: () => openLog(visit) });
    this.element = h("div", { class: "story" }, this.#text, log);
    new ResizeObserver(() => this.#fit()).observe(this.element);
  }

  /** @param {string[]} news */
  tell(news) {
    // After a reload, the names of the rules come in later than the story.
    const named = Boolean(this.#visit.rules);
    if (news === this.#lines && named === this.#named) return;
    this.#named = named;
    this.#lines = news;
    const lines = news.length ? news : [t("web.play.dealt")];
    fill(
      this.#text,
      lines.flatMap((line) => told(this.#visit, line)),
    );
    this.#fit();
  }

  /** Leaves out whole sentences until the rest fits. A screen reader still gets them all. */
  #fit() {
    const text = this.#text;
    const sentences = [...text.children];
    // The last rhyme, or else the first sentence, always stays with the one that follows it.
    const main = Math.max(0, sentences.map((sentence) => sentence.matches(".rhyme")).lastIndexOf(true));
    const spare = [...sentences.slice(0, main), ...sentences.slice(main + 2).reverse()];
    const overflows = () => text.scrollHeight > text.clientHeight + 4;
    text.classList.remove("tight");
    for (const sentence of spare) sentence.classList.remove("unseen");
    for (const sentence of spare) if (overflows()) sentence.classList.add("unseen");
    text.classList.toggle("tight", overflows());
  }
}

/** The line that tells what has just happened, and the note of what has happened to this player. */

import { fill, h, icon, refill } from "../dom.js";
import { t } from "../words.js";
import { openLog, told } from "./story.js";

/** @import { View } from "../table/view.js" */
/** @import { Teller } from "./story.js" */

export class News {
  #text = h("p", { "aria-live": "polite" });
  #note = h("p", { tabIndex: 0 });
  /** It stays until this player has moved, and none of it is ever left out. */
  yours = h("div", { class: "yours paper", role: "note", "aria-label": t("web.play.yours"), hidden: true });
  /** @type {string[] | null} */
  #lines = null;
  #named = false;
  #page;

  /**
   * @param {Teller} page
   * @param {() => void} onclick  on the line
   */
  constructor(page, onclick = () => openLog(page)) {
    this.#page = page;
    const log = h("button", { "aria-label": t("web.menu.log"), onclick });
    this.element = h("div", { class: "story" }, this.#text, log);
    this.yours.append(icon("warning"), this.#note);
    new ResizeObserver(() => this.#fit()).observe(this.element);
  }

  /** @param {View} view */
  tell({ news, happened, round, asked, moves }) {
    const helps = round?.penalty && moves.length && asked ? [t("web.play.helps", { what: asked.text })] : [];
    const note = [...happened, ...helps];
    this.yours.hidden = !note.length;
    refill(
      this.#note,
      note.flatMap((line) => told(this.#page, line)),
    );
    // Where the note says all that is new, it takes the line's place.
    this.yours.classList.toggle(
      "latest",
      news.every((line) => happened.includes(line)),
    );
    // After a reload, the names of the rules come in later than the story.
    const named = Boolean(this.#page.rules);
    if (news === this.#lines && named === this.#named) return;
    this.#named = named;
    this.#lines = news;
    const lines = news.length ? news : [t("web.play.dealt")];
    const parts = lines.flatMap((line) => told(this.#page, line).map((part) => ({ line, part })));
    for (const { line, part } of parts) part.classList.toggle("noted", happened.includes(line));
    fill(
      this.#text,
      parts.map(({ part }) => part),
    );
    this.#fit();
  }

  /** Leaves out whole sentences until the rest fits. A screen reader still gets them all. */
  #fit() {
    const text = this.#text;
    const all = [...text.children];
    for (const sentence of all) sentence.classList.toggle("unseen", sentence.matches(".noted"));
    const sentences = all.filter((sentence) => !sentence.matches(".noted"));
    // The first sentence stays, since a penalty for the move comes first. So does the last rhyme.
    const main = sentences.findLast((sentence) => sentence.matches(".rhyme"));
    const spare = sentences.slice(1).filter((sentence) => sentence !== main);
    const overflows = () => text.scrollHeight > text.clientHeight + 4;
    text.classList.remove("tight");
    text.classList.toggle("tight", overflows());
    for (const sentence of [...spare.reverse(), main]) if (overflows()) sentence?.classList.add("unseen");
  }
}

/** The table's own sentences, such as who is host now. Each stays for a while of being looked at. */

import { recall, remember } from "../device.js";

const SHOWS = 9000;
const MOST_SHOWN = 3;
const MOST_REMEMBERED = 10;

export class Announcements {
  /** @type {string[]} */
  current = [];
  #timer = 0;
  #key;
  #changed;

  /**
   * @param {string} key  under which the device remembers what it was told
   * @param {() => void} changed
   */
  constructor(key, changed) {
    this.#key = key;
    this.#changed = changed;
    document.addEventListener("visibilitychange", () => this.#clearLater());
  }

  /**
   * @param {string[]} sentences
   * @param {boolean} [again]  a new connection is told of seats that moved, which need not be news
   */
  add(sentences, again = false) {
    const told = recall(this.#key, /** @type {string[]} */ ([]));
    const unmatched = again ? [...told] : [];
    const news = sentences.filter((text) => {
      const at = unmatched.indexOf(text);
      if (at >= 0) unmatched.splice(at, 1);
      return at < 0;
    });
    if (!news.length) return;
    remember(this.#key, [...told, ...news].slice(-MOST_REMEMBERED));
    this.current = [...this.current.filter((text) => !news.includes(text)), ...new Set(news)].slice(
      -MOST_SHOWN,
    );
    this.#clearLater();
    this.#changed();
  }

  clear() {
    this.current = [];
    this.#changed();
  }

  #clearLater() {
    clearTimeout(this.#timer);
    if (!document.hidden && this.current.length) this.#timer = setTimeout(() => this.clear(), SHOWS);
  }
}

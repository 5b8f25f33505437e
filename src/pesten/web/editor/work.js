/** The draft that is being edited: its history, its place on this device, and what the server says of it. */

import { ask, Failure } from "../api.js";
import { recall, remember } from "../device.js";
import { t } from "../words.js";

/** @import { Checked, Draft, DraftCards, DraftRule, Review, RuleNote, Sheet } from "../protocol.d.ts" */

/**
 * `shelved` is its name on the shelf, and `unsaved` whether it has changed since it was opened or saved.
 * @typedef {{ draft: Draft, shelved: string | null, unsaved: boolean, flips?: [string, boolean][] }} Version
 * @typedef {Version & { origin: string, name: string, past: string[] }} Kept
 */

const MOST_STEPS = 100;
const MOST_KEPT = 6;
const KEPT_HISTORY = 100_000; // characters
const TYPING_PAUSE = 200;
const RETRY_PAUSE = 3000;

/** @returns {Kept[]} */
export function keptWork() {
  const found = recall("drafts", /** @type {Kept[]} */ ([]));
  return Array.isArray(found) ? found.filter((one) => one?.draft && Array.isArray(one.past)) : [];
}

/** @param {string} origin */
export function forgetWork(origin) {
  const others = keptWork().filter((one) => one.origin !== origin);
  remember("drafts", others);
}

export class Work {
  /** @type {Review | null} */
  review = null;
  /** @type {Sheet | null} the last that there was */
  sheet = null;
  /** @type {string | null} */
  link = null;
  /** @type {Failure | null} */
  trouble = null;
  /** @type {DraftRule[]} the rules in the order that the review counts them in */
  reviewed = [];
  /** @type {Map<string, string>} */
  #phrases = new Map();
  /** @type {Promise<void> | null} */
  #checking = null;
  #edits = 0;
  #checked = -1;
  #timer = 0;
  /** @type {unknown} */
  #typingIn = null;

  /**
   * @param {Kept} kept `origin` is the text that the editor was opened with
   * @param {(stuck: string[]) => void} changed
   */
  constructor({ origin, draft, shelved, unsaved, flips, past }, changed) {
    /** Switches that the server has yet to flip. */
    this.flips = new Map(flips);
    this.origin = origin;
    this.draft = draft;
    this.shelved = shelved;
    this.unsaved = unsaved;
    this.past = past;
    this.changed = changed;
  }

  get isChecked() {
    return this.#checked === this.#edits;
  }

  /**
   * @param {() => unknown} change
   * @param {unknown} [typingIn] keystrokes in one field are undone together
   */
  edit(change, typingIn = null) {
    if (!typingIn || typingIn !== this.#typingIn) this.#note();
    this.#typingIn = typingIn;
    change();
    this.unsaved = true;
    this.touch(typingIn ? TYPING_PAUSE : 0);
  }

  /**
   * @param {string} id
   * @param {boolean} on
   */
  flip(id, on) {
    this.edit(() => {
      this.flips.delete(id); // they are made in the order of the last tap
      this.flips.set(id, on);
    });
  }

  /** @param {Version} version */
  replace(version) {
    this.#note();
    this.#become(version);
  }

  undo() {
    const step = this.past.pop();
    if (step) this.#become(JSON.parse(step));
  }

  /** @param {string | null} name */
  markSaved(name) {
    this.shelved = name;
    this.unsaved = false;
    this.#keep();
  }

  /** After a change that is no step to undo. */
  touch(pause = 0) {
    this.#edits++;
    this.#keep();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.check(), pause);
    this.changed([]);
  }

  /** Done when the review is that of the draft as it is, or when there is `trouble`. */
  check() {
    clearTimeout(this.#timer);
    this.#checking ??= this.#catchUp().finally(() => {
      this.#checking = null;
    });
    return this.#checking;
  }

  stop() {
    clearTimeout(this.#timer);
    this.changed = () => {};
    this.#checked = this.#edits;
  }

  /**
   * @param {DraftRule} rule
   * @returns {RuleNote | undefined}
   */
  noteOf(rule) {
    return this.review?.notes[this.reviewed.indexOf(rule)];
  }

  /** @param {DraftRule} rule */
  remarksOn(rule) {
    return this.review?.remarks.filter((one) => one.rules.includes(this.reviewed.indexOf(rule))) ?? [];
  }

  /** @param {DraftCards} cards */
  phrase(cards) {
    return this.#phrases.get(JSON.stringify(cards)) ?? "…";
  }

  /** @returns {Version} */
  get #version() {
    return { draft: this.draft, shelved: this.shelved, unsaved: this.unsaved, flips: [...this.flips] };
  }

  #note() {
    this.past = [...this.past.slice(1 - MOST_STEPS), JSON.stringify(this.#version)];
  }

  /** @param {Version} version */
  #become({ draft, shelved, unsaved, flips }) {
    // Until the next review, a rule shows the note of the one that had its key.
    this.reviewed = this.reviewed.map((old) => draft.rules.find((rule) => rule.key === old.key) ?? old);
    Object.assign(this, { draft, shelved, unsaved });
    this.#typingIn = null;
    this.flips = new Map(flips);
    this.touch();
  }

  #keep() {
    if (!this.past.length && !this.unsaved) return forgetWork(this.origin);
    const { origin } = this;
    const past = this.past.slice(-Math.ceil(KEPT_HISTORY / (this.past.at(-1)?.length ?? 1)));
    const kept = { ...this.#version, origin, past, name: this.review?.name ?? "" };
    const others = keptWork().filter((one) => one.origin !== origin);
    others.sort((one, other) => Number(other.unsaved) - Number(one.unsaved));
    remember("drafts", [kept, ...others].slice(0, MOST_KEPT));
  }

  async #catchUp() {
    while (!this.isChecked) {
      const edits = this.#edits;
      const flips = [...this.flips].map(([id, on]) => ({ switch: id, on }));
      try {
        const answer = await ask("/api/rules/check", { draft: this.draft, flips });
        if (edits === this.#edits) this.#accept(answer);
      } catch (error) {
        if (!(error instanceof Failure)) throw error;
        if (edits !== this.#edits) continue;
        this.trouble = error.status ? error : new Failure(t("editor.offline"), 0);
        if (!error.lasting) this.#timer = setTimeout(() => this.check(), RETRY_PAUSE);
        return this.changed([]);
      }
    }
  }

  /** @param {Checked} answer */
  #accept({ review, draft, stuck, link, phrases }) {
    Object.assign(this, { review, link, trouble: null });
    this.draft = draft ?? this.draft;
    this.sheet = review.sheet ?? this.sheet;
    this.reviewed = [...this.draft.rules];
    for (const { cards, text } of phrases) this.#phrases.set(JSON.stringify(cards), text);
    this.flips.clear();
    this.#checked = this.#edits;
    this.#keep();
    this.changed(stuck);
  }
}

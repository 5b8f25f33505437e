/** The draft that is being edited: its history, its place on this device, and what the server says of it. */

import { ask, Failure } from "../api.js";
import { forget, isLasting } from "../device.js";
import { findRules } from "../saved-rules.js";
import { randomText } from "../table/secrets.js";
import { t } from "../words.js";
import { keyOfThisTab, newKey, readWork, writeWork } from "./kept-work.js";

/** @import { Checked, Draft, DraftCards, DraftRule, Held, Review, RuleNote, Sheet } from "../protocol.d.ts" */
/** @import { SavedSet } from "../saved-rules.js" */
/** @import { Kept, Version } from "./kept-work.js" */
/** @typedef {{ stuck: string[], held: Held[] }} Unflipped */

const MOST_STEPS = 100;
const KEPT_HISTORY = 100_000; // characters
const TYPING_PAUSE = 200;
const PLAYING_PAUSE = 500; // before bots try whether a round ends
const RETRY_PAUSE = 3000;

export class Work {
  /** @type {Review | null} */
  review = null;
  /** @type {string[]} the steps that were undone */
  future = [];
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
  #reviewedId = "";
  #wantsPlay = false;
  #played = -1;
  /** @type {Set<string>} switches to flip whatever they take away */
  #confirmed = new Set();
  /** @type {{ id: string, was: string, step: string } | null} `step` has the rules from before it */
  #lastFlip = null;
  #key;
  #stamp;
  #isOwn; // as opposed to only looking at what another tab kept
  #written = "";

  /**
   * @param {Version & Partial<Kept>} kept
   * @param {string} origin  the text that the editor was opened with
   * @param {(unflipped?: Unflipped) => void} changed
   */
  constructor(kept, origin, changed) {
    /** Switches that the server has yet to flip. */
    this.flips = new Map(kept.flips);
    this.draft = kept.draft;
    this.id = kept.id;
    this.revision = kept.revision;
    this.edited = kept.edited;
    this.typed = kept.typed ?? null;
    this.past = kept.past ?? [];
    this.origin = origin;
    this.changed = changed;
    this.#key = kept.key ?? newKey();
    this.#stamp = kept.stamp;
    this.#isOwn = this.#key === keyOfThisTab();
    this.#written = this.#content;
  }

  get key() {
    return this.#key;
  }

  get isChecked() {
    return this.#checked === this.#edits;
  }

  /** False if it is gone once the page closes. */
  get isLasting() {
    return isLasting(this.#key);
  }

  get saved() {
    return findRules(this.id);
  }

  /** The name that the family gave, as opposed to a preset's. */
  get ownName() {
    return this.review?.preset ? "" : (this.review?.name ?? "");
  }

  get name() {
    if (this.#reviewedId !== this.id) return this.saved?.name ?? "…";
    return this.ownName || this.saved?.name || this.review?.name || t("editor.own-rules");
  }

  /** @returns {"saved" | "changed" | "new" | "preset"} */
  get state() {
    const { saved, review } = this;
    const reviewed = this.isChecked || !this.edited;
    if (saved) return !this.edited || (reviewed && review?.text === saved.text) ? "saved" : "changed";
    // A sentence that is not finished yet leaves the rules a preset, but without a text.
    const isPreset = reviewed && review?.text && review.preset && review.preset === this.draft.preset;
    return isPreset ? "preset" : "new";
  }

  /** Whether anything would be lost without it. */
  get unsaved() {
    return this.typed !== null || (this.edited && (this.state === "changed" || this.state === "new"));
  }

  /**
   * @param {() => unknown} change
   * @param {unknown} [typingIn] keystrokes in one field are undone together
   */
  edit(change, typingIn = null) {
    if (!typingIn || typingIn !== this.#typingIn) this.#note();
    this.#typingIn = typingIn;
    change();
    this.edited = true;
    this.touch(typingIn ? TYPING_PAUSE : 0);
  }

  /**
   * @param {string} id
   * @param {boolean} on
   */
  flip(id, on, confirmed = false) {
    const last = this.#lastFlip;
    this.#lastFlip = null;
    // Straight back also takes away what came along, as the joker does with the challenge.
    if (last?.id === id && last.was === (on ? "on" : "off") && last.step === this.past.at(-1)) {
      this.#note();
      return this.#become({ ...JSON.parse(last.step), typed: this.typed, flips: [[id, on]] });
    }
    const was = this.isChecked && this.review?.switches[id];
    if (confirmed) this.#confirmed.add(id);
    this.edit(() => {
      this.flips.delete(id); // they are made in the order of the last tap
      this.flips.set(id, on);
    });
    if (was) this.#lastFlip = { id, was, step: this.past.at(-1) ?? "" };
  }

  /** @param {Version["typed"]} typed */
  type(typed) {
    this.typed = typed ?? null;
    this.keep();
  }

  /**
   * Other rules, as one step. True if there was unsaved work, which is then kept apart.
   * @param {Version} version
   */
  open(version) {
    const aside = this.#putAside();
    this.#note(aside);
    this.#become(version);
    return Boolean(aside);
  }

  /**
   * The set as another tab has saved it.
   * @param {Version} version
   */
  follow(version) {
    this.#become(version);
  }

  undo() {
    this.#step(this.past, this.future);
  }

  redo() {
    this.#step(this.future, this.past);
  }

  /**
   * The draft now belongs to this set, and so do the steps before it. Undoing never saves or unsaves.
   * @param {SavedSet} set
   * @param {Draft["name"]} [name]  if it has got a new one
   * @param {boolean} [isTheSame]  whether the set has all that the draft has
   */
  belongTo({ id, revision }, name, isTheSame = false) {
    /** @param {string} step */
    const moved = (step) => {
      const version = JSON.parse(step);
      if (version.id !== this.id) return step;
      if (name) version.draft.name = name;
      return JSON.stringify({ ...version, id, revision, edited: true });
    };
    Object.assign(this, { past: this.past.map(moved), future: this.future.map(moved), id, revision });
    if (name) this.draft.name = name;
    if (isTheSame) this.edited = false;
    this.#typingIn = null;
    this.touch();
  }

  /** Under a new key if another tab has taken this one. */
  keep() {
    const isIntact = readWork(this.#key)?.stamp === this.#stamp;
    const content = this.#content;
    if (content === this.#written && !(this.#isOwn && (isIntact ? this.#isOutdated() : this.unsaved))) return;
    this.#written = content;
    if (!isIntact) this.#key = newKey();
    this.#isOwn = true;
    keyOfThisTab(this.#key);
    this.#stamp = this.past.length || this.unsaved ? randomText() : undefined;
    if (!this.#stamp) return forget(this.#key);
    const past = this.past.slice(-Math.ceil(KEPT_HISTORY / (this.past.at(-1)?.length ?? 1)));
    writeWork({ ...this.#kept(this.#key, this.#stamp), origin: this.origin, past });
  }

  /** After a change that is no step to undo. */
  touch(pause = 0) {
    this.#edits++;
    this.#wantsPlay = false;
    this.keep();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.check(), pause);
    this.changed();
  }

  /**
   * Done when the review is that of the draft as it is, or when there is `trouble`.
   * @param {boolean} [play]  and bots have tried whether a round ends
   */
  check(play = false) {
    clearTimeout(this.#timer);
    this.#wantsPlay ||= play;
    this.#checking ??= this.#catchUp().finally(() => {
      this.#checking = null;
    });
    return this.#checking;
  }

  stop() {
    clearTimeout(this.#timer);
    this.changed = () => {};
    this.#checked = this.#played = this.#edits;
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
    const { draft, id, revision, edited, typed } = this;
    return { draft, id, revision, edited, typed, flips: [...this.flips] };
  }

  /** Without the rule that is begun by only looking at a card. */
  get #content() {
    const rules = this.draft.rules.filter?.((rule) => rule.key || rule.parts.length || rule.name);
    return JSON.stringify([{ ...this.#version, draft: { ...this.draft, rules } }, this.past.length]);
  }

  /** Whether a review has come since it was written. */
  #isOutdated() {
    const [then, now] = [readWork(this.#key), this.#kept("", "")];
    return (
      Boolean(then) && (then?.text !== now.text || then.name !== now.name || then.unsaved !== now.unsaved)
    );
  }

  /**
   * @param {string} key
   * @param {string} stamp
   * @returns {Kept}
   */
  #kept(key, stamp) {
    const { unsaved } = this;
    const name = this.#reviewedId === this.id ? this.name : (this.saved?.name ?? "");
    const text = (this.isChecked && this.review?.text) || null;
    return { ...this.#version, key, stamp, at: Date.now(), origin: null, text, name, unsaved, past: [] };
  }

  #putAside() {
    if (!this.unsaved) return undefined;
    const key = newKey();
    writeWork(this.#kept(key, randomText()));
    return key;
  }

  /** @param {string} [aside] */
  #note(aside) {
    this.past = [...this.past.slice(1 - MOST_STEPS), JSON.stringify({ ...this.#version, aside })];
    this.future = [];
  }

  /**
   * @param {string[]} from
   * @param {string[]} to
   */
  #step(from, to) {
    /** @type {Version | null} */
    const version = JSON.parse(from.pop() ?? "null");
    if (!version) return;
    const isOther = version.id !== this.id;
    to.push(JSON.stringify({ ...this.#version, aside: isOther ? this.#putAside() : undefined }));
    if (version.aside) forget(version.aside);
    this.#become(isOther ? version : { ...version, typed: this.typed ?? version.typed });
  }

  /** @param {Version} version */
  #become({ draft, id, revision, edited, flips, typed = null }) {
    // Until the next review, a rule shows the note of the one that had its key.
    this.reviewed = this.reviewed.map((old) => draft.rules.find((rule) => rule.key === old.key) ?? old);
    Object.assign(this, { draft, id, revision, edited, typed });
    this.#typingIn = null;
    this.flips = new Map(flips);
    this.touch();
  }

  async #catchUp() {
    while (!this.isChecked || (this.#wantsPlay && this.#played !== this.#edits)) {
      const [edits, play] = [this.#edits, this.isChecked];
      const flips = [...this.flips].map(([id, on]) => ({ switch: id, on, ask: !this.#confirmed.has(id) }));
      try {
        const answer = await ask("/api/rules/check", { draft: this.draft, flips, play });
        if (edits === this.#edits) this.#accept(answer, play);
      } catch (error) {
        if (!(error instanceof Failure)) throw error;
        if (edits !== this.#edits) continue;
        this.trouble = error.status ? error : new Failure(t("editor.offline"), 0);
        if (!error.lasting) this.#timer = setTimeout(() => this.check(play), RETRY_PAUSE);
        return this.changed();
      }
    }
    this.#wantsPlay = false;
    if (this.#played !== this.#edits) this.#timer = setTimeout(() => this.check(true), PLAYING_PAUSE);
  }

  /**
   * @param {Checked} answer
   * @param {boolean} played
   */
  #accept({ review, draft, stuck, held = [], link, phrases }, played) {
    Object.assign(this, { review, link, trouble: null });
    this.draft = draft ?? this.draft;
    if (!played) this.sheet = review.sheet ?? this.sheet;
    this.reviewed = [...this.draft.rules];
    for (const { cards, text } of phrases) this.#phrases.set(JSON.stringify(cards), text);
    if (this.flips.size === 1 && stuck.length + held.length) this.#dropIdleStep();
    this.#reviewedId = this.id;
    this.flips.clear();
    this.#confirmed.clear();
    this.#checked = this.#edits;
    if (played || !review.text) this.#played = this.#edits;
    this.keep();
    this.changed({ stuck, held });
  }

  /** A switch that was not flipped has changed nothing. */
  #dropIdleStep() {
    const before = JSON.parse(this.past.at(-1) ?? "null");
    if (before?.flips?.length !== 0) return;
    this.past.pop();
    this.edited = before.edited;
  }
}

import { ask, Failure } from "../api.js";
import { forget } from "../device.js";
import { h, loadStyle } from "../dom.js";
import { savedRules } from "../saved-rules.js";
import { listed, loadWords, t } from "../words.js";
import { openRules } from "./api.js";
import { rankOf, selectRank } from "./cards-pane.js";
import { button } from "./controls.js";
import { frame, titleBar, WIDE } from "./frame.js";
import { keptWork, keyOfThisTab, takeFirstTyped, tidyWork } from "./kept-work.js";
import { newSet, openReceived, showText, startFrom } from "./opening.js";
import { versionOf } from "./saving.js";
import { layOutForPaper } from "./sharing.js";
import { show, v } from "./view.js";
import { Work } from "./work.js";

/** @import { DraftRule, Form, Remark } from "../protocol.d.ts" */
/** @import { Child } from "./view.js" */
/** @typedef {{ label: string, act: () => unknown }} Action */

const STYLES = ["frame", "controls", "panes", "fun-check", "print"];

/**
 * `<rule-editor>` edits the rule file in `text`, under a main button that says `action`. That button fires
 * `propose`, with the new file as its detail, and the back button fires `close`.
 */
export class RuleEditor extends HTMLElement {
  action = "";
  /** @type {import("./frame.js").Tab} */
  tab = "quick";
  /** @type {DraftRule | null} the one that is open */
  rule = null;
  /** @type {{ title: string, content: () => { body: Child, foot?: Child } } | null} */
  dialog = null;
  /** @type {{ text: string, action?: Action } | null} */
  notice = null;
  /** @type {HTMLInputElement | null} */
  chooser = null;
  paper = h("div", { class: "printed-rules" });
  // Nothing reads these two before the editor has started.
  form = /** @type {Form} */ (/** @type {unknown} */ (null));
  work = /** @type {Work} */ (/** @type {unknown} */ (null));
  /** @type {Promise<void>} */
  started = Promise.resolve();

  openedAt = Date.now();

  #text = "";
  /** @type {{ name: string, restore: () => void, after?: string }[]} with the step that each came after */
  #deletions = [];
  #proposing = false;
  /** @type {Map<unknown, boolean>} */
  #unfolded = new Map();
  #spoken = "";
  /** @type {string | undefined} the last step of the history when the notice came */
  #noticedAt;
  /** @type {string[]} */
  #remarks = [];
  #listening = new AbortController();

  get text() {
    return this.#text;
  }

  set text(text) {
    if (text === this.#text) return;
    this.#text = text;
    if (this.isConnected) this.#restart();
  }

  get canUndo() {
    return this.work.past.length + this.#deletions.length > 0;
  }

  connectedCallback() {
    this.#listening = new AbortController();
    const { signal } = this.#listening;
    WIDE.addEventListener("change", () => this.draw(), { signal });
    addEventListener("preferences", () => this.draw(), { signal });
    addEventListener("online", () => this.work?.check(), { signal });
    addEventListener("storage", () => this.#followOtherTabs(), { signal });
    addEventListener("beforeprint", () => layOutForPaper(this), { signal });
    this.#restart();
  }

  disconnectedCallback() {
    this.#listening.abort();
    this.work?.stop();
    this.paper.remove();
  }

  /** @param {string} [focus] the selector of what gets the focus */
  draw(focus) {
    if (!this.work?.review) return;
    const { rules } = this.work.draft;
    if (this.tab === "cards" && !(this.rule && rules.includes(this.rule))) this.#findRuleAgain();
    this.setAttribute("aria-busy", String(!this.work.isChecked && !this.work.trouble));
    show(this, frame(this), v("p", { class: "unseen", role: "status" }, this.#spoken));
    const target = focus && this.querySelector(focus);
    if (target instanceof HTMLElement) target.focus();
  }

  /**
   * @param {import("./frame.js").Tab} tab
   * @param {string} [focus]
   */
  showTab(tab, focus) {
    this.tab = tab;
    this.draw(focus);
  }

  /** @param {Remark} remark */
  visit({ rules, option }) {
    if (rules.length) this.rule = this.work.reviewed[rules[0]];
    if (rules.length || option) this.showTab(option ? "table" : "cards", ".pane .remark");
    else this.showTab(WIDE.matches ? this.tab : "sheet", ".sheet .remark");
  }

  /** @param {unknown} thing */
  isOpen(thing, atFirst = false) {
    if (!this.#unfolded.has(thing)) this.#unfolded.set(thing, atFirst);
    return Boolean(this.#unfolded.get(thing));
  }

  /** @param {unknown} thing */
  fold(thing) {
    this.#unfolded.set(thing, !this.isOpen(thing));
    this.draw();
  }

  /**
   * @param {string} title
   * @param {() => { body: Child, foot?: Child }} content
   */
  openDialog(title, content) {
    this.dialog = { title, content };
    this.draw();
    const element = this.querySelector("dialog");
    if (!element?.open) element?.showModal();
  }

  closeDialog() {
    this.querySelector("dialog")?.close();
    this.dialog = null;
    this.draw();
  }

  /**
   * For screen readers only.
   * @param {string} text
   */
  announce(text) {
    this.#spoken = text === this.#spoken ? `${text}\u00a0` : text; // the same words twice would go unsaid
    this.draw();
  }

  /**
   * Stays until it is closed or the draft changes.
   * @param {string | null} text
   * @param {Action} [action]
   */
  notify(text, action) {
    this.notice = text ? { text, action } : null;
    this.#noticedAt = this.work.past.at(-1);
    this.announce(text ?? "");
  }

  /** The rule file, or null after leading to the reason why there is none. */
  async finishedText() {
    const { work } = this;
    await work.check();
    const problem = work.review?.remarks.find((remark) => remark.problem);
    if (work.trouble) this.announce(work.trouble.message);
    else if (problem) this.visit(problem);
    return work.trouble ? null : (work.review?.text ?? null);
  }

  /** Saves nothing: the work stays here as it is. */
  async propose() {
    if (this.#proposing) return;
    this.#proposing = true;
    await this.work.check(true);
    const text = await this.finishedText();
    this.#proposing = false;
    if (!text) return;
    const go = () => this.dispatchEvent(new CustomEvent("propose", { detail: text }));
    const endless = this.work.review?.remarks.find((remark) => remark.endless);
    if (!endless) return void go();
    this.#confirm(t("editor.status.endless"), endless.text, [
      { label: t("editor.play-anyway"), act: go },
      { label: t("editor.status.show"), act: () => this.visit(endless) },
    ]);
  }

  /** @param {string} fragment */
  async openLink(fragment) {
    await this.started;
    if (!this.work?.review) return false;
    return openReceived(this, { link: fragment }, t("editor.share.opened"));
  }

  /** The last thing that was done, which is an edit or a deletion. */
  undo() {
    const { work } = this;
    const deletion = this.#deletions.at(-1);
    if (deletion && (deletion.after === work.past.at(-1) || !work.past.length)) {
      this.#deletions.pop()?.restore();
      return this.notify(t("editor.sets.restored", deletion));
    }
    work.undo();
    this.#offerRedo();
  }

  /**
   * @param {string} name
   * @param {() => void} restore
   * @param {string} key  of its row in the list
   */
  deleted(name, restore, key) {
    this.#deletions.push({ name, restore, after: this.work.past.at(-1) });
    this.work.keep();
    this.announce(t("editor.sets.deleted", { name }));
    this.draw(`${this.dialog ? "dialog" : ""} [data-deleted="${CSS.escape(key)}"] button`);
  }

  #offerRedo() {
    const act = () => {
      this.work.redo();
      if (this.work.future.length) this.#offerRedo();
    };
    this.notify(t("editor.undone"), { label: t("editor.redo"), act });
  }

  /**
   * @param {string} title
   * @param {string} text
   * @param {[Action, Action]} choices  the careful one last
   */
  #confirm(title, text, choices) {
    const buttons = choices.map(({ label, act }, at) => {
      const choose = () => {
        this.closeDialog();
        act();
      };
      return button(at ? "careful button go" : "button", choose, label);
    });
    this.openDialog(title, () => ({
      body: v("p", {}, text),
      foot: v("div", { class: "actions even" }, buttons),
    }));
  }

  /** Work that another tab wrote over is kept again, and a set that it saved is shown as it now is. */
  async #followOtherTabs() {
    const { work } = this;
    if (!work?.review) return;
    work.keep();
    this.draw();
    const { saved } = work;
    if (!saved || work.edited || saved.revision === work.revision) return;
    const opened = await openRules({ text: saved.text }).catch(() => null);
    if (opened?.draft && work.id === saved.id && !work.edited)
      work.follow({ ...versionOf(saved, opened.draft), typed: work.typed });
  }

  /** Undoing and switches replace the rules with copies. */
  #findRuleAgain() {
    const { rule } = this;
    const { rules } = this.work.draft;
    const cards = JSON.stringify(rule?.cards);
    const same = rules.find((one) => one.key === rule?.key && JSON.stringify(one.cards) === cards);
    const rank = rule && rankOf(rule);
    this.rule = same ?? (rank ? null : (rules.findLast((one) => rule && !rankOf(one)) ?? rules[0] ?? null));
    if (!this.rule) selectRank(this, rank || this.form.ranks[0].value);
  }

  /** @param {import("./work.js").Unflipped} unflipped */
  #changed({ stuck, held: [held] } = { stuck: [], held: [] }) {
    const { work } = this;
    if (work.past.at(-1) !== this.#noticedAt) this.notice = null;
    const remarks = work.trouble
      ? [work.trouble.message]
      : (work.review?.remarks.map((one) => one.text) ?? []);
    const fresh = remarks.filter((text) => !this.#remarks.includes(text));
    if (fresh.length) this.#spoken = fresh.join(" ");
    else if (this.#remarks.length && !remarks.length) this.#spoken = t("editor.status.mended");
    this.#remarks = remarks;
    const title = this.form.switches.find((one) => stuck.includes(one.id))?.title;
    if (title) this.notify(t("editor.quick.stuck", { title }));
    else if (held) this.#askToFlip(held);
    else this.draw();
  }

  /** @param {import("../protocol.d.ts").Held} held */
  #askToFlip({ switch: id, on, losses }) {
    const title = this.form.switches.find((one) => one.id === id)?.title ?? "";
    this.#confirm(title, t("editor.quick.loses", { losses: listed(losses.map((one) => `‘${one}’`)) }), [
      { label: t(`editor.quick.${on ? "on" : "off"}-anyway`), act: () => this.work.flip(id, on, true) },
      { label: t("editor.quick.leave"), act: () => {} },
    ]);
  }

  /** One after the other, since `text` may be set again while the first start is under way. */
  #restart() {
    this.started = this.started.then(() => this.#start()).catch((error) => this.#cannotStart(error));
  }

  async #start() {
    const styles = Promise.allSettled(STYLES.map((name) => loadStyle(`editor/${name}.css`)));
    await Promise.all([loadWords("editor"), styles]);
    this.form ??= await ask("/api/rules/form");
    this.work?.stop();
    if (!this.isConnected) return;
    tidyWork();
    const origin = this.#text;
    const text = origin || this.form.presets[0].text;
    const fitting = keptWork().filter(
      (one) =>
        !one.deleted && (one.origin === origin ? one.unsaved || !origin : origin && one.text === origin),
    );
    const kept = fitting.find((one) => one.key === keyOfThisTab()) ?? fitting[0];
    if (kept && (await this.#take(kept))) {
      const anew = () => startFrom(this, text, t("editor.started-over"));
      if (kept.unsaved && kept.text !== origin)
        this.notify(t("editor.resumed"), { label: t("editor.start-over"), act: anew });
      await this.#followOtherTabs();
    } else {
      if (kept) forget(kept.key);
      const opened = await openRules({ text });
      const draft = opened.draft ?? (await openRules({ text: this.form.presets[0].text })).draft;
      const set = savedRules().find((one) => one.text === origin);
      if (draft) await this.#take(set ? versionOf(set, draft) : newSet(draft));
      if (!this.work.review) throw this.work.trouble;
      if (opened.problem) showText(this, origin, opened.problem, true);
    }
    if (!this.work.typed) this.work.type(takeFirstTyped());
    if (!this.dialog) this.draw("h1");
  }

  /**
   * False for a draft that the server cannot read, as after a release that dropped an effect.
   * @param {import("./kept-work.js").Version} version
   */
  async #take(version) {
    this.work = new Work(version, this.#text, (unflipped) => this.#changed(unflipped));
    await this.work.check();
    const { trouble } = this.work;
    if (trouble) this.work.stop();
    if (trouble && !trouble.lasting) throw trouble;
    return !trouble;
  }

  /** @param {unknown} error */
  #cannotStart(error) {
    if (!(error instanceof Failure)) return reportError(error);
    const retry = button("button light", () => this.#restart(), t("editor.retry"));
    show(
      this,
      titleBar(this),
      v("div", { class: "failure" }, v("p", { role: "alert" }, error.message), retry),
    );
  }
}

customElements.define("rule-editor", RuleEditor);

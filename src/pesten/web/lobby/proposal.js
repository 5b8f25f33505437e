/** The screen while rules are proposed: what would change, who has answered, and yes or no. */

import { ask } from "../api.js";
import { button, openDialog } from "../controls.js";
import { h, icon, refill } from "../dom.js";
import { Countdown } from "../play/countdown.js";
import { topBar } from "../table/menu.js";
import { avatar } from "../table/people.js";
import { me, memberWith } from "../table/view.js";
import { waitingLine } from "../table/waiting.js";
import { toast } from "../toast.js";
import { t } from "../words.js";
import { wholeSheet } from "./rules.js";

/** @import { Description, MemberInfo, ProposalInfo } from "../protocol.js" */
/** @import { TablePage } from "../table/table-page.js" */

const STRAY_TAP = 700; // a finger that was on its way to another button must not answer

export class Proposal {
  #top = h("div", { class: "top" });
  #title = h("h2", { tabIndex: -1 });
  #countdown = new Countdown();
  #answers = h("ul", { class: "answers", "aria-label": t("web.proposal.answers") });
  #changes = h("div", {
    class: "changes",
    tabIndex: 0,
    role: "group",
    "aria-label": t("web.proposal.changes"),
  });
  #foot = h("div", { class: "foot toast-home" });
  element = h(
    "div",
    { class: "proposal" },
    this.#top,
    h("div", { class: "proposer" }, this.#title, this.#countdown.element, this.#answers),
    h("div", { class: "proposed paper" }, this.#changes, this.#foot),
  );
  #question = "";
  #steady = false;
  #timer = 0;
  /** @type {{ text: string, rules?: Description | null }} Null if the server could not say. */
  #described = { text: "" };
  #page;

  /** @param {TablePage} page */
  constructor(page) {
    this.#page = page;
  }

  draw() {
    const page = this.#page;
    const { view } = page;
    const { table, proposed } = view;
    const { proposal } = table;
    if (!proposal || !proposed) return;
    const self = me(view);
    this.#describe(proposed.text);
    const endless = this.#described.rules?.endless;
    this.#holdButtons(`${table.rules_number} ${proposal.yes.includes(self?.id ?? 0)}`);
    const by = memberWith(view, proposal.by);
    const who = { name: by?.name, you: by === self && !page.seats.passing, rules: proposed.name };
    refill(this.#top, topBar(page));
    refill(this.#title, t(`web.proposal.${!by ? "by-nobody" : proposed.name ? "named" : "unnamed"}`, who));
    this.#countdown.draw(view);
    refill(
      this.#answers,
      table.members
        .filter(({ bot, left }) => !bot && !left)
        .map((member) => this.#answerOf(member, proposal)),
    );
    refill(
      this.#changes,
      endless && warning(endless),
      proposal.new_match && warning(t("web.proposal.new-match")),
      h("rule-sheet", {
        sheet: { sections: [{ heading: t("web.proposal.changes"), lines: proposed.changes }] },
      }),
      !page.shared && button(t("web.proposal.read"), () => this.#readAll(), { icon: "help" }),
    );
    refill(this.#foot, self ? this.#choices(self, proposal) : waitingLine(view));
  }

  focus() {
    this.#title.focus();
  }

  /** @param {string} question  which is another whenever the buttons mean something else */
  #holdButtons(question) {
    if (question === this.#question) return;
    this.#question = question;
    this.#steady = false;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.#steady = true;
      if (this.element.isConnected) this.draw();
    }, STRAY_TAP);
  }

  /**
   * @param {MemberInfo} member
   * @param {ProposalInfo} proposal
   */
  #answerOf(member, { yes }) {
    const { waiting, you } = this.#page.view;
    const asked = waiting.awaited.some((one) => one.member === member.id && one.why === "answer");
    const agreed = yes.includes(member.id);
    const state = agreed ? "agreed" : !asked ? "sits-out" : member.present ? "reading" : "away";
    return h(
      "li",
      { class: agreed ? "yes" : "" },
      avatar(member, member.id === you.member && !this.#page.seats.passing),
      h("b", {}, member.name),
      h("span", { class: "answer" }, agreed && icon("check"), t(`web.members.${state}`)),
    );
  }

  /**
   * @param {MemberInfo} self
   * @param {ProposalInfo} proposal
   */
  #choices(self, { by, yes }) {
    const page = this.#page;
    const { stage, rules_number } = page.view.table;
    /** @type {(label: string, type: "agree" | "decline", look: string) => HTMLElement} */
    const answer = (label, type, look) =>
      button(t(`web.proposal.${label}`), () => page.send({ type, rules_number }), {
        look,
        key: `${type}-${rules_number}`,
        // A yes waits for the warning that may come.
        disabled: !this.#steady || (type === "agree" && this.#described.rules === undefined),
      });
    if (yes.includes(self.id))
      return [
        waitingLine(page.view),
        answer(by === self.id ? "withdraw" : "no-after-all", "decline", "quiet"),
      ];
    return [
      h("p", { class: "soft" }, t(stage === "lobby" ? "web.proposal.yes-deals" : "web.proposal.one-no")),
      h("div", { class: "pair" }, answer("no", "decline", "large"), answer("yes", "agree", "go large")),
    ];
  }

  /** @param {string} text */
  async #describe(text) {
    if (text === this.#described.text) return;
    this.#described = { text };
    const players = Math.max(2, this.#page.view.table.members.length);
    const rules = await ask("/api/rules/describe", { text, players }).catch(() => null);
    if (text !== this.#described.text) return;
    this.#described.rules = rules;
    if (this.element.isConnected) this.draw();
  }

  #readAll() {
    const { text, rules } = this.#described;
    if (rules) return openDialog(t("web.proposal.sheet"), wholeSheet(rules), "wide");
    if (rules === undefined) return;
    toast(t("web.unreachable"));
    this.#described = { text: "" };
    this.#describe(text);
  }
}

/** @param {string} text */
export function warning(text) {
  return h("p", { class: "caution" }, icon("warning"), h("span", {}, text));
}

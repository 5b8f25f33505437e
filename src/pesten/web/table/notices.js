/** The strip above the screen, for what needs attention besides the game itself. */

import { button } from "../controls.js";
import { h, refill } from "../dom.js";
import { openRules } from "../lobby/rules.js";
import { t } from "../words.js";
import { awaited, isHost, me } from "./view.js";

/** @import { Visit } from "./visit.js" */

const IDLE_AFTER = 31_000; // just past the time after which the table allows a stand-in

export class Notices {
  element = h("div", { class: "notices", role: "status" });
  #visit;
  #waitingFor = "";
  #idle = false;
  #timer = 0;

  /** @param {Visit} visit */
  constructor(visit) {
    this.#visit = visit;
  }

  draw() {
    const { lost, view } = this.#visit;
    if (lost !== null) refill(this.element, h("p", { class: "notice lost" }, lost || t("web.notice.lost")));
    else refill(this.element, view && this.#mostUrgent());
  }

  #mostUrgent() {
    const visit = this.#visit;
    const { view } = visit;
    const { table } = view;
    const self = me(view);
    this.#timeTheWait();
    if (visit.shared) return null;
    if (!self) {
      if (view.you.claim) return notice(t("web.notice.claim", { claim: view.you.claim }));
      if (!visit.watching || table.stage === "lobby") return null;
      return notice(t("web.notice.watching"), t("web.join.sit"), () => {
        visit.watching = false;
        visit.draw();
      });
    }
    const claimed = isHost(view) && table.members.find((member) => member.claim);
    if (claimed) {
      const grant = () => visit.send({ type: "grant", member: claimed.id, claim: claimed.claim ?? 0 });
      return notice(t("web.notice.claimed", claimed), t("web.members.grant"), grant);
    }
    if (table.stage === "lobby" || table.stage === "finished") return null;
    if (self.stand_in)
      return notice(t("web.notice.stand-in"), t("web.notice.return"), () => visit.send({ type: "return" }));
    const late = awaited(view).find((member) => member !== self && (this.#idle || !member.present));
    if (late) {
      const text = t(late.present ? "web.notice.idle" : "web.notice.away", late);
      return notice(text, t("web.members.stand-in"), () => visit.send({ type: "standin", member: late.id }));
    }
    if (table.seats.includes(self.name))
      return table.redealt && !view.round?.moves_made && notice(t("web.notice.redealt"));
    if (self.agreed) return notice(t("web.notice.next-round"));
    return notice(t("web.notice.agree-first"), t("web.rules.short"), () => openRules(visit));
  }

  #timeTheWait() {
    const { table, round } = this.#visit.view;
    const waitingFor = [table.stage, table.rules_number, round?.step].join();
    if (waitingFor === this.#waitingFor) return;
    this.#waitingFor = waitingFor;
    this.#idle = false;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.#idle = true;
      this.draw();
    }, IDLE_AFTER);
  }
}

/**
 * @param {string} text
 * @param {string} [label]
 * @param {() => unknown} [act]
 */
function notice(text, label, act) {
  return h("p", { class: "notice paper" }, h("span", {}, text), label && act && button(label, act));
}

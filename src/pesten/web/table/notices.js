/** The strip above the screen, for what needs attention besides the game itself. */

import { button } from "../controls.js";
import { h, refill } from "../dom.js";
import { openRules } from "../lobby/rules.js";
import { t } from "../words.js";
import { awaited, isHost, me } from "./view.js";

/** @import { TablePage } from "./table-page.js" */

// A connection that mends itself at once is not worth moving the table for.
const LOST_AFTER = 800;
const RESTART_TAKES = 10_000; // any longer, and it is a lost connection like any other
const AWAY_AFTER = 3000; // after a restart, the others need up to two seconds to be back
const IDLE_AFTER = 31_000; // just past the time after which the table allows a stand-in

/** Tells whether something has stayed the same for a while. */
class Patience {
  #state = "";
  #over = false;
  #timer = 0;
  #milliseconds;
  #act;

  /**
   * @param {number} milliseconds
   * @param {() => void} act  when the time is up
   */
  constructor(milliseconds, act) {
    this.#milliseconds = milliseconds;
    this.#act = act;
  }

  /** @param {string} state  empty while there is nothing to wait for */
  isOver(state) {
    if (state === this.#state) return this.#over;
    this.#state = state;
    this.#over = false;
    clearTimeout(this.#timer);
    if (state) {
      this.#timer = setTimeout(() => {
        this.#over = true;
        this.#act();
      }, this.#milliseconds);
    }
    return false;
  }
}

export class Notices {
  element = h("div", { class: "notices", role: "status" });
  #page;
  #lost = new Patience(LOST_AFTER, () => this.draw());
  #restart = new Patience(RESTART_TAKES, () => this.draw());
  #away = new Patience(AWAY_AFTER, () => this.draw());
  #idle = new Patience(IDLE_AFTER, () => this.draw());

  /** @param {TablePage} page */
  constructor(page) {
    this.#page = page;
  }

  draw() {
    const { lost, view } = this.#page;
    const down = this.#lost.isOver(lost ? "lost" : "");
    const overdue = this.#restart.isOver(lost?.restart ? "restart" : "");
    if (!down) refill(this.element, view && this.#mostUrgent());
    else if (lost?.restart && !overdue) refill(this.element, notice(t("web.notice.restart")));
    else refill(this.element, h("p", { class: "notice lost" }, lost?.why || t("web.notice.lost")));
  }

  #mostUrgent() {
    const page = this.#page;
    const { view } = page;
    const { table } = view;
    const self = me(view);
    const late = this.#late();
    if (page.shared) return null;
    if (!self) {
      if (view.you.claim) return notice(t("web.notice.claim", { claim: view.you.claim }));
      if (page.unseated && !page.watching) return notice(t("web.notice.unseated"));
      if (!page.watching || table.stage === "lobby") return null;
      return notice(t("web.notice.watching"), t("web.join.sit"), () => {
        page.watching = false;
        page.draw();
      });
    }
    const claimed = isHost(view) && table.members.find((member) => member.claim);
    if (claimed) {
      const grant = () => page.send({ type: "grant", member: claimed.id, claim: claimed.claim ?? 0 });
      return notice(t("web.notice.claimed", claimed), t("web.members.grant"), grant);
    }
    if (table.stage === "lobby" || table.stage === "finished") return null;
    if (self.stand_in)
      return notice(t("web.notice.stand-in"), t("web.notice.return"), () => page.send({ type: "return" }));
    if (late) {
      const text = t(late.present ? "web.notice.idle" : "web.notice.away", late);
      return notice(text, t("web.members.stand-in"), () => page.send({ type: "standin", member: late.id }));
    }
    if (table.seats.includes(self.name))
      return table.redealt && !view.round?.moves_made && notice(t("web.notice.redealt"));
    if (self.agreed) return notice(t("web.notice.next-round"));
    return notice(t("web.notice.agree-first"), t("web.rules.short"), () => openRules(page));
  }

  /** Someone who keeps the others waiting. */
  #late() {
    const { view } = this.#page;
    const others = awaited(view).filter((member) => member !== me(view));
    const absent = others.find((member) => !member.present);
    const away = this.#away.isOver(String(absent?.id ?? ""));
    const idle = this.#idle.isOver([view.table.stage, view.table.rules_number, view.round?.step].join());
    return away ? absent : idle && others[0];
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

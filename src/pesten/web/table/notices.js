/** The strip above the screen, for what needs attention besides the game itself. No notice hides another. */

import { button, iconButton } from "../controls.js";
import { h, refill } from "../dom.js";
import { openRules } from "../lobby/rules.js";
import { t } from "../words.js";
import { isHost, me, memberWith, secondsLeft } from "./view.js";
import { askedOfMe, goOnButton, namesOf, overdue, wouldSitOut } from "./waiting.js";

/** @import { Child } from "../dom.js" */
/** @import { Awaited, MemberInfo, SeatRequest } from "../protocol.js" */
/** @import { TablePage } from "./table-page.js" */

// A connection that mends itself at once is not worth moving the table for.
const LOST_AFTER = 800;
const RESTART_TAKES = 10_000; // any longer, and it is a lost connection like any other
const AWAY_AFTER = 3000; // after a restart, the others need up to two seconds to be back
const NUDGE_AFTER = 30_000; // for someone whose tab is open

/** Tells whether something has stayed the same for a while. */
class Delay {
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
  // Apart, so that news which comes or goes takes no button from under a finger.
  #asking = h("div");
  #news = h("div");
  element = h("div", { class: "notices", role: "status" }, this.#asking, this.#news);
  #page;
  #lost = new Delay(LOST_AFTER, () => this.draw());
  #restart = new Delay(RESTART_TAKES, () => this.draw());
  #away = new Delay(AWAY_AFTER, () => this.draw());
  #quiet = new Delay(NUDGE_AFTER, () => this.draw());

  /** @param {TablePage} page */
  constructor(page) {
    this.#page = page;
  }

  draw() {
    const { lost, view, announcements } = this.#page;
    const down = this.#lost.isOver(lost ? "lost" : "");
    const lasting = this.#restart.isOver(lost?.restart ? "restart" : "");
    if (!down) refill(this.#asking, view && this.#current());
    else if (lost?.restart && !lasting) refill(this.#asking, notice(t("web.notice.restart")));
    else refill(this.#asking, h("p", { class: "notice lost" }, lost?.why || t("web.notice.lost")));
    const dismiss = iconButton("close", t("web.notice.dismiss"), () => announcements.clear());
    refill(
      this.#news,
      announcements.current.length > 0 &&
        h(
          "p",
          { class: "notice paper announced" },
          h("span", {}, announcements.current.join(" ")),
          !this.#page.shared && dismiss,
        ),
    );
  }

  #current() {
    const page = this.#page;
    const self = me(page.view);
    if (page.shared) return null;
    if (self)
      return [
        this.#own(self),
        ...page.view.waiting.requests.map((one) => this.#request(one)),
        ...(page.view.table.settings.slow ? [this.#nudge()] : this.#late()),
      ];
    if (!page.watching || page.view.table.stage === "lobby") return null;
    const { settings, free_seats } = page.view.table;
    return notice(
      t("web.notice.watching"),
      button(t(free_seats && !settings.locked ? "web.join.sit" : "web.members.list"), () =>
        page.watch(false),
      ),
    );
  }

  /**
   * Outside a round, the foot of the screen asks for agreement.
   * @param {MemberInfo} self
   */
  #own(self) {
    const page = this.#page;
    const { table, round } = page.view;
    if (table.stage === "lobby" || table.stage === "finished") return null;
    const back = button(t("web.notice.return"), () => page.send({ type: "return" }));
    if (self.left) return notice(t("web.notice.left"), back);
    if (self.stand_in && !self.sits_out) return notice(t("web.notice.stand-in"), back);
    if (table.stage !== "playing") return null;
    if (table.seated?.includes(self.id))
      return table.redealt && !round?.moves_made && notice(t("web.notice.redealt"));
    if (self.agreed) return notice(t("web.notice.next-round"));
    return notice(
      t("web.notice.agree-first"),
      button(t("web.rules.short"), () => openRules(page)),
    );
  }

  /** @param {SeatRequest} request */
  #request(request) {
    const page = this.#page;
    const { view } = page;
    const { member, claim, removed, patience } = request;
    const you = member === view.you.member;
    if (!you && !isHost(view) && secondsLeft(view, patience) !== 0) return null;
    const grant = () => page.send({ type: "grant", member, claim });
    return notice(
      t(removed ? "web.notice.asks-back" : "web.notice.claimed", { ...request, you }),
      button(t(removed ? "web.members.let-in" : "web.members.grant"), grant, { key: `grant-${claim}` }),
      button(t("web.members.deny"), () => page.send({ type: "deny", member }), { key: `deny-${claim}` }),
    );
  }

  /** A slow table hurries nobody, so its players do that themselves. */
  #nudge() {
    const page = this.#page;
    const { view } = page;
    const others = view.waiting.awaited.filter(({ member }) => !page.seats.holds(member));
    const names = namesOf(view, others);
    const quiet = this.#quiet.isOver(names && `${names} ${view.round?.step}`);
    const away = others.some(({ member }) => !memberWith(view, member)?.present);
    if (!names || askedOfMe(view) || !(away || quiet)) return null;
    const send = () =>
      page.invitation.share(t("web.nudge.send"), t("web.nudge.text", { names, count: others.length }));
    return notice(
      t("web.waiting", { names }),
      button(t("web.nudge.send"), send, { icon: "share", key: `nudge-${names}` }),
    );
  }

  /** Those who keep this player waiting. Whoever is awaited too has no cause to hurry anyone. */
  #late() {
    const page = this.#page;
    const { view } = page;
    const absent = (/** @type {Awaited} */ { member }) => !memberWith(view, member)?.present;
    const others = overdue(view).filter(({ member }) => !page.seats.holds(member));
    const away = this.#away.isOver(others.some(absent) ? "away" : "");
    const late = askedOfMe(view) ? [] : others.filter((one) => away || !absent(one));
    return [late.filter(wouldSitOut), late.filter((one) => !wouldSitOut(one))].map((some) => {
      const who = { names: namesOf(view, some), count: some.length };
      const why = some.every(absent) ? "web.notice.away" : "web.notice.idle";
      return some.length > 0 && notice(t(why, who), goOnButton(page, some));
    });
  }
}

/**
 * @param {string} text
 * @param {Child[]} buttons
 */
function notice(text, ...buttons) {
  return h("p", { class: "notice paper" }, h("span", {}, text), ...buttons);
}

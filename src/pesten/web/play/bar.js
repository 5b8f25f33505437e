/** The bar at the bottom: whose turn it is, this player's own standing, and the knock. */

import { button } from "../controls.js";
import { h, refill } from "../dom.js";
import { avatar, score } from "../table/people.js";
import { me, myTurn } from "../table/view.js";
import { t } from "../words.js";
import { marks } from "./arena.js";

/** @import { RoundInfo } from "../protocol.js" */
/** @import { TablePage } from "../table/table-page.js" */

const WORDY = 24; // letters, beyond which a phone needs the room of the score too

export class Bar {
  #portrait = h("span", { class: "portrait" });
  #turn = h("p", { class: "turn", role: "status" });
  #standing = h("p", { class: "standing" });
  #catch = button(t("web.play.catch"), () => this.catchSomeone(), { look: "catch" });
  #challenge = button(t("web.play.challenge"), () => this.#call(), { look: "challenge" });
  #knock = button(t("web.play.knock"), () => this.knock(), { look: "knock", icon: "knock" });
  element = h(
    "div",
    { class: "bar" },
    this.#portrait,
    h("div", { class: "state" }, this.#turn, this.#standing),
    this.#challenge,
    this.#catch,
    this.#knock,
  );
  #page;
  #call;

  /**
   * @param {TablePage} page
   * @param {() => void} challenge
   */
  constructor(page, challenge) {
    this.#page = page;
    this.#call = () => (this.#covered ? this.#covered.call("challenge") : challenge());
  }

  /**
   * @param {RoundInfo} round
   * @param {boolean} naming  whether a card is waiting for its suit
   */
  draw(round, naming) {
    const { view, rules } = this.#page;
    const { seat } = view.you;
    const seated = typeof seat === "number";
    this.element.classList.toggle("my-turn", myTurn(view));
    const task = naming ? t("web.task.suit") : view.prompt;
    const theirs = round.phase === "challenge" ? "web.play.may-challenge" : "web.play.turn-of";
    const turn = myTurn(view) ? task : t(theirs, { name: view.table.seats[round.turn] });
    refill(this.#turn, turn);
    this.element.classList.toggle("wordy", turn.length > WORDY);
    refill(this.#portrait, seated && [avatar(me(view), myTurn(view)), ...marks(view, round, seat)]);
    refill(
      this.#standing,
      seated && [t("web.play.cards", { count: round.counts[seat] }), score(view.table, me(view))],
    );
    const mayCall = seated || Boolean(this.#page.seats.passing?.playing.length);
    this.#catch.hidden = !mayCall || !rules?.catching;
    this.#challenge.hidden = !mayCall || !rules?.cheating; // there after any card, so that it gives none away
    this.#knock.hidden = !seated;
    this.#drawKnock();
  }

  knock() {
    if (this.#knock.hidden) return;
    this.#page.knocker.press();
    this.#drawKnock();
  }

  /** The button is there all the time, so it takes a sharp eye to know when to press it. */
  catchSomeone() {
    if (this.#catch.hidden) return;
    if (this.#covered) this.#covered.call("catch");
    else this.#page.send({ type: "catch" });
  }

  /** The seats of a device that is passed round, while it shows none of their hands. */
  get #covered() {
    const { view, seats } = this.#page;
    return typeof view.you.seat === "number" ? null : seats.passing;
  }

  #drawKnock() {
    const { armed, knocking } = this.#page.knocker;
    this.#knock.setAttribute("aria-pressed", String(armed || knocking));
  }
}

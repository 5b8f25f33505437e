/** The seats that this device holds at a table: one as a rule, and several when it is passed round. */

import { backend } from "../api.js";
import { h } from "../dom.js";
import { toast } from "../toast.js";
import { loadWords, t } from "../words.js";

/** @import { Line, Listener } from "../api.js" */
/** @import { PassAndPlay } from "../passing/pass-and-play.js" */
/** @import { MemberInfo, Update } from "../protocol.js" */
/** @import { Command } from "./connection.js" */
/** @import { TablePage } from "./table-page.js" */

export class Seats {
  /** @type {PassAndPlay | null} Only while there are several. */
  passing = null;
  element = h("div", { class: "passing", hidden: true });

  /** @type {Promise<Line>} */
  #line;
  /** @type {Set<Promise<unknown>>} */
  #unanswered = new Set();
  #openings = 0;
  #held = 1;
  #members = Infinity;
  #requests = 0;
  #page;
  #listener;

  /**
   * @param {TablePage} page
   * @param {Listener} listener  which hears one seat at a time
   */
  constructor(page, listener) {
    this.#page = page;
    this.#listener = listener;
    this.#line = this.#open();
  }

  /** @param {Command} command */
  send(command) {
    const answer = this.#line.then((line) => line.send(command));
    this.#unanswered.add(answer);
    return answer.finally(() => this.#unanswered.delete(answer));
  }

  /** @param {number} seq */
  shown(seq) {
    this.#line.then((line) => line.shown(seq));
  }

  /** @param {number} member */
  holds(member) {
    const held = this.passing?.seats.map(({ whole }) => whole.you?.member) ?? [];
    return [this.#page.view.you.member, ...held].includes(member);
  }

  draw() {
    this.element.hidden = !this.passing;
    this.passing?.draw(this.element);
  }

  /** @param {MemberInfo} [member]  if it is someone who is at the table already */
  async askToAdd(member) {
    try {
      const [{ askForPlayer }] = await Promise.all([
        import("../passing/new-player.js"),
        loadWords("passing"),
      ]);
      askForPlayer(this.#page, member);
    } catch {
      toast(t("web.unreachable"));
    }
  }

  /**
   * Connects anew, since the seats have changed.
   * @param {string} [only]  the secret of the one seat that is left
   */
  async reopen(only) {
    const [old, unanswered] = [this.#line, [...this.#unanswered]];
    this.#line = this.#open(only);
    // Not sooner, or the table would see these players leave.
    await Promise.all([this.send({ type: "ping" }), ...unanswered]);
    (await old).close();
  }

  /**
   * @param {string} [only]
   * @returns {Promise<Line>}
   */
  async #open(only) {
    const opening = ++this.#openings;
    const { code, shared } = this.#page;
    /** @type {Listener} */
    const listener = {
      update: (update) => opening === this.#openings && this.#receive(update),
      lost: (loss) => opening === this.#openings && this.#listener.lost(loss),
      gone: (...why) => opening === this.#openings && this.#listener.gone(...why),
    };
    const secrets = shared ? [] : only ? [only] : await backend.secrets(code);
    this.#held = secrets.length;
    this.passing?.stop();
    if (secrets.length < 2) {
      this.passing = null;
      return backend.connect(code, { secret: secrets[0] ?? null }, listener);
    }
    const [{ PassAndPlay }] = await Promise.all([
      import("../passing/pass-and-play.js"),
      loadWords("passing"),
    ]);
    const passing = new PassAndPlay(this.#page, secrets, listener);
    if (opening === this.#openings) this.passing = passing;
    return passing;
  }

  /** @param {Update} update */
  #receive(update) {
    const members = update.table?.members.length ?? this.#members;
    const requests = update.waiting?.requests?.length ?? 0;
    if (this.passing) this.#held = this.passing.seats.length;
    if ((members > this.#members || requests < this.#requests) && !this.#page.shared) this.takeInNewSeat();
    this.#members = members;
    this.#requests = requests;
    this.#listener.update(update);
  }

  /** A newcomer may have sat down in another tab of this browser, and a granted seat may be for this device. */
  async takeInNewSeat() {
    if ((await backend.secrets(this.#page.code)).length > this.#held) this.reopen();
  }
}

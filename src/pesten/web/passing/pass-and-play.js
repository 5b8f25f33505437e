/**
 * Several seats on one device, as one `Line`. The screens get the updates of the seat that has asked for its
 * cards, and otherwise those of a connection without a seat, to which the table sends no hand at all.
 */

import { backend } from "../api.js";
import { closeDialog } from "../controls.js";
import { clearToast } from "../toast.js";
import { listed } from "../words.js";
import { askWhoCalls } from "./calls.js";
import { Cover } from "./cover.js";
import { Feed } from "./feed.js";
import { Recap } from "./recap.js";
import { drawStrip } from "./strip.js";

/** @import { Listener } from "../api.js" */
/** @import { Update } from "../protocol.js" */
/** @import { Command } from "../table/connection.js" */
/** @import { View } from "../table/view.js" */
/** @import { TablePage } from "../table/table-page.js" */

const HAND_STAYS = 2200; // after a turn: long enough to see a card that was drawn
/** The strip says that one tap answers these for everyone on the device. */
const FOR_ALL = ["agree", "decline", "ready", "onemore", "rematch", "leave"];

export class PassAndPlay {
  /** @type {Feed | null} The seat whose cards are on the screen. */
  holder = null;
  /** @type {Feed | null} Who held them last, since the screen can be a moment behind. */
  #lastHolder = null;
  #hadTurn = false;
  #timer = 0;
  #toldYou = "";
  #stopped = false;
  #page;
  #listener;
  #onlooker;
  #whenHidden = () => document.hidden && this.hide();

  /**
   * @param {TablePage} page
   * @param {string[]} secrets
   * @param {Listener} listener
   */
  constructor(page, secrets, listener) {
    this.#page = page;
    this.#listener = listener;
    this.recap = new Recap(page.code);
    /** @param {string | null} secret */
    const connect = (secret) => {
      // Without a clock, a knock is due with that player's next move.
      const feed = new Feed(
        page.code,
        { secret, clock: !secret },
        { ...listener, update: (update) => this.#receive(feed, update) },
      );
      return feed;
    };
    this.seats = secrets.map(connect);
    this.#onlooker = connect(null);
    document.addEventListener("visibilitychange", this.#whenHidden);
  }

  /** @param {Command} command */
  async send(command) {
    const senders =
      FOR_ALL.includes(command.type) || command.type === "ping" ? this.seats : [this.#sender(command)];
    const answers = await Promise.all(senders.map(({ line }) => line.send(command)));
    // The first answer can settle the matter, and then the others come too late.
    return answers.find(({ type }) => type === "done") ?? answers[0];
  }

  /** @param {number} seq */
  shown(seq) {
    this.holder?.line.shown(seq);
  }

  /** It says nothing more, though its seats stay present until `close`. */
  stop() {
    this.#stopped = true;
    clearTimeout(this.#timer);
    document.removeEventListener("visibilitychange", this.#whenHidden);
  }

  close() {
    this.stop();
    for (const { line } of [...this.seats, this.#onlooker]) line.close();
  }

  /** @param {Feed} seat */
  show(seat) {
    this.holder = this.#lastHolder = seat;
    this.#hadTurn = false;
    this.#listener.update(seat.replay());
    this.#hideInTime(seat);
  }

  hide() {
    if (!this.holder) return;
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.holder = null;
    this.#toldYou = "";
    // The log, a hint or a hand that was shown to this player may be in them.
    closeDialog();
    clearToast();
    this.#page.seats.draw();
    this.#tellAll(null);
  }

  /**
   * The seat on this device that the table waits for.
   * @param {Pick<Update, "round"> & Pick<View, "table">} view
   */
  onTurn({ table, round }) {
    if (table.stage !== "playing" || !round) return undefined;
    return this.seats.find(
      (seat) => seat.heard && seat.whole.you.seat === round.turn && !seat.member?.stand_in,
    );
  }

  /** The seats on this device whose players are in the round themselves. */
  get playing() {
    return this.seats.filter((seat) => typeof seat.whole.you?.seat === "number" && !seat.member?.stand_in);
  }

  get names() {
    return listed(this.seats.map(({ member }) => member?.name ?? ""));
  }

  /** @param {"challenge" | "catch"} call  by someone whose cards stay covered */
  call(call) {
    askWhoCalls(this.playing, call, this.#page.view.round?.step ?? 0);
  }

  /**
   * The screen that goes before the usual one.
   * @param {View} view
   */
  cover(view) {
    return typeof view.you.seat !== "number" && this.onTurn(view) ? Cover : null;
  }

  /** @param {HTMLElement} strip */
  draw(strip) {
    if (this.#toldYou || this.holder) drawStrip(strip, this, this.#page.view);
    // A hand that is put away is gone at once, also while the screen still has moves to show.
    const { seat } = this.#page.view.you;
    strip.classList.toggle("concealing", typeof seat === "number" && seat !== this.holder?.whole.you.seat);
  }

  /**
   * @param {Feed} feed
   * @param {Update} update
   */
  #receive(feed, update) {
    if (feed === this.#onlooker) this.recap.follow(feed.whole);
    if (this.#stopped || ![...this.seats, this.#onlooker].every(({ heard }) => heard)) return;
    if (!this.#dropUnseated()) return;
    const { holder } = this;
    if (!holder) return this.#tellAll(feed === this.#onlooker ? update : null, !this.#page.lost);
    // A new deal is nobody's to see yet, and after a lost connection the screen starts afresh.
    if ((feed === holder && update.restart) || this.#page.lost) return this.hide();
    if (feed === holder) this.#listener.update(update);
    if ([holder, this.#onlooker].every(({ whole }) => whole.table.stage !== "playing")) this.hide();
    else this.#hideInTime(holder);
  }

  /** False if that leaves too few to pass the device round. */
  #dropUnseated() {
    const gone = this.seats.filter(({ member }) => !member);
    if (!gone.length) return true;
    if (this.#toldYou || this.holder) {
      for (const { secret } of gone) backend.keepSecret(this.#page.code, secret, false).catch(() => null);
    }
    const left = this.seats.filter(({ member }) => member);
    if (left.length < 2) {
      this.stop();
      this.#page.seats.reopen((left[0] ?? gone[0]).secret);
      return false;
    }
    this.seats = left;
    for (const { line } of gone) line.close();
    if (this.holder && gone.includes(this.holder)) this.hide();
    return true;
  }

  /** @param {Feed} holder */
  #hideInTime(holder) {
    const next = this.onTurn(holder.whole);
    if (next === holder) {
      this.#hadTurn = true;
      clearTimeout(this.#timer);
      this.#timer = 0;
    } else if (next || this.#hadTurn) {
      this.#timer ||= setTimeout(() => this.hide(), HAND_STAYS);
    }
  }

  /**
   * What everyone may see, as if to a member who is not in this round.
   * @param {Update | null} update  without one, the whole round
   */
  #tellAll(update, onlyIfNew = false) {
    const you = { ...this.#speaker().whole.you, seat: null };
    const [before, now] = [this.#toldYou, JSON.stringify(you)];
    this.#toldYou = now;
    if (update && before) this.#listener.update({ ...update, you: before === now ? null : you });
    else if (before !== now || !onlyIfNew) this.#listener.update({ ...this.#onlooker.replay(), you });
  }

  /** Who stands for the device while no hand is shown: the host, unless only others have to answer. */
  #speaker() {
    const { whole } = this.#onlooker;
    if (!this.#onlooker.heard) return this.seats[0];
    const waiting = (whole.waiting?.awaited ?? []).filter(({ why }) => why !== "move");
    const asked = this.seats.filter((seat) =>
      waiting.some(({ member }) => member === seat.whole.you?.member),
    );
    const candidates = asked.length ? asked : this.seats;
    return candidates.find((seat) => seat.whole.you?.member === whole.table.host) ?? candidates[0];
  }

  /** @param {Command} command */
  #sender(command) {
    const own =
      command.type === "standin" && this.seats.find((seat) => seat.whole.you?.member === command.member);
    const mover = (command.type === "play" || command.type === "hint") && this.#lastHolder;
    return own || this.holder || (mover && this.seats.includes(mover) ? mover : this.#speaker());
  }
}

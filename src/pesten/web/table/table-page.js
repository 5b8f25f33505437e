/** The page of one table: it takes the updates in turn, and shows each on the screen that suits it. */

import { HOME, OFFLINE } from "../addresses.js";
import { ask } from "../api.js";
import { closeDialog, refreshDialog } from "../controls.js";
import { preferences, recall, remember } from "../device.js";
import { fill, h } from "../dom.js";
import { opponents } from "../home/solo.js";
import { Lobby } from "../lobby/lobby.js";
import { Proposal } from "../lobby/proposal.js";
import { Board } from "../play/board.js";
import { Knocker } from "../play/knocker.js";
import { Result } from "../play/result.js";
import { pause } from "../play/travel.js";
import { noteResult } from "../results.js";
import { sound, vibrate } from "../sounds.js";
import { toast, toastForThisStep } from "../toast.js";
import { t } from "../words.js";
import { Announcements } from "./announcements.js";
import { stayAwake } from "./awake.js";
import { Invitation } from "./invitation.js";
import { Notices } from "./notices.js";
import { takeToken, useLink } from "./personal-link.js";
import { showReaction } from "./reactions.js";
import { Seats } from "./seats.js";
import { forgetTable, noteVisit, rememberTable } from "./secrets.js";
import { advance, isHost, me, memberWith, myTurn, winningSeats } from "./view.js";
import { askedOfMe, nextAllowance } from "./waiting.js";

/** @import { Cover } from "../passing/cover.js" */
/** @import { Description, Update } from "../protocol.js" */
/** @import { Command, Loss } from "./connection.js" */
/** @import { View } from "./view.js" */

const PACES = { usual: 1.2, child: 2.5 };
const FAR_BEHIND = 12; // updates, beyond which catching up matters more than seeing each move
const LOST_RACE = /^table\.(too-slow|played-on|interrupted)/;
const LAST_CARD_SHOWS = 900;

export class TablePage {
  /** What the screen shows, which may be a few moves behind. Nothing is drawn before there is one. */
  view = /** @type {View} */ (/** @type {unknown} */ (undefined));
  /** What the table said last. */
  latest = this.view;
  /** @type {Description | null} */
  rules = null;
  /** @type {Loss | null} While the connection is down. */
  lost = null;
  /** This device had a seat, and has it no longer. */
  unseated = false;

  /** @type {{ update: Update, view: View }[]} */
  #queue = [];
  /** @type {Lobby | Proposal | Board | Result | Cover | undefined} */
  #screen;
  /** @type {View["you"]["seat"]} */
  #seat;
  #described = { text: "", players: 0 };
  #child = preferences.child;
  /** @type {Command | null} What keeps a bot playing for this player, who has done nothing since. */
  #resting = null;
  #readsFinalScore = false;
  #token = takeToken();
  #timer = 0;
  #main = h("main", { class: "table-page" });
  #notices;
  #role;

  /**
   * @param {string} code
   * @param {"guest" | "host" | "solo" | "learner" | "screen"} role  how this device came to the table
   */
  constructor(code, role) {
    this.code = code;
    this.#role = role;
    this.shared = role === "screen";
    this.watching = this.shared;
    this.knocker = new Knocker(this);
    this.invitation = new Invitation(code, () => this.draw());
    this.#notices = new Notices(this);
    this.announcements = new Announcements(`told.${code}${this.shared ? ".screen" : ""}`, () =>
      this.#notices.draw(),
    );
    this.#main.classList.toggle("shared", this.shared);
    document.body.append(this.#main);
    this.seats = new Seats(this, {
      update: (update) => this.#receive(update),
      lost: (loss) => {
        this.lost = loss;
        this.draw();
      },
      gone: (why, deleted = true) => {
        if (deleted) forgetTable(code);
        closeDialog();
        closeViewer();
        const home = h("a", { class: "button go large", href: HOME }, t("web.menu.home"));
        fill(
          this.#main,
          h("div", { class: "gone" }, h("playing-card", { card: "JOKER" }), h("h1", {}, why), home),
        );
      },
    });
    fill(this.#main, this.#notices.element, this.seats.element);
    addEventListener("preferences", () => this.#follow());
  }

  /**
   * Null if the table refuses, and then its reason is shown.
   * @param {Command} command
   */
  async send(command) {
    this.#resting = null;
    const answer = await this.seats.send(command);
    const step = "step" in command ? command.step : undefined;
    // What was wrong with a move is old news once the table has moved on.
    const lostRace = answer.type === "refused" && LOST_RACE.test(answer.reason);
    if (answer.type === "refused" && (lostRace || step === undefined || step === this.latest.round?.step)) {
      (lostRace || step === undefined ? toast : toastForThisStep)(answer.text);
      sound("refused");
    }
    return answer.type === "done" ? answer : null;
  }

  /** To the rules on the screen, so never to ones that this player has not seen. */
  agree() {
    return this.send({ type: "agree", rules_number: this.view.table.rules_number });
  }

  /** @param {string} name */
  async join(name) {
    const joined = await this.send({ type: "join", name });
    if (joined && preferences.child) this.#setPace();
    return joined;
  }

  /** @param {boolean} watching */
  watch(watching) {
    this.watching = watching;
    this.draw();
  }

  /** After a rematch, each player goes on to the lobby in their own time. */
  leaveFinalScore() {
    this.#readsFinalScore = false;
    this.draw();
  }

  /** Of a round that is too long to be told whole. */
  async fetchEarlierStory() {
    const { earlier } = this.latest;
    const answer = earlier && (await this.send({ type: "story", before: earlier }));
    if (!answer || earlier !== this.latest.earlier) return;
    for (const view of new Set([this.view, this.latest, ...this.#queue.map(({ view }) => view)])) {
      // The first line only says that something is left out.
      if (view.earlier === earlier)
        Object.assign(view, {
          earlier: answer.earlier ?? 0,
          story: [...(answer.story ?? []), ...view.story.slice(1)],
        });
    }
    this.draw();
  }

  /** @param {string} card */
  badge(card) {
    return this.rules?.cards?.[card]?.badge ?? "";
  }

  draw() {
    this.#notices.draw();
    if (!this.view) return;
    const Screen = this.seats.passing?.cover(this.view) ?? this.#usualScreen();
    this.seats.draw();
    // A board remembers things of its seat, which are not for whoever gets the device next.
    const passed = this.#screen instanceof Board && this.#seat !== this.view.you.seat;
    this.#seat = this.view.you.seat;
    if (this.#screen instanceof Screen && !passed) this.#screen.draw();
    else this.#change(new Screen(this));
    refreshDialog();
    dispatchEvent(new Event("table-drawn"));
    document.title = tabTitle(this.view);
    clearTimeout(this.#timer);
    const seconds = nextAllowance(this.view);
    if (seconds < Infinity) this.#timer = setTimeout(() => this.draw(), Math.ceil(seconds * 1000));
  }

  #usualScreen() {
    const { stage, proposal, last_match } = this.view.table;
    const newcomer = !me(this.view) && !this.shared;
    if (newcomer && !this.watching) return Lobby;
    if (proposal) return newcomer && stage === "lobby" ? Lobby : Proposal;
    if (stage === "lobby") return last_match && this.#readsFinalScore ? Result : Lobby;
    return stage === "playing" ? Board : Result;
  }

  /** @param {Lobby | Proposal | Board | Result | Cover} screen */
  #change(screen) {
    const first = !this.#screen;
    this.#screen?.element.remove();
    for (const bubble of this.#main.querySelectorAll(".bubble")) bubble.remove(); // its speaker has gone
    if (screen instanceof Board || screen instanceof Proposal || this.#screen instanceof Proposal)
      closeDialog();
    // The rule editor is not closed on someone who is working in it, so they are told what it hides.
    if (screen instanceof Board && document.querySelector("dialog[open]")) toast(t("web.play.dealt"));
    this.#screen = screen;
    this.#main.append(screen.element);
    screen.draw();
    if (!first) screen.focus();
  }

  /** @param {Update} update */
  #receive(update) {
    const first = !this.latest;
    const wasLost = this.lost !== null;
    const wasSeated = !first && me(this.latest);
    const hostWas = this.latest?.table.host;
    const rulesWere = this.latest?.table.rules_number;
    this.latest = advance(this.latest, update);
    this.lost = null;
    const self = me(this.latest);
    if (wasLost) this.#notices.draw();
    // The table takes a new socket for the player's return, but this one was not their doing.
    if (wasLost && this.#resting && self) this.seats.send(this.#resting);
    else if (self?.stand_in)
      this.#resting = self.left ? { type: "leave" } : { type: "standin", member: self.id };
    else this.#resting = null;
    // How the last proposal ended would read as the answer to this one.
    if (this.latest.table.proposal && this.latest.table.rules_number !== rulesWere)
      this.announcements.clear();
    this.announcements.add(update.announced ?? [], first || wasLost);
    const host = memberWith(this.latest, this.latest.table.host);
    if (wasLost && !first && host && host.id !== hostWas)
      this.announcements.add([t("web.notice.host", { name: host.name, you: host === self })]);
    stayAwake();
    if (update.you && self) rememberTable(this.code);
    else if (update.you) forgetTable(this.code);
    if (self) noteVisit(this.code, self.id, this.latest.table);
    if (update.table) noteResult(this.latest);
    if (wasSeated && !self) this.unseated = true;
    if (self) this.unseated = false;
    if (self && this.watching && !this.shared) this.watching = false;
    if (first) this.#sitDown();
    if (update.you && this.seats.passing) this.knocker = new Knocker(this);
    this.knocker.follow(update);
    if (this.#dealsAtOnce() && this.latest.table.stage === "lobby") return;
    if (this.#dealsAtOnce()) this.#role = "host";
    if (this.#queue.push({ update, view: this.latest }) === 1) this.#showAll();
  }

  async #sitDown() {
    if (this.#token !== null && !this.shared) useLink(this, this.#token);
    if (this.#role === "host" && preferences.name) this.join(preferences.name);
    if (!this.#dealsAtOnce()) return;
    const joined = this.join(preferences.name || t("web.home.player"));
    const dealt = this.#role === "solo" ? await this.#seatBots() : [this.send({ type: "learn" })];
    if ((await Promise.all([joined, ...dealt])).every(Boolean) || !this.#dealsAtOnce()) return;
    this.#role = "host"; // the lobby can mend whatever went wrong
    this.view = this.latest;
    this.#describe();
    this.draw();
  }

  #dealsAtOnce() {
    return this.#role === "solo" || this.#role === "learner";
  }

  async #seatBots() {
    const bots = await opponents();
    return [
      ...Array.from({ length: bots }, () => this.send({ type: "addbot", bot: preferences.bot })),
      // The last bot deals, so that the player begins. A new table numbers its members from 1.
      this.send({ type: "configure", oldest: 1 + bots, hints: true }),
      this.send({ type: "agree", rules_number: this.latest.table.rules_number }),
    ];
  }

  async #showAll() {
    for (; this.#queue.length; this.#queue.shift()) {
      // A fault in drawing one update must not freeze the table for good.
      await this.#show(this.#queue[0].update, this.#queue[0].view).catch(reportError);
    }
  }

  /**
   * @param {Update} update
   * @param {View} view
   */
  async #show(update, view) {
    const dealt =
      update.restart && view.round?.moves_made === 0 && view.round.step !== this.view?.round?.step;
    const events = (update.restart && !dealt) || this.#queue.length > FAR_BEHIND ? [] : (update.events ?? []);
    const hadTurn = this.view && myTurn(this.view);
    if (this.#screen instanceof Board) await this.#screen.showPlays(events, view);
    const roundEnded = events.some((event) => event.type === "RoundEnded");
    const matchEnded = view.table.stage === "finished" && this.view && this.view.table.stage !== "finished";
    if (roundEnded || matchEnded) cheer(view, matchEnded);
    if (roundEnded) await pause(LAST_CARD_SHOWS);
    const asked = askedOfMe(view) === "answer" && view.table.rules_number !== this.view?.table.rules_number;
    if (asked) sound("turn");
    this.#readsFinalScore = this.#staysOnFinalScore(view);
    this.view = view;
    this.#describe();
    this.draw();
    if (myTurn(view) && (!hadTurn || events.some((event) => event.type === "Skipped"))) sound("turn");
    if (myTurn(view) && !hadTurn) closeViewer();
    if (update.reaction) showReaction(view, update.reaction);
    // A hidden tab draws no frames, so there the time to knock does not start.
    if (view.round?.owing.length) {
      requestAnimationFrame(() => {
        this.seats.shown(update.seq);
        this.knocker.shown();
      });
    }
    if (this.#screen instanceof Board) await this.#screen.showDraws(events);
  }

  /** @param {View} next */
  #staysOnFinalScore(next) {
    const { stage, proposal, last_match } = next.table;
    if (stage !== "lobby") return stage !== this.view?.table.stage || this.#readsFinalScore;
    const self = me(next);
    if (!this.view)
      return Boolean(!self?.agreed && last_match?.lines?.some(({ member }) => member === self?.id));
    return this.#readsFinalScore && !proposal && !self?.agreed;
  }

  async #describe() {
    const { rules: text, table } = this.view;
    const players = Math.max(2, table.stage === "playing" ? table.seats.length : table.members.length);
    if (text === this.#described.text && players === this.#described.players) return;
    if (text !== this.#described.text) this.rules = null;
    const asked = { text, players };
    this.#described = asked;
    const rules = await ask("/api/rules/describe", asked).catch(() => null);
    if (this.#described !== asked) return;
    if (rules) {
      this.rules = rules;
      // The lobby shows it for as long as it holds.
      if (rules.endless && this.view.table.stage !== "lobby") this.announcements.add([rules.endless], true);
      this.draw();
    } else {
      this.#described = { text, players: 0 };
      setTimeout(() => this.#describe(), 3000);
    }
  }

  #follow() {
    if (!this.view) return;
    if (this.#child !== preferences.child) this.#setPace();
    this.#child = preferences.child;
    this.draw();
  }

  /** The children's setting slows the bots down, and gives the host's own pace back when it goes off. */
  #setPace() {
    if (!isHost(this.latest)) return;
    const { pace = PACES.usual } = this.latest.table.settings;
    const key = `pace.${this.code}`;
    if (preferences.child && pace < PACES.child) {
      remember(key, pace);
      this.send({ type: "configure", pace: PACES.child });
    } else if (!preferences.child && pace === PACES.child) {
      this.send({ type: "configure", pace: recall(key, pace) });
    }
  }
}

/** With whatever lies under or over it. An old round must not hide this player's turn in the present one. */
function closeViewer() {
  if (!document.querySelector("dialog.look-back[open]")) return;
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

/** @param {View} view */
function tabTitle(view) {
  const { code, name, settings } = view.table;
  const why = askedOfMe(view);
  if (why === "answer") return t("web.title.answer");
  if (myTurn(view) || (why && settings.slow)) return t("web.title.turn");
  if (name) return t("web.title.named", { name });
  return OFFLINE ? "Pesten" : t("web.title.table", { code });
}

/**
 * @param {View} view
 * @param {boolean} forMatch
 */
function cheer(view, forMatch) {
  const winners = view.table.standings?.winners ?? [];
  const mine = forMatch
    ? winners.includes(view.you.member ?? 0)
    : winningSeats(view).includes(view.you.seat ?? -1);
  sound(forMatch && winners.length ? "champion" : "won");
  if (mine) vibrate(forMatch ? "champion" : "won");
}

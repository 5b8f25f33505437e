/** The end of a round or a match: who won, the cards that were left, the score, and how to go on. */

import { HOME } from "../addresses.js";
import { backend } from "../api.js";
import { sorted } from "../cards/names.js";
import { button } from "../controls.js";
import { remember } from "../device.js";
import { h, icon, refill, symbol } from "../dom.js";
import { whereabouts } from "../lobby/members.js";
import { changeButton, openRules } from "../lobby/rules.js";
import { lookBack } from "../on-request.js";
import { askToStop, bookButton, playersButton, topBar } from "../table/menu.js";
import { avatar, finalScore, score, standings } from "../table/people.js";
import { isHost, me, memberWith, winningSeats } from "../table/view.js";
import { askedOfMe, waitingLine } from "../table/waiting.js";
import { listed, t } from "../words.js";
import { confetti } from "./confetti.js";

/** @import { Standings } from "../protocol.js" */
/** @import { Person } from "../table/people.js" */
/** @import { View } from "../table/view.js" */
/** @import { TablePage } from "../table/table-page.js" */

export class Result {
  #top = h("div", { class: "top" });
  #winners = h("div", { class: "winners" });
  #confetti = confetti();
  #title = h("h2", { tabIndex: -1 });
  #why = h("p", { class: "soft" });
  #rows = h("ul", { class: "people", tabIndex: 0, "aria-label": t("web.score.title") });
  #foot = h("div", { class: "foot toast-home" });
  #looking = h("div", { class: "pair" });
  #invitation = h("div", { class: "inviting" });
  element = h(
    "div",
    { class: "result" },
    this.#top,
    h(
      "div",
      { class: "cheer" },
      this.#confetti,
      this.#winners,
      this.#title,
      this.#why,
      this.#looking,
      this.#invitation,
    ),
    h("div", { class: "tally paper" }, h("div", { class: "tiles" }), this.#rows, this.#foot),
  );
  #page;

  /** @param {TablePage} page */
  constructor(page) {
    this.#page = page;
  }

  draw() {
    const page = this.#page;
    const { view } = page;
    const { table } = view;
    const { result, stage } = table;
    const counted = finalScore(table);
    const people = standings({ standings: counted });
    const winners =
      stage === "between" ? roundWinner(view) : people.filter(({ id }) => counted.winners.includes(id));
    const over = stage === "finished" || stage === "lobby";
    const pictures = winners.slice(0, 4).map((member) => avatar(member, member.id === view.you.member));
    const stars = Array.from({ length: 6 }, () => symbol("star", "spark"));
    const joker = h("playing-card", { card: "JOKER", "aria-hidden": true });
    this.element.style.setProperty("--rows", String(people.length));
    this.element.classList.toggle("crowded", people.length > 3);
    refill(this.#top, topBar(page));
    const champion = over && winners.length > 0;
    this.element.classList.toggle("champion", champion);
    this.#confetti.hidden = !champion;
    refill(
      this.#winners,
      winners.length ? [...stars, ...pictures, champion && symbol("crown", "crown")] : joker,
    );
    refill(this.#title, headline(view, winners, page.seats.passing ? null : view.you.member));
    refill(
      this.#why,
      [
        result && result.ending !== "out" && t(`web.result.${result.ending}`),
        counted.counting !== "rounds" &&
          t(counted.counting === "winner points" ? "web.score.most" : "web.score.fewest"),
      ]
        .filter(Boolean)
        .join(" "),
    );
    refill(this.#looking, !page.shared && !table.lesson && [this.#lookBack(), bookButton(page, "quiet")]);
    refill(this.#invitation, page.shared && page.invitation.draw());
    refill(
      this.#rows,
      people.map((person) => this.#row(person, counted)),
    );
    refill(this.#foot, over ? this.#afterMatch() : this.#beforeRound());
  }

  focus() {
    this.#title.focus();
  }

  /**
   * @param {Person & { left: boolean }} person
   * @param {Standings} counted
   */
  #row(person, counted) {
    const { view } = this.#page;
    const { table, you } = view;
    const { result, stage } = table;
    const member = memberWith(view, person.id);
    const seat = table.seated?.indexOf(person.id) ?? -1;
    const left = sorted(result?.hands[seat] ?? []).map((card) => h("span", {}, h("playing-card", { card })));
    const points = counted.counting !== "rounds" && counted.rounds && result?.points[seat];
    const ready =
      stage !== "finished" &&
      member &&
      !member.bot &&
      !member.stand_in &&
      member.agreed &&
      (member.ready || stage === "lobby");
    const notes = person.left || !member ? [t("web.members.left")] : whereabouts(member);
    // Who is host only matters where someone else has to ask them to stop the match.
    const hosts = person.id === table.host && stage === "between" && !this.#page.seats.holds(person.id);
    const note = notes.findLast(Boolean) || (hosts && t("web.members.host"));
    return h(
      "li",
      {},
      avatar(person, person.id === you.member),
      h(
        "span",
        { class: "who" },
        h("b", {}, person.name),
        ready
          ? h("span", { class: "agreed" }, icon("check"), t("web.result.ready"))
          : note && h("span", { class: "soft" }, note),
      ),
      h(
        "span",
        { class: "left-over" },
        left.length ? left : result?.places.includes(seat) && h("b", {}, t("web.play.out")),
      ),
      Boolean(points) && h("span", { class: "soft" }, `+${points}`),
      score({ standings: counted }, person),
    );
  }

  #lookBack() {
    const page = this.#page;
    const open = () => {
      const { table, you } = page.view;
      lookBack({
        code: page.code,
        match: table.match ?? 1,
        round: table.standings?.rounds ?? 1,
        seat: you.seat ?? null,
      });
    };
    const { result, standings: counted } = page.view.table;
    return (
      Boolean(result && counted?.rounds) &&
      button(t("web.result.look-back"), open, { look: "quiet", icon: "replay" })
    );
  }

  #beforeRound() {
    const page = this.#page;
    const { view } = page;
    const between = view.table.stage === "between";
    const arranging = [
      between && view.waiting.missing && me(view)
        ? playersButton(page, "quiet")
        : changeButton(page, "quiet"),
      between && isHost(view) && button(t("web.stop.title"), () => askToStop(page), { look: "quiet" }),
    ];
    return [...this.#question(), arranging.some(Boolean) && h("div", { class: "pair" }, arranging)];
  }

  #question() {
    const page = this.#page;
    const { view } = page;
    const self = me(view);
    const why = askedOfMe(view);
    const round = () => page.view.table.round;
    if (self && !self.agreed && !self.left) {
      const read = button(t("web.rules.all"), () => openRules(page), { icon: "help" });
      const agree = button(t("web.rules.agree"), () => page.agree(), { look: "go", icon: "check" });
      const played = view.table.standings?.lines?.some(({ member, place }) => member === self.id && place);
      return [
        h(
          "p",
          { class: "waiting", role: "status" },
          t(played ? "web.result.new-rules" : "web.notice.agree-first"),
        ),
        h("div", { class: "pair" }, read, agree),
      ];
    }
    if (why === "onemore") {
      const answer = (/** @type {boolean} */ wanted) => () =>
        page.send({ type: "onemore", round: round(), wanted });
      return [
        button(t("web.result.decide"), answer(true), { look: "go large" }),
        button(t("web.result.share"), answer(false)),
      ];
    }
    if (why !== "ready") return [waitingLine(view)];
    return [
      view.waiting.missing && waitingLine(view),
      button(t("web.result.next"), () => page.send({ type: "ready", round: round() }), { look: "go large" }),
    ];
  }

  #afterMatch() {
    const page = this.#page;
    const record = {
      class: "button quiet",
      ...backend.downloadLink(`/api/tables/${page.code}/record`, `pesten-${page.code}.txt`),
    };
    const { table } = page.view;
    const self = me(page.view);
    const again = table.stage === "lobby";
    const eager = again
      ? table.members.filter(({ bot, agreed }) => !bot && agreed).map(({ name }) => name)
      : [];
    const rematch = async () => (await page.send({ type: "rematch" })) && page.leaveFinalScore();
    if (table.lesson && self) return afterLesson();
    return [
      eager.length > 0 &&
        h(
          "p",
          { class: "waiting", role: "status" },
          t("web.result.eager", { names: listed(eager), count: eager.length }),
        ),
      self && button(t("web.result.rematch"), rematch, { look: "go large" }),
      h(
        "div",
        { class: "pair" },
        finalScore(table).rounds > 0 && h("a", record, icon("download"), t("web.result.record")),
        again
          ? button(t("web.result.to-lobby"), () => page.leaveFinalScore(), { look: "quiet" })
          : h("a", { class: "button quiet", href: HOME }, t("web.menu.home")),
      ),
    ];
  }
}

function afterLesson() {
  const playOn = () => {
    remember("deal-at-once", true);
    location.assign(HOME);
  };
  return [
    h("p", { class: "waiting" }, t("web.result.learned")),
    button(t("web.home.solo"), playOn, { look: "go large", icon: "bot" }),
    h("a", { class: "button quiet", href: HOME }, t("web.menu.home")),
  ];
}

/**
 * They may have been removed since, and are then still the one who went out.
 * @param {View} view
 * @returns {Person[]}
 */
function roundWinner(view) {
  const { result, seated = [] } = view.table;
  return winningSeats(view).map(
    (seat) =>
      memberWith(view, seated[seat]) ?? { id: seated[seat], name: result?.players[seat] ?? "", bot: null },
  );
}

/**
 * @param {View} view
 * @param {Person[]} winners
 * @param {number | null} [you]
 */
function headline(view, winners, you) {
  const { stage } = view.table;
  const names = winners.map(({ name }) => name);
  const who = { name: names[0], names: listed(names), you: winners[0]?.id === you };
  if (!names.length) return t(stage === "between" ? "web.result.nobody" : "web.result.over");
  if (stage === "between") return t(names.length > 1 ? "web.result.team" : "web.result.round", who);
  if (stage === "tied") return t("web.result.tied", who);
  return t(names.length > 1 ? "web.result.shared" : "web.result.match", who);
}

/** The end of a round or a match: who won, the cards that were left, the score, and how to go on. */

import { HOME } from "../addresses.js";
import { backend } from "../api.js";
import { sorted } from "../cards/names.js";
import { button } from "../controls.js";
import { remember } from "../device.js";
import { h, icon, refill, symbol } from "../dom.js";
import { changeButton, openRules } from "../lobby/rules.js";
import { askToStop, topBar } from "../table/menu.js";
import { avatar, score, standings } from "../table/people.js";
import { awaited, isHost, me } from "../table/view.js";
import { listed, t } from "../words.js";
import { confetti } from "./confetti.js";

/** @import { MemberInfo } from "../protocol.js" */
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
  #invitation = h("div", { class: "inviting" });
  element = h(
    "div",
    { class: "result" },
    this.#top,
    h("div", { class: "cheer" }, this.#confetti, this.#winners, this.#title, this.#why, this.#invitation),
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
    const names =
      stage === "between"
        ? (result?.places.slice(0, 1).map((seat) => result.players[seat]) ?? [])
        : table.winners;
    const winners = table.members.filter((member) => names.includes(member.name));
    const pictures = winners.slice(0, 4).map((member) => avatar(member, member.id === view.you.member));
    const stars = Array.from({ length: 6 }, () => symbol("star", "spark"));
    const joker = h("playing-card", { card: "JOKER", "aria-hidden": true });
    this.element.style.setProperty("--rows", String(table.members.length));
    refill(this.#top, topBar(page));
    const champion = stage === "finished" && winners.length > 0;
    this.element.classList.toggle("champion", champion);
    this.#confetti.hidden = !champion;
    refill(
      this.#winners,
      winners.length ? [...stars, ...pictures, champion && symbol("crown", "crown")] : joker,
    );
    refill(this.#title, headline(view, names, page.seats.passing ? undefined : me(view)?.name));
    refill(this.#why, result && result.ending !== "out" && t(`web.result.${result.ending}`));
    refill(this.#invitation, page.shared && page.invitation.draw());
    refill(
      this.#rows,
      standings(table).map((member) => this.#row(member)),
    );
    refill(this.#foot, stage === "finished" ? this.#afterMatch() : this.#beforeRound());
  }

  focus() {
    this.#title.focus();
  }

  /** @param {MemberInfo} member */
  #row(member) {
    const { table, you } = this.#page.view;
    const { result, stage } = table;
    const seat = result?.players.indexOf(member.name) ?? -1;
    const left = sorted(result?.hands[seat] ?? []).map((card) => h("span", {}, h("playing-card", { card })));
    const points = table.members.some((other) => other.points) && result?.points[seat];
    const ready = stage !== "finished" && !member.bot && member.ready && member.agreed;
    return h(
      "li",
      {},
      avatar(member, member.id === you.member),
      h(
        "span",
        { class: "who" },
        h("b", {}, member.name),
        ready && h("span", { class: "agreed" }, icon("check"), t("web.result.ready")),
      ),
      h(
        "span",
        { class: "left-over" },
        left.length ? left : result?.places.includes(seat) && h("b", {}, t("web.play.out")),
      ),
      Boolean(points) && h("span", { class: "soft" }, `+${points}`),
      score(table, member),
    );
  }

  #beforeRound() {
    const page = this.#page;
    const { view } = page;
    const self = me(view);
    const waiting = awaited(view);
    const { stage } = view.table;
    const round = () => page.view.table.round;
    const hosting =
      stage === "between" &&
      isHost(view) &&
      h(
        "div",
        { class: "pair" },
        changeButton(page, "quiet"),
        button(t("web.stop.title"), () => askToStop(page), { look: "quiet" }),
      );
    if (!self || !waiting.includes(self)) {
      const text = waiting.length
        ? t("web.waiting", { names: listed(waiting.map(({ name }) => name)) })
        : t("web.result.dealing");
      return [h("p", { class: "waiting", role: "status" }, text), hosting];
    }
    if (stage === "tied") {
      const answer = (/** @type {boolean} */ wanted) => () =>
        page.send({ type: "onemore", round: round(), wanted });
      return [
        button(t("web.result.decide"), answer(true), { look: "go large" }),
        button(t("web.result.share"), answer(false)),
      ];
    }
    if (!self.agreed) {
      const read = button(t("web.rules.all"), () => openRules(page), { icon: "help" });
      const agree = button(t("web.rules.agree"), () => page.agree(), {
        look: "go",
        icon: "check",
        key: "on",
      });
      return [
        h("p", { class: "waiting", role: "status" }, t("web.result.new-rules")),
        h("div", { class: "pair" }, read, agree),
        hosting,
      ];
    }
    return [
      button(t("web.result.next"), () => page.send({ type: "ready", round: round() }), {
        look: "go large",
        key: "on",
      }),
      hosting,
    ];
  }

  #afterMatch() {
    const page = this.#page;
    const record = {
      class: "button quiet",
      ...backend.downloadLink(`/api/tables/${page.code}/record`, `pesten-${page.code}.txt`),
    };
    if (page.view.table.lesson && me(page.view)) return afterLesson();
    return [
      me(page.view) &&
        button(t("web.result.rematch"), () => page.send({ type: "rematch" }), { look: "go large" }),
      h(
        "div",
        { class: "pair" },
        page.view.table.round > 0 && h("a", record, icon("download"), t("web.result.record")),
        h("a", { class: "button quiet", href: HOME }, t("web.menu.home")),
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
 * @param {View} view
 * @param {string[]} names
 * @param {string} [you]
 */
function headline(view, names, you) {
  const { stage } = view.table;
  const who = { name: names[0], names: listed(names), you: names[0] === you };
  if (!names.length) return t(stage === "between" ? "web.result.nobody" : "web.result.over");
  if (stage === "between") return t("web.result.round", who);
  if (stage === "tied") return t("web.result.tied", who);
  return t(names.length > 1 ? "web.result.shared" : "web.result.match", who);
}

/** How someone without a seat gets one: a new one by name, or their own by asking for it. */

import { button, closeDialog, closing, openDialog } from "../controls.js";
import { prefer, preferences } from "../device.js";
import { h, icon, refill } from "../dom.js";
import { memberWith, secondsLeft } from "../table/view.js";
import { t } from "../words.js";

/** @import { MemberInfo } from "../protocol.js" */
/** @import { TablePage } from "../table/table-page.js" */
/** @import { View } from "../table/view.js" */

export const LONGEST_NAME = 24;

export class Joining {
  #state = h("div", { class: "word", role: "status" });
  #name = h("input", {
    id: "name",
    class: "field",
    value: preferences.name,
    required: true,
    maxLength: LONGEST_NAME,
    autocomplete: "given-name",
    enterKeyHint: "go",
  });
  #sit = h("button", { class: "button go large" });
  #form = h(
    "form",
    { class: "join", onsubmit: (/** @type {Event} */ event) => this.#submit(event) },
    h("label", { for: "name" }, t("web.join.name")),
    this.#name,
    this.#sit,
  );
  #otherWays = h("div", { class: "pair" });
  element = h("div", { class: "word" }, this.#state, this.#form, this.#otherWays);
  /** The table is finding out whether a seat's line still works, which takes a few seconds. */
  #claiming = false;
  /** @type {"" | "open" | "ended"} How a request of this device stands, unless it was withdrawn. */
  #request = "";
  #page;
  #seated;

  /**
   * @param {TablePage} page
   * @param {() => void} seated
   */
  constructor(page, seated) {
    this.#page = page;
    this.#seated = seated;
  }

  draw() {
    const page = this.#page;
    const { view } = page;
    const { table, you } = view;
    const seated = typeof you.member === "number";
    this.element.hidden = seated || page.shared;
    if (seated) this.#request = "";
    else if (you.claim) this.#request = "open";
    else if (this.#request) this.#request = "ended";
    const busy = Boolean(you.claim) || this.#claiming;
    const closed = table.settings.locked ? "locked" : table.free_seats || you.barred ? "" : "full";
    this.#form.hidden = busy || Boolean(closed || you.lost_seat);
    refill(this.#state, !this.element.hidden && this.#describe(closed));
    refill(
      this.#sit,
      you.barred
        ? t("web.join.ask")
        : agreesToo(view)
          ? [icon("check"), t("web.join.agree")]
          : t("web.join.sit"),
    );
    refill(
      this.#otherWays,
      !busy && [
        Boolean(closed) &&
          !you.barred &&
          !you.lost_seat &&
          owners(view).length > 0 &&
          button(t("web.join.had-seat"), () => this.#chooseSeat(), { look: "quiet" }),
        table.stage !== "lobby" && button(t("web.join.watch"), () => page.watch(true), { look: "quiet" }),
      ],
    );
  }

  /** @param {number} member */
  async claim(member) {
    if (this.#claiming) return;
    this.#claiming = true;
    this.#request = "";
    this.draw();
    await this.#page.send({ type: "claim", member });
    this.#claiming = false;
    this.draw();
  }

  /** @param {string} closed  why nobody can join, if so */
  #describe(closed) {
    const page = this.#page;
    const { you } = page.view;
    const say = (/** @type {string} */ text) => h("p", { class: "waiting" }, text);
    if (you.claim) {
      return [
        say(
          t(`web.request.${whoAnswers(page.view)}`, {
            claim: you.claim,
            name: memberWith(page.view, page.view.table.host)?.name,
          }),
        ),
        button(t("web.request.withdraw"), () => this.#withdraw()),
      ];
    }
    if (this.#claiming) return say(t("web.request.checking"));
    const lost = you.lost_seat;
    if (lost)
      return [
        say(t("web.join.lost")),
        button(t("web.join.take-back"), () => this.claim(lost), { look: "go large" }),
      ];
    const past = this.#request
      ? "web.request.ended"
      : you.barred
        ? "web.join.removed"
        : page.unseated && "web.join.unseated";
    return [
      past && say(t(past)),
      closed && h("p", { class: "waiting" }, icon("lock"), t(`web.lobby.${closed}`)),
    ];
  }

  async #withdraw() {
    if (!(await this.#page.send({ type: "withdraw" }))) return;
    this.#request = "";
    this.draw();
  }

  /** A phone that has just died still seems to be there, so every person's seat is on offer. */
  #chooseSeat() {
    const choice = (/** @type {MemberInfo} */ { id, name }) =>
      button(
        name,
        closing(() => this.claim(id)),
      );
    openDialog(t("web.join.who"), () => owners(this.#page.view).map(choice), "menu");
  }

  /** @param {Event} event */
  async #submit(event) {
    event.preventDefault();
    const page = this.#page;
    const { view } = page;
    const name = this.#name.value.trim();
    const same = namesake(view, name);
    if (same && !view.you.barred) return this.#askIfSame(same);
    if (!(await page.join(name))) return;
    prefer({ name });
    if (agreesToo(view)) page.send({ type: "agree", rules_number: view.table.rules_number });
    this.#seated();
  }

  /** @param {MemberInfo} namesake */
  #askIfSame(namesake) {
    const rename = () => {
      closeDialog();
      this.#name.focus();
      this.#name.select();
    };
    openDialog(t("web.join.same-question", namesake), [
      h("p", {}, t("web.join.same", namesake)),
      button(
        t("web.members.claim"),
        closing(() => this.claim(namesake.id)),
        { look: "go large" },
      ),
      button(t("web.join.other-name"), rename),
    ]);
  }
}

/**
 * A guest sits down to the rules on the screen, which a proposal is not. The first to sit has a table to arrange.
 * @param {View} view
 */
function agreesToo({ table, you }) {
  return table.host !== null && !table.proposal && !you.barred;
}

/**
 * Those whose seat could be asked for. The seat of someone who was removed is only there for a bot to finish.
 * @param {View} view
 */
function owners({ table }) {
  return table.members.filter((member) => !member.bot && (member.claimable || !member.left));
}

/**
 * @param {View} view
 * @param {string} name  as it was typed
 */
export function namesake(view, name) {
  return owners(view).find((one) => !one.name.localeCompare(name, "en", { sensitivity: "accent" }));
}

/**
 * Of this device's request.
 * @param {View} view
 */
function whoAnswers(view) {
  const request = view.waiting.requests.find(({ claim }) => claim === view.you.claim);
  if (!request) return "anyone";
  if (request.removed) return "removed";
  if (view.table.members.every(({ id, bot, left }) => id === request.member || bot || left)) return "alone";
  return secondsLeft(view, request.patience) === 0 ? "anyone" : "host";
}

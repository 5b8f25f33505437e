/** The screen before the first deal, which is also what a newcomer sees at any time. */

import { OFFLINE } from "../addresses.js";
import { button, iconButton } from "../controls.js";
import { prefer, preferences } from "../device.js";
import { h, icon, refill, symbol } from "../dom.js";
import { openMenu, sharedScreenLink } from "../table/menu.js";
import { awaited, isHost, me } from "../table/view.js";
import { listed, t } from "../words.js";
import { memberList } from "./members.js";
import { tableOptions } from "./options.js";
import { rulesInShort } from "./rules.js";

/** @import { TablePage } from "../table/table-page.js" */

export const LONGEST_NAME = 24;

export class Lobby {
  #page;
  /** @type {number | null} the number of the rules that this player last agreed to */
  #agreedTo = null;
  #invitation = h("div", { class: "inviting" });
  #members = h("div");
  #rules = h("div");
  #options = h("div");
  #word = h("div", { class: "word" });
  #title = h("h1", { tabIndex: -1 }, t(OFFLINE ? "web.invite.here" : "web.invite.title"));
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
    { class: "join", onsubmit: (/** @type {Event} */ event) => this.#join(event) },
    h("label", { for: "name" }, t("web.join.name")),
    this.#name,
    this.#sit,
  );

  /** @param {TablePage} page */
  constructor(page) {
    this.#page = page;
    const menu = iconButton("menu", t("web.menu.title"), () => openMenu(page));
    const head = h(
      "div",
      { class: "lobby-head" },
      h("div", { class: "top" }, menu, this.#title),
      symbol("wordmark", "wordmark"),
      this.#invitation,
    );
    const body = h("div", { class: "lobby-body paper" }, this.#members, this.#rules, this.#options);
    const foot = h("div", { class: "foot paper toast-home", hidden: page.shared }, this.#form, this.#word);
    this.element = h("div", { class: "lobby" }, h("div", { class: "lobby-page" }, head, body), foot);
  }

  draw() {
    const page = this.#page;
    const { table } = page.view;
    const self = me(page.view);
    refill(this.#invitation, page.invitation.draw());
    refill(this.#members, memberList(page));
    refill(this.#rules, rulesInShort(page));
    refill(this.#options, tableOptions(page), !page.shared && sharedScreenLink(page));
    this.#form.hidden = Boolean(self || table.settings.locked);
    refill(this.#sit, table.host === null ? t("web.join.sit") : [icon("check"), t("web.join.agree")]);
    refill(this.#word, self ? this.#agreement(self.agreed) : this.#otherWaysIn());
  }

  focus() {
    this.#title.focus();
  }

  /** @param {boolean} agreed */
  #agreement(agreed) {
    const page = this.#page;
    const { members, settings, rules_number } = page.view.table;
    const missing = (settings.start_at ?? 2) - members.length;
    const waiting = awaited(page.view).map(({ name }) => name);
    if (agreed) this.#agreedTo = rules_number;
    else {
      const changed = this.#agreedTo !== null && this.#agreedTo !== rules_number;
      const why = isHost(page.view) ? "lobby.everyone-here" : changed ? "result.new-rules" : "lobby.starts";
      return [
        h("p", { class: "soft", role: "status" }, t(`web.${why}`)),
        button(t("web.join.agree"), () => page.agree(), { look: "go large", icon: "check" }),
      ];
    }
    const text =
      missing > 0 ? t("web.lobby.missing", { count: missing }) : t("web.waiting", { names: listed(waiting) });
    return h("p", { class: "waiting", role: "status" }, text);
  }

  #otherWaysIn() {
    const page = this.#page;
    const { stage, settings } = page.view.table;
    const watch = () => {
      page.watching = true;
      page.draw();
    };
    return [
      settings.locked && h("p", { class: "waiting" }, icon("lock"), t("web.lobby.locked")),
      stage !== "lobby" && button(t("web.join.watch"), watch, { look: "quiet" }),
    ];
  }

  /** @param {Event} event */
  async #join(event) {
    event.preventDefault();
    const page = this.#page;
    const { host, rules_number } = page.view.table;
    const name = this.#name.value.trim();
    if (!(await page.join(name))) return;
    prefer({ name });
    // A guest sits down to the rules on this screen. The first to sit still has a table to arrange.
    if (host !== null) page.send({ type: "agree", rules_number });
    this.focus();
  }
}

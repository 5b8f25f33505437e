/** The screen before the first deal, which is also what a newcomer sees at any time. */

import { OFFLINE } from "../addresses.js";
import { button, iconButton } from "../controls.js";
import { h, refill, symbol } from "../dom.js";
import { bookButton, openMenu, sharedScreenLink } from "../table/menu.js";
import { isHost, me } from "../table/view.js";
import { waitingLine } from "../table/waiting.js";
import { t } from "../words.js";
import { Joining } from "./joining.js";
import { memberList } from "./members.js";
import { tableOptions } from "./options.js";
import { warning } from "./proposal.js";
import { rulesInShort } from "./rules.js";

/** @import { MemberInfo } from "../protocol.js" */
/** @import { TablePage } from "../table/table-page.js" */

export class Lobby {
  #page;
  #joining;
  #invitation = h("div", { class: "inviting" });
  #warning = h("div");
  #members = h("div");
  #rules = h("div");
  #options = h("div");
  #word = h("div", { class: "word" });
  #title = h("h1", { tabIndex: -1 }, t(OFFLINE ? "web.invite.here" : "web.invite.title"));
  #name = h("div");

  /** @param {TablePage} page */
  constructor(page) {
    this.#page = page;
    this.#joining = new Joining(page, () => this.focus());
    const menu = iconButton("menu", t("web.menu.title"), () => openMenu(page));
    const head = h(
      "div",
      { class: "lobby-head" },
      h("div", { class: "top" }, menu, this.#title),
      symbol("wordmark", "wordmark"),
      this.#invitation,
    );
    const body = h(
      "div",
      { class: "lobby-body paper" },
      this.#name,
      this.#warning,
      this.#members,
      this.#rules,
      this.#options,
    );
    const foot = h("div", { class: "foot paper toast-home" }, this.#joining.element, this.#word);
    this.element = h("div", { class: "lobby" }, h("div", { class: "lobby-page" }, head, body), foot);
  }

  draw() {
    const page = this.#page;
    const self = me(page.view);
    const { name, match = 1 } = page.view.table;
    const naming = !name && match === 1;
    this.#name.hidden = naming;
    refill(
      this.#name,
      !naming && h("div", { class: "heading table-name" }, h("h2", {}, name), bookButton(page, "quiet")),
    );
    this.#warning.hidden = !page.rules?.endless;
    refill(this.#warning, page.rules?.endless && warning(page.rules.endless));
    refill(this.#invitation, page.invitation.draw());
    refill(
      this.#members,
      memberList(page, (member) => this.#joining.claim(member)),
    );
    refill(this.#rules, rulesInShort(page));
    refill(
      this.#options,
      tableOptions(page),
      !name && isHost(page.view) && bookButton(page, "", t("web.book.name")),
      !page.shared && sharedScreenLink(page),
    );
    this.#joining.draw();
    refill(this.#word, self ? this.#agreement(self) : page.shared && waitingLine(page.view));
  }

  focus() {
    this.#title.focus();
  }

  /** @param {MemberInfo} self */
  #agreement({ agreed, sits_out }) {
    const page = this.#page;
    if (agreed) return waitingLine(page.view);
    const why = sits_out ? "sits-out" : isHost(page.view) ? "everyone-here" : "starts";
    return [
      h("p", { class: "soft", role: "status" }, t(`web.lobby.${why}`)),
      button(t("web.join.agree"), () => page.agree(), { look: "go large", icon: "check" }),
    ];
  }
}

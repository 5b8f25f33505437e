/** The bar at the top of a table, and the menu behind it. */

import { HOME, OFFLINE } from "../addresses.js";
import { button, closing, confirmFirst, iconButton, openDialog } from "../controls.js";
import { h, icon, symbol } from "../dom.js";
import { memberList } from "../lobby/members.js";
import { tableOptions } from "../lobby/options.js";
import { openRules } from "../lobby/rules.js";
import { openBook } from "../on-request.js";
import { openLog } from "../play/story.js";
import { openSettings } from "../settings.js";
import { t } from "../words.js";
import { showLink } from "./personal-link.js";
import { openReactions } from "./reactions.js";
import { isHost, me } from "./view.js";

/** @import { TableInfo } from "../protocol.js" */
/** @import { TablePage } from "./table-page.js" */

/** @param {TablePage} page */
export function topBar(page) {
  const which = page.view.table.name || (!OFFLINE && t("web.table", { code: page.code }));
  return [
    iconButton("menu", t("web.menu.title"), () => openMenu(page)),
    page.shared && symbol("wordmark", "wordmark"),
    h(
      "h1",
      { tabIndex: -1 },
      progress(page.view.table),
      which && h("span", { class: "soft" }, ` · ${which}`),
    ),
    me(page.view) && iconButton("smile", t("web.menu.react"), () => openReactions(page)),
    button(t("web.rules.short"), () => openRules(page), { look: "quiet", icon: "help" }),
  ];
}

/** @param {TableInfo} table */
function progress({ stage, round, lesson, proposal, settings: { rounds } }) {
  if (proposal) return t("web.proposal.title");
  if (lesson) return t("web.home.learn");
  if (stage === "finished" || stage === "lobby") return t("web.score.final");
  if (stage === "tied") return t("web.score.level");
  return rounds && round <= rounds ? t("web.round-of", { round, rounds }) : t("web.round", { round });
}

/** @param {TablePage} page */
export function openMenu(page) {
  openDialog(t("web.menu.title"), () => entries(page), "menu");
}

/** @param {TablePage} page */
export function askToStop(page) {
  confirmFirst(t("web.stop.question"), t("web.stop.consequence"), t("web.stop.title"), () =>
    page.send({ type: "stop" }),
  );
}

/** @param {TablePage} page */
export function playersButton(page, look = "") {
  const players = () => [page.invitation.draw(), memberList(page), tableOptions(page)];
  return button(t("web.menu.players"), () => openDialog(t("web.menu.players"), players), {
    look,
    icon: "people",
  });
}

/** @param {TablePage} page */
export function bookButton(page, look = "", label = t("web.book.title")) {
  return button(label, () => openBook(page.code, page.view.you.member ?? null, page), { look, icon: "book" });
}

/** @param {TablePage} page */
function askToLeave(page) {
  const { table, you } = page.view;
  const leave = async () => (await page.send({ type: "leave" })) && location.assign(HOME);
  const names = page.seats.passing?.names;
  if (names)
    confirmFirst(t("web.leave.all-question", { names }), t("web.leave.all"), t("web.menu.leave"), leave);
  else if (table.stage !== "playing" || !table.seated?.includes(you.member ?? 0)) leave();
  else confirmFirst(t("web.leave.question"), t("web.leave.consequence"), t("web.menu.leave"), leave);
}

/** @param {TablePage} page */
function entries(page) {
  const { view } = page;
  const self = me(view);
  const underWay = view.table.stage !== "lobby" && view.table.stage !== "finished";
  // On a device that is passed round, only whoever has their cards on the screen is surely that player.
  const inPerson = self && (!page.seats.passing || typeof view.you.seat === "number");
  return [
    view.round && button(t("web.menu.log"), () => openLog(page), { icon: "log" }),
    playersButton(page),
    bookButton(page),
    button(t("web.settings.title"), openSettings, { icon: "settings" }),
    page.shared
      ? document.fullscreenEnabled &&
        button(
          t("web.menu.full-screen"),
          closing(() => document.documentElement.requestFullscreen()),
          { icon: "screen" },
        )
      : sharedScreenLink(page),
    inPerson && !OFFLINE && button(t("web.menu.link"), () => showLink(page), { icon: "phone" }),
    inPerson &&
      underWay &&
      !self.stand_in &&
      !view.table.proposal &&
      self.agreed &&
      view.table.seated?.includes(self.id) &&
      button(
        t("web.menu.stand-in"),
        closing(() => page.send({ type: "standin", member: self.id })),
        { icon: "bot" },
      ),
    underWay && isHost(view) && button(t("web.stop.title"), () => askToStop(page), { icon: "check" }),
    self && !OFFLINE && button(t("web.menu.leave"), () => askToLeave(page), { icon: "close" }),
    h("a", { class: "button", href: HOME }, icon("back"), t("web.menu.home")),
  ];
}

/**
 * A player keeps their own tab, and with it their hand.
 * @param {TablePage} page
 */
export function sharedScreenLink(page) {
  if (OFFLINE) return null;
  const props = {
    class: "button",
    href: `/t/${page.code}?screen`,
    target: me(page.view) ? "_blank" : "_self",
  };
  return h("a", props, icon("screen"), t("web.menu.screen"));
}

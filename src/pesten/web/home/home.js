/** The first page: a game against the computer, a new table, a friend's code, or a table that was left open. */

import { EDITOR, OFFLINE, tableAddress } from "../addresses.js";
import { ask, backend } from "../api.js";
import "../cards/playing-card.js";
import { button, iconButton } from "../controls.js";
import { recall, remember } from "../device.js";
import { h, icon, symbol } from "../dom.js";
import { openResults } from "../on-request.js";
import { openSettings, switchLanguage } from "../settings.js";
import { TablePage } from "../table/table-page.js";
import { toast } from "../toast.js";
import { readAloud } from "../voice.js";
import { LANGUAGES, lang, t } from "../words.js";
import { chosenRules, soloChoices } from "./solo.js";
import { expectsUnfinished, unfinishedTables } from "./unfinished.js";

export function showHome() {
  let busy = false;

  /** @param {"host" | "solo" | "learner" | "screen"} role */
  async function newTable(role) {
    if (busy) return;
    busy = true;
    page.classList.add("busy");
    readAloud("");
    try {
      const { code } = await ask("/api/tables", role === "learner" ? {} : chosenRules());
      history.pushState(null, "", `${tableAddress(code)}${role === "screen" ? "?screen" : ""}`);
      page.remove();
      new TablePage(code, role);
    } catch (failure) {
      toast(/** @type {Error} */ (failure));
    }
    busy = false;
    page.classList.remove("busy");
  }

  const [yourTurn, unfinished] = unfinishedTables();
  const page = h(
    "main",
    { class: expectsUnfinished() ? "home returning" : "home" },
    hero(),
    h("div", { class: "tiles" }),
    h(
      "div",
      { class: "ways-in" },
      yourTurn,
      button(t("web.home.solo"), () => newTable("solo"), { look: "go large", icon: "bot" }),
      soloChoices(),
      h(
        "div",
        { class: "other-ways" },
        button(t("web.home.learn"), () => newTable("learner"), { look: "light large", icon: "learn" }),
        button(t(OFFLINE ? "web.home.together" : "web.home.new-table"), () => newTable("host"), {
          look: "light large",
          icon: "people",
        }),
      ),
      !OFFLINE && codeForm(),
      unfinished,
      h("a", { class: "button quiet", href: EDITOR }, icon("edit"), t("web.home.rules")),
      button(t("web.home.results"), openResults, { look: "quiet", icon: "book" }),
      !OFFLINE &&
        button(t("web.home.screen"), () => newTable("screen"), { look: "quiet roomy", icon: "screen" }),
      backend.homePanel(),
    ),
  );
  document.body.append(page);
  if (recall("deal-at-once", false)) {
    remember("deal-at-once", false); // the guided round's last screen asked for it
    newTable("solo");
  }
}

function hero() {
  const others = Object.entries(LANGUAGES).filter(([language]) => language !== lang());
  const languages = others.map(([language, name]) =>
    h("button", { class: "button quiet", lang: language, onclick: () => switchLanguage(language) }, name),
  );
  const fan = Object.entries({ "7D": "↻", JS: "?", QH: "" }).map(([card, badge]) =>
    h("playing-card", { card, badge }),
  );
  return h(
    "div",
    { class: "hero" },
    h("div", { class: "corner" }, languages, iconButton("settings", t("web.settings.title"), openSettings)),
    h("h1", {}, symbol("wordmark", "wordmark"), h("span", { class: "unseen" }, "Pesten")),
    h("p", {}, t("web.tagline")),
    h("div", { class: "fan", "aria-hidden": true }, fan),
  );
}

function codeForm() {
  const input = h("input", {
    id: "code",
    class: "field",
    placeholder: t("web.home.code-placeholder"),
    required: true,
    autocomplete: "off",
    autocapitalize: "characters",
    spellcheck: false,
  });
  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    const typed = input.value.replace(/^.*\/t\/|[?#].*/g, "").replace(/[^a-z0-9]/gi, ""); // a whole link will do
    ask(`/api/tables/${typed || "-"}`).then(({ code }) => location.assign(tableAddress(code)), toast);
  }
  return h(
    "form",
    { class: "code-form", onsubmit },
    h("label", { for: "code" }, t("web.home.code")),
    input,
    h("button", { class: "button" }, t("web.join.sit")),
  );
}

/** The first page: a game against the computer, a new table, a friend's code, or a table that was left open. */

import { EDITOR, OFFLINE, tableAddress } from "./addresses.js";
import { ask, Failure } from "./api.js";
import "./cards/playing-card.js";
import { button, choice, iconButton } from "./controls.js";
import { fill, h, icon, symbol } from "./dom.js";
import { savedRules } from "./editor/shelf.js";
import { openSettings, switchLanguage } from "./settings.js";
import { forgetTable, myTables } from "./table/secrets.js";
import { Visit } from "./table/visit.js";
import { toast } from "./toast.js";
import { LANGUAGES, lang, listed, t } from "./words.js";

/** @import { Summary } from "./protocol.js" */

export function showHome() {
  /** @type {string | null} */
  let rules = null;
  let busy = false;

  /** @param {"host" | "solo" | "screen"} role */
  async function newTable(role) {
    if (busy) return;
    busy = true;
    page.classList.add("busy");
    try {
      const { code } = await ask("/api/tables", { rules_text: rules });
      history.pushState(null, "", `${tableAddress(code)}${role === "screen" ? "?screen" : ""}`);
      page.remove();
      new Visit(code, role);
    } catch (failure) {
      toast(/** @type {Failure} */ (failure));
    }
    busy = false;
    page.classList.remove("busy");
  }

  /** @type {[string | null, string][]} */
  const shelf = savedRules().map(({ name, text }) => [text, name]);
  const unfinished = h("div", { class: "unfinished" });
  const page = h(
    "main",
    { class: "home" },
    hero(),
    h("div", { class: "tiles" }),
    h(
      "div",
      { class: "ways-in" },
      button(t("web.home.solo"), () => newTable("solo"), { look: "go large", icon: "bot" }),
      button(t(OFFLINE ? "web.home.together" : "web.home.new-table"), () => newTable("host"), {
        look: "light large",
        icon: "people",
      }),
      shelf.length > 0 &&
        choice(t("web.rules.title"), [[null, t("web.home.standard")], ...shelf], null, (text) => {
          rules = text;
        }),
      !OFFLINE && codeForm(),
      unfinished,
      h("a", { class: "button quiet", href: EDITOR }, icon("edit"), t("web.home.rules")),
      !OFFLINE &&
        button(t("web.home.screen"), () => newTable("screen"), { look: "quiet roomy", icon: "screen" }),
    ),
  );
  document.body.append(page);
  listUnfinished(unfinished);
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

/** @param {HTMLElement} place */
async function listUnfinished(place) {
  /** @type {(Summary | undefined)[]} */
  const found = await Promise.all(
    myTables().map((code) =>
      ask(`/api/tables/${code}`).catch((failure) => {
        if (failure instanceof Failure && failure.status === 404) forgetTable(code);
      }),
    ),
  );
  const rows = found.flatMap((summary) =>
    summary && summary.state !== "finished" ? [tableRow(summary)] : [],
  );
  if (rows.length) fill(place, h("h2", {}, t("web.home.unfinished")), h("ul", {}, rows));
}

/** @param {Summary} summary */
function tableRow({ code, players, table }) {
  const where = table.round ? t("web.round", { round: table.round }) : t("web.home.not-begun");
  const text = [
    h("b", {}, listed(players)),
    h("span", { class: "soft" }, `${where} · ${t("web.table", { code })}`),
  ];
  const row = h(
    "li",
    {},
    h("a", { href: tableAddress(code) }, text),
    iconButton("close", t("web.home.hide", { code }), () => {
      forgetTable(code);
      row.remove();
    }),
  );
  return row;
}

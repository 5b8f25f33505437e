/** A table's score book: the totals, a few facts, and every match. */

import { ask, backend } from "../api.js";
import { button, openDialog } from "../controls.js";
import { fill, h, icon, refill } from "../dom.js";
import { toast } from "../toast.js";
import { loadWords, t } from "../words.js";
import { deleteButton, keptFor, nameForm } from "./keeping.js";
import { matchSheet } from "./match-sheet.js";

/** @import { History, Total } from "../protocol.js" */
/** @import { TablePage } from "../table/table-page.js" */

/**
 * @param {string} code
 * @param {number | null} member  whose device this is
 * @param {TablePage} [page]  without which it can only be read
 */
export async function openBook(code, member, page) {
  const path = `/api/tables/${code}/history`;
  const [first] = await Promise.all([ask(path), loadWords("book")]);
  const [top, matches, more, end] = ["top", "matches", "more", "end"].map((part) =>
    h("div", { class: `book-${part}` }),
  );
  const title = h("h3", { class: "book-name" });
  const naming = page && nameForm(page);
  const element = h("div", { class: "book" }, title, naming?.element, top, matches, more, end);

  /** @param {History} book */
  function draw(book) {
    const opened = [...matches.querySelectorAll("details[open]")].map(({ id }) => id);
    const listed = [...book.matches, ...(book.current ? [book.current] : [])].reverse();
    const csv = { class: "button", ...backend.downloadLink(`${path}.csv`, `pesten-${code}.csv`) };
    refill(title, book.name);
    refill(
      top,
      book.totals.length ? totalsTable(book.totals) : h("p", {}, t("book.empty")),
      book.facts.length > 0 &&
        h(
          "dl",
          {},
          book.facts.map(({ title, text }) => h("div", {}, h("dt", {}, title), h("dd", {}, text))),
        ),
    );
    fill(matches, listed.length > 0 && h("h3", {}, t("book.matches")));
    addMatches(listed, book.earlier);
    for (const [index, sheet] of [...matches.querySelectorAll("details")].entries())
      sheet.open = opened.length ? opened.includes(sheet.id) : !index;
    refill(
      end,
      h("p", { class: "soft" }, keptFor(book)),
      book.totals.length > 0 && h("a", csv, icon("download"), t("book.export")),
      page && deleteButton(page),
    );
  }

  /**
   * @param {History["matches"]} listed
   * @param {number | null} earlier
   */
  function addMatches(listed, earlier) {
    matches.append(...listed.map((match) => matchSheet(code, match, member)));
    const older = button(t("book.earlier"), async () => {
      older.disabled = true;
      /** @type {History | void} */
      const book = await ask(`${path}?before=${earlier}`).catch(toast);
      older.disabled = false;
      if (!book || !older.isConnected) return;
      const next = matches.childElementCount;
      addMatches([...book.matches].reverse(), book.earlier);
      matches.children[next]?.querySelector("summary")?.focus();
    });
    fill(more, earlier !== null && older);
  }

  /** What the book shows of the table, so that it is fetched again only when that changes. */
  const standing = () => {
    const table = page?.view.table;
    return [
      table?.name,
      table?.match,
      table?.standings?.rounds,
      table?.stage === "finished",
      table?.host,
    ].join();
  };
  let shown = standing();
  function follow() {
    if (!element.isConnected) return removeEventListener("table-drawn", follow);
    naming?.draw();
    if (shown === standing()) return;
    const asked = standing();
    shown = asked;
    ask(path).then((book) => shown === asked && draw(book), toast);
  }

  draw(first);
  openDialog(t("web.book.title"), element);
  addEventListener("table-drawn", follow);
}

/** @param {Total[]} totals */
function totalsTable(totals) {
  /** @type {(won?: number, played?: number) => HTMLElement} */
  const share = (won = 0, played = 0) =>
    h("td", {}, h("b", {}, won), h("span", { class: "soft" }, ` ${t("book.of", { played })}`));
  const heads = ["player", "matches-won", "rounds-won"].map((key) =>
    h("th", { scope: "col" }, t(`book.${key}`)),
  );
  const rows = totals.map((total) =>
    h(
      "tr",
      {},
      h(
        "th",
        { scope: "row" },
        total.name,
        total.bot && h("span", { class: "soft" }, ` ${t("web.members.bot")}`),
      ),
      share(total.matches_won, total.matches),
      share(total.rounds_won, total.rounds),
    ),
  );
  return h(
    "table",
    { class: "totals", "aria-label": t("book.totals") },
    h("thead", {}, h("tr", {}, heads)),
    h("tbody", {}, rows),
  );
}

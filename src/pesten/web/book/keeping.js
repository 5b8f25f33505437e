/** A table's name, how long it is kept, and deleting it. */

import { HOME } from "../addresses.js";
import { button, confirmFirst } from "../controls.js";
import { h, refill } from "../dom.js";
import { forgetTable } from "../table/secrets.js";
import { isHost } from "../table/view.js";
import { toast } from "../toast.js";
import { t } from "../words.js";

/** @import { History } from "../protocol.js" */
/** @import { TablePage } from "../table/table-page.js" */

const YEAR = 365;
const LONGEST_NAME = 40;

/**
 * For the host. It is open while the table has no name.
 * @param {TablePage} page
 */
export function nameForm(page) {
  const name = () => page.view.table.name ?? "";
  const input = h("input", {
    id: "table-name",
    class: "field",
    value: name(),
    maxLength: LONGEST_NAME,
    placeholder: t("book.name.example"),
    autocomplete: "off",
  });
  let changing = false;
  /** @param {Event} event */
  async function onsubmit(event) {
    event.preventDefault();
    if (!(await page.send({ type: "rename", name: input.value }))) return;
    changing = false;
    draw();
    if (input.value.trim()) toast(t("book.name.done"));
  }
  const label = h("label", { for: "table-name" });
  const form = h(
    "form",
    { class: "naming", onsubmit },
    label,
    input,
    h("button", { class: "button go" }, t("book.name.save")),
  );
  function change() {
    changing = true;
    input.value = name();
    draw();
    input.select();
  }
  const rename = button(t("book.name.change"), change, { look: "quiet", icon: "edit" });
  const element = h("div", { class: "book-naming" }, form, rename);
  function draw() {
    const hadFocus = form.contains(document.activeElement);
    element.hidden = !isHost(page.view);
    form.hidden = Boolean(name()) && !changing;
    rename.hidden = !form.hidden;
    refill(label, t(name() ? "book.name.label" : "book.name.invite"));
    if (hadFocus && form.hidden) rename.focus();
  }
  draw();
  return { element, draw };
}

/** @param {History} book */
export function keptFor({ name, kept_days: days, named_kept_days: named }) {
  if (days === null) return t("book.kept.always");
  const kept = t("book.kept.for", { time: period(days) });
  if (name || (named !== null && named <= days)) return kept;
  return `${kept} ${named === null ? t("book.kept.named-always") : t("book.kept.named", { time: period(named) })}`;
}

/** @param {number} days */
function period(days) {
  return days % YEAR ? t("book.days", { count: days }) : t("book.years", { count: days / YEAR });
}

/** @param {TablePage} page */
export function deleteButton(page) {
  async function remove() {
    if (!(await page.send({ type: "delete" }))) return;
    forgetTable(page.code);
    location.assign(HOME);
  }
  const confirm = () =>
    confirmFirst(t("book.delete.question"), t("book.delete.consequence"), t("book.delete.yes"), remove);
  const { host, owner } = page.view.table;
  return (
    isHost(page.view) &&
    (owner ?? host) === host &&
    button(t("book.delete.title"), confirm, { look: "quiet", icon: "close" })
  );
}

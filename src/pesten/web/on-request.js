/** The screens that are fetched only when someone asks for them, so that no first card waits for them. */

import { Failure } from "./api.js";
import { toast } from "./toast.js";
import { t } from "./words.js";

/** @import { TablePage } from "./table/table-page.js" */

let opening = false;

/**
 * A second tap, while the first is still fetching, does nothing.
 * @param {() => Promise<unknown>} show
 */
async function open(show) {
  if (opening) return;
  opening = true;
  document.body.classList.add("busy");
  await show().catch((error) => toast(error instanceof Failure ? error : t("web.unreachable")));
  document.body.classList.remove("busy");
  opening = false;
}

/**
 * @param {string} code
 * @param {number | null} member
 * @param {TablePage} [page]
 */
export function openBook(code, member, page) {
  return open(async () => (await import("./book/book.js")).openBook(code, member, page));
}

/** @param {{ code: string, match: number, round: number, seat: number | null }} round */
export function lookBack(round) {
  return open(async () => (await import("./look-back/viewer.js")).lookBack(round));
}

/** @param {File} file */
export function lookBackOnFile(file) {
  return open(async () => (await import("./look-back/viewer.js")).lookBackOnFile(file));
}

export function openResults() {
  return open(async () => (await import("./book/own-results.js")).openResults());
}

/** The secrets that hold this device's seats. They go to the table over its socket, and nowhere else. */

import { OFFLINE } from "../addresses.js";
import { recall, remember } from "../device.js";

const MOST_LISTED = 12;
const MOST_WITH_LASTING = 50; // so that no run of games against the computer pushes the family's table out
const LIST = OFFLINE ? "offline-tables" : "tables"; // a server can have both kinds of page

/** Not `crypto.randomUUID`, which a page over plain http lacks. */
export function randomText() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @param {string} code */
export function secretFor(code) {
  const secret = recall(`secret.${code}`, "") || randomText();
  remember(`secret.${code}`, secret);
  return secret;
}

/**
 * The codes of the tables where this device sat, the latest first.
 * @returns {string[]}
 */
export function myTables() {
  return recall(LIST, []);
}

/** @param {string} code */
export function rememberTable(code) {
  const all = [...new Set([code, ...myTables()])];
  const kept = all.filter((one, index) => index < MOST_LISTED || lastVisit(one)?.lasting);
  remember(LIST, kept.slice(0, MOST_WITH_LASTING));
}

/**
 * Takes it off the list. The secret stays, so the link still leads to the seat.
 * @param {string} code
 */
export function forgetTable(code) {
  remember(
    LIST,
    myTables().filter((other) => other !== code),
  );
}

/**
 * When this device last saw the table move, as which member, and whether it was named or slow, and finished.
 * @param {string} code
 * @returns {{ at: number, member: number, lasting?: boolean, over?: boolean } | null}
 */
export function lastVisit(code) {
  return recall(`visit.${code}`, null);
}

/**
 * @param {string} code
 * @param {number} member
 * @param {import("../protocol.js").TableInfo} table
 */
export function noteVisit(code, member, table, at = Date.now()) {
  const lasting = Boolean(table.name || table.settings.slow);
  remember(`visit.${code}`, { at, member, lasting, over: table.stage === "finished" });
}

/** Work in the editor, kept on this device. Each piece has a key of its own, so that no tab writes over another's. */

import { forget, isLasting, keysFrom, recall, remember } from "../device.js";
import { firstReleaseId, isPastUndoing } from "../saved-rules.js";
import { randomText } from "../table/secrets.js";

/** @import { Draft } from "../protocol.d.ts" */

/**
 * @typedef {object} Version
 * @property {Draft} draft
 * @property {string} id  of the rule set, which it has before it is first saved
 * @property {number} revision  of the saved set that it comes from
 * @property {boolean} edited  since it was opened or saved
 * @property {[string, boolean][]} [flips]  of switches, which the server has yet to make
 * @property {{ text: string, isFile: boolean } | null} [typed]  a file's text that is not the draft yet
 * @property {string} [aside]  the key under which it was put aside when other rules were opened
 *
 * @typedef {object} Keeping
 * @property {string} key
 * @property {string} stamp  is another after each write
 * @property {number} at
 * @property {string | null} origin  the text that the editor was opened with
 * @property {string | null} text  of the draft
 * @property {string} name
 * @property {boolean} unsaved  so that it would be a loss
 * @property {string[]} past
 * @property {number} [deleted]
 *
 * @typedef {Version & Keeping} Kept
 */

const PREFIX = "work.";
const MOST_HISTORIES = 6;
const THIS_TAB = "pesten.work";

/** @returns {Kept[]} the latest first */
export function keptWork() {
  return keysFrom(PREFIX)
    .flatMap((key) => readWork(key) ?? [])
    .sort((one, other) => other.at - one.at);
}

/**
 * @param {string} key
 * @returns {Kept | null}
 */
export function readWork(key) {
  const found = recall(key, /** @type {Kept | null} */ (null));
  return found?.draft && Array.isArray(found.past) ? { ...found, key } : null;
}

/** @param {Kept} kept */
export function writeWork(kept) {
  remember(kept.key, kept);
}

export function newKey() {
  return PREFIX + randomText();
}

/**
 * The key of the work that this tab had open before a reload.
 * @param {string} [key]  from now on
 */
export function keyOfThisTab(key) {
  try {
    if (key) sessionStorage.setItem(THIS_TAB, key);
    return sessionStorage.getItem(THIS_TAB);
  } catch {
    return null;
  }
}

/** Unsaved work stays until it is deleted. Only the latest keep their steps to undo. */
export function tidyWork() {
  takeOverFirstRelease();
  keptWork().forEach((kept, place) => {
    const old = place >= MOST_HISTORIES;
    if (isPastUndoing(kept) || (old && !kept.unsaved)) forget(kept.key);
    else if (old && kept.past.length) writeWork({ ...kept, past: [] });
  });
}

/** It kept one list of drafts, which knew their set by name. */
function takeOverFirstRelease() {
  const drafts = recall("drafts", /** @type {any[]} */ ([]));
  const whole = Array.isArray(drafts) ? drafts.filter((one) => one?.draft && Array.isArray(one.past)) : [];
  const keys = whole.map((old, place) => {
    const [key, id] = [`${PREFIX}first-${place}`, randomText()];
    /** @type {(version: any) => Version} */
    const renewed = ({ draft, shelved, unsaved, flips }) => {
      return { draft, flips, id: shelved ? firstReleaseId(shelved) : id, revision: 0, edited: unsaved };
    };
    const past = old.past.map((/** @type {string} */ step) => JSON.stringify(renewed(JSON.parse(step))));
    const { origin, name, unsaved } = old;
    if (!readWork(key))
      writeWork({ ...renewed(old), key, stamp: id, at: -place, origin, text: null, name, unsaved, past });
    return key;
  });
  if (keys.every(isLasting)) forget("drafts");
}

/** The first release had one typed text, for whichever rules were open. */
export function takeFirstTyped() {
  const text = recall("typed-rules", null);
  forget("typed-rules");
  return typeof text === "string" ? { text, isFile: false } : null;
}

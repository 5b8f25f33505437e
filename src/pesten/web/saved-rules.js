/** The rule sets that are saved on this device. */

import { recall, remember } from "./device.js";

/**
 * `id` stays when the name changes, `text` is a rule file, and `revision` counts the times it was saved over.
 * `deleted` is the time at which it was.
 * @typedef {{ id: string, name: string, text: string, revision: number, deleted?: number }} SavedSet
 */

const DELETED_STAYS = 30 * 24 * 3600 * 1000;

/** @returns {SavedSet[]} by name, with those that were deleted and can still be brought back */
export function allRules() {
  const found = recall("rules", /** @type {any[]} */ ([]));
  return (Array.isArray(found) ? found : [])
    .filter((one) => typeof one?.name === "string" && typeof one?.text === "string" && !isPastUndoing(one))
    .map((one) => ({ id: firstReleaseId(one.name), revision: 0, ...one }))
    .sort(byName);
}

export function savedRules() {
  return allRules().filter((one) => !one.deleted);
}

/** @param {{ deleted?: number }} thing */
export function isPastUndoing({ deleted }) {
  return Date.now() - (deleted || Date.now()) > DELETED_STAYS;
}

/**
 * The first release knew a set by its name alone.
 * @param {string} name
 */
export function firstReleaseId(name) {
  return `named ${name}`;
}

/** @type {(one: { name: string }, other: { name: string }) => number} */
export function byName(one, other) {
  return one.name.localeCompare(other.name, undefined, { numeric: true, sensitivity: "accent" });
}

/** @param {string | undefined} id */
export function findRules(id) {
  return savedRules().find((one) => one.id === id);
}

/**
 * Capitals make no other name.
 * @param {string} name
 */
export function rulesNamed(name) {
  return savedRules().find((one) => !byName(one, { name }));
}

/**
 * With a number after it if a set has this name.
 * @param {string} name
 */
export function freeName(name, longest = Number.POSITIVE_INFINITY) {
  let free = name;
  for (let number = 2; rulesNamed(free); number++) {
    free = `${[...name].slice(0, longest - ` ${number}`.length).join("")} ${number}`;
  }
  return free;
}

/**
 * In the place of the set with its id, if there is one.
 * @param {SavedSet} set
 */
export function putRules(set) {
  remember("rules", [set, ...allRules().filter((one) => one.id !== set.id)]);
  return set;
}

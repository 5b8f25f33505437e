/** The rule sets that are remembered on this device. */

import { recall, remember } from "../device.js";

/** @typedef {{name: string, text: string}} Saved */

/**
 * The one that was saved last comes first. `text` is a rule file.
 * @returns {Saved[]}
 */
export function savedRules() {
  const found = recall("rules", /** @type {Saved[]} */ ([]));
  if (!Array.isArray(found)) return [];
  return found.filter((one) => typeof one?.name === "string" && typeof one?.text === "string");
}

/**
 * Gives the name that they were saved under, which has a number if other rules have this name.
 * @param {Saved} rules
 * @param {string | null} replacing the name of their earlier version
 */
export function saveRules({ name, text }, replacing = null) {
  const others = savedRules().filter((one) => one.text !== text);
  let free = name;
  for (let number = 2; free !== replacing && others.some((one) => one.name === free); number++) {
    free = `${name} ${number}`;
  }
  remember("rules", [{ name: free, text }, ...others.filter((one) => one.name !== free)]);
  return free;
}

/** @param {string} name */
export function forgetRules(name) {
  const kept = savedRules().filter((one) => one.name !== name);
  remember("rules", kept);
}

/** False if what was saved lasts only until the page closes. */
export function isShelfKept() {
  try {
    return localStorage.getItem("pesten.rules") === JSON.stringify(recall("rules", []));
  } catch {
    return false;
  }
}

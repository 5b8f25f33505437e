// The rule sets that are remembered on this device.

/** @typedef {{name: string, text: string}} Saved */

const KEY = "pesten.rules";

/**
 * The one that was saved last comes first. `text` is a rule file.
 * @returns {Saved[]}
 */
export function savedRules() {
  const found = recall(KEY);
  if (!Array.isArray(found)) return [];
  return found.filter((one) => typeof one?.name === "string" && typeof one?.text === "string");
}

/**
 * Replaces what had the same name. False if the browser keeps nothing.
 * @param {Saved} rules
 */
export function saveRules(rules) {
  return remember(KEY, [rules, ...savedRules().filter((one) => one.name !== rules.name)]);
}

/** @param {string} name */
export function forgetRules(name) {
  const kept = savedRules().filter((one) => one.name !== name);
  remember(KEY, kept);
}

/**
 * @param {string} key
 * @returns {any}
 */
export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(key) ?? "null");
  } catch {
    return null; // storage is switched off, or holds something else
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 */
export function remember(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

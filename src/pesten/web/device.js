/** What this device remembers. A browser that refuses storage remembers until the page closes. */

/** @type {Map<string, string>} */
const unsaved = new Map();
const WORTH_KEEPING = ["tables", "offline-tables", "rules"];
let askedToKeep = false;

/**
 * @template T
 * @param {string} key
 * @param {T} otherwise
 * @returns {T}
 */
export function recall(key, otherwise) {
  try {
    return JSON.parse(unsaved.get(key) ?? localStorage.getItem(`pesten.${key}`) ?? "null") ?? otherwise;
  } catch {
    return otherwise;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 */
export function remember(key, value) {
  try {
    localStorage.setItem(`pesten.${key}`, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, JSON.stringify(value));
  }
  if (WORTH_KEEPING.includes(key) && Array.isArray(value) && value.length) askToKeep();
}

/**
 * False if what was last remembered under this key lasts only until the page closes.
 * @param {string} key
 */
export function isLasting(key) {
  return !unsaved.has(key);
}

/** @param {string} key */
export function forget(key) {
  unsaved.delete(key);
  if (storedKeys().includes(key)) localStorage.removeItem(`pesten.${key}`);
}

/** @param {string} prefix */
export function keysFrom(prefix) {
  return [...new Set([...unsaved.keys(), ...storedKeys()])].filter((key) => key.startsWith(prefix));
}

function storedKeys() {
  try {
    return Object.keys(localStorage).flatMap((key) => /^pesten\.(.*)/.exec(key)?.[1] ?? []);
  } catch {
    return [];
  }
}

/** Or the browser may clear the storage when it likes. Firefox puts the question to its user. */
function askToKeep() {
  if (!askedToKeep) navigator.storage?.persist?.().catch(() => null);
  askedToKeep = true;
}

export const DEFAULTS = {
  name: "",
  lang: "", // this and `letters` are empty while they follow the browser's language
  letters: "",
  fourColours: false,
  sound: true,
  vibration: true,
  voice: /** @type {boolean | null} */ (null),
  child: false,
  bot: "normal",
  ownBot: "", // the level to go back to when the children's setting goes off
  opponents: 2,
  rules: { preset: "standaard", id: "", name: "" }, // without a preset, the saved rules with that id
};

export const preferences = { ...DEFAULTS, ...recall("preferences", {}) };

/** @param {Partial<typeof DEFAULTS>} changes */
export function prefer(changes) {
  remember("preferences", { ...recall("preferences", {}), ...changes });
  takeInPreferences();
}

function takeInPreferences() {
  Object.assign(preferences, DEFAULTS, recall("preferences", {}));
  colourPack();
  dispatchEvent(new Event("preferences"));
}

addEventListener("storage", ({ key }) => key === "pesten.preferences" && takeInPreferences());

function colourPack() {
  document.documentElement.classList.toggle("four-colours", preferences.fourColours);
}

colourPack();

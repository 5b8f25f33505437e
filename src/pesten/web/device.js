/** What this device remembers. A browser that refuses storage remembers until the page closes. */

/** @type {Map<string, string>} */
const unsaved = new Map();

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
}

/** `lang` and `letters` are empty while they follow the browser's language. */
export const preferences = {
  name: "",
  lang: "",
  letters: "",
  fourColours: false,
  sound: true,
  child: false,
  bot: "normal",
  ...recall("preferences", {}),
};

/** @param {Partial<typeof preferences>} changes */
export function prefer(changes) {
  remember("preferences", Object.assign(preferences, changes));
  colourPack();
  dispatchEvent(new Event("preferences"));
}

function colourPack() {
  document.documentElement.classList.toggle("four-colours", preferences.fourColours);
}

colourPack();

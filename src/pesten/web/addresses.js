/** Where the pages are. A server gives each its own path. Static files can be in any folder. */

/** True on the pages that `pesten site` writes, whose tables are on this device. */
export const OFFLINE = "offline" in document.documentElement.dataset;

export const HOME = OFFLINE ? "./" : "/";
export const EDITOR = OFFLINE ? "rules.html" : "/rules";

/** @param {string} code */
export function tableAddress(code) {
  return OFFLINE ? `./?t=${code}` : `/t/${code}`;
}

/** The code of the table that this page's address asks for, if any. */
export function askedTable() {
  return (OFFLINE ? /[?&]t=(\w+)/.exec(location.search) : /^\/t\/([^/]+)$/.exec(location.pathname))?.[1];
}

/**
 * @param {string} language
 * @param {string} topic
 */
export function wordsAddress(language, topic) {
  const path = `words/${language}/${topic}.json`;
  return OFFLINE ? new URL(path, import.meta.url).href : `/${path}`;
}

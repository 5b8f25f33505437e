/** The catalogue, in the language of this device. Messages work as in language/catalogue.py. */

import { wordsAddress } from "./addresses.js";
import { preferences } from "./device.js";

export const LANGUAGES = { nl: "Nederlands", en: "English" };

const wanted = [preferences.lang, ...navigator.languages].map((tag) => tag.slice(0, 2).toLowerCase());
const language = wanted.find((tag) => tag in LANGUAGES) ?? "en";
const plurals = new Intl.PluralRules(language);
document.documentElement.lang = language;

/** @type {Record<string, any>} */
const topics = {};

export function lang() {
  return language;
}

/** For dates and times: the device's own region, if it has one for this language. */
export function locale() {
  return navigator.languages.find((tag) => tag.startsWith(language)) ?? language;
}

/**
 * The names of the cards and the words that all pages share come along with any topic.
 * @param {string} topic
 */
export async function loadWords(topic) {
  const missing = [...new Set(["cards", "web", topic])].filter((name) => !(name in topics));
  await Promise.all(
    missing.map(async (name) => {
      topics[name] = await (await fetch(wordsAddress(language, name))).json();
    }),
  );
}

/**
 * @param {string} key
 * @param {Record<string, any>} [values]
 * @returns {string}
 */
export function t(key, values = {}) {
  /** @type {any} */
  let message = key.split(".").reduce((table, part) => table?.[part], topics);
  while (typeof message === "object") {
    if ("you" in message) message = message[values.you ? "you" : "they"];
    else message = message[plurals.select(values.count)] ?? message.other;
  }
  if (message === undefined) {
    console.error(`The catalogue has no ${key}`);
    return key;
  }
  return String(message).replace(/\{\{|\}\}|\{(\w+)\}/g, (brace, name) => (name ? values[name] : brace[0]));
}

/**
 * Such as "a, b and c".
 * @param {string[]} items
 */
export function listed(items) {
  return new Intl.ListFormat(language === "en" ? "en-GB" : language).format(items);
}

/** @param {string} text */
export function sentence(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

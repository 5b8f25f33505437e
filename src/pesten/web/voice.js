/** Reading aloud, with the browser's own voice. */

import { prefer, preferences } from "./device.js";
import { lang } from "./words.js";

const LOCALES = { nl: "nl-NL", en: "en-GB" };

export const canSpeak = "speechSynthesis" in window;

/** Until it is chosen, it goes with the children's setting. */
export function readsAloud() {
  return canSpeak && (preferences.voice ?? preferences.child);
}

/** @param {boolean} voice */
export function setReadingAloud(voice) {
  hush();
  prefer({ voice });
}

/**
 * After whatever is being read. An iPhone only speaks once this has been called during a tap.
 * @param {string} text
 */
export function readAloud(text) {
  if (!readsAloud()) return;
  const utterance = new SpeechSynthesisUtterance(text);
  const voices = speechSynthesis.getVoices().filter((voice) => voice.lang.startsWith(lang()));
  const voice = voices.find((each) => each.localService) ?? voices[0];
  if (voice) utterance.voice = voice;
  utterance.lang = voice?.lang ?? LOCALES[/** @type {keyof typeof LOCALES} */ (lang())];
  speechSynthesis.speak(utterance);
}

export function hush() {
  if (readsAloud()) speechSynthesis.cancel();
}

addEventListener("pagehide", hush);

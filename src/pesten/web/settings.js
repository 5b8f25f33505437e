/** The settings of this device. */

import { choice, openDialog, toggle } from "./controls.js";
import { prefer, preferences } from "./device.js";
import { fill, h } from "./dom.js";
import { LANGUAGES, lang, t } from "./words.js";

export const BOTS = ["easy", "normal", "hard"];

/** @param {string} language */
export function switchLanguage(language) {
  prefer({ lang: language });
  location.reload();
}

/** For the bots that this device adds from now on. */
export function botLevel() {
  /** @type {[string, string][]} */
  const levels = BOTS.map((bot) => [bot, t(`web.bot.${bot}`)]);
  return choice(t("web.settings.bot"), levels, preferences.bot, (bot) => prefer({ bot }));
}

export function openSettings() {
  const sample = ["JH", "QS", "KD", "AC"].map((card) => h("playing-card", { card }));
  /** @type {[string, string][]} */
  const letters = [
    ["nl", "B V H A"],
    ["en", "J Q K A"],
  ];
  const level = h("div", {}, botLevel());
  /** @param {boolean} child */
  const forChild = (child) => {
    prefer({ child, bot: child ? "easy" : "normal" });
    fill(level, botLevel());
  };
  const content = [
    h("div", { class: "sample" }, sample),
    choice(t("web.settings.language"), Object.entries(LANGUAGES), lang(), switchLanguage),
    choice(t("web.settings.letters"), letters, preferences.letters || lang(), (letters) =>
      prefer({ letters }),
    ),
    level,
    toggle(t("web.settings.four-colours"), preferences.fourColours, (fourColours) => prefer({ fourColours })),
    toggle(t("web.settings.sound"), preferences.sound, (sound) => prefer({ sound })),
    toggle(t("web.settings.child"), preferences.child, forChild, t("web.settings.child-hint")),
    h("p", { class: "soft keys" }, t("web.settings.keys")),
  ];
  openDialog(t("web.settings.title"), content);
}

/** The settings of this device. */

import { backupTitle, openBackup } from "./backup.js";
import { button, choice, openDialog, refreshDialog, toggle } from "./controls.js";
import { prefer, preferences } from "./device.js";
import { h } from "./dom.js";
import { LEVELS } from "./results.js";
import { LANGUAGES, lang, t } from "./words.js";

/** @param {string} language */
export function switchLanguage(language) {
  prefer({ lang: language });
  location.reload();
}

/**
 * @param {string} label
 * @param {string} chosen
 * @param {(bot: string) => unknown} change
 */
export function botLevels(label, chosen, change) {
  /** @type {[string, string][]} */
  const levels = [...new Set([...LEVELS, chosen])].map((bot) => [
    bot,
    LEVELS.includes(bot) ? t(`web.bot.${bot}`) : bot,
  ]);
  return choice(label, levels, chosen, change);
}

/** For the bots that this device adds from now on. */
export function botLevel(label = t("web.settings.bot")) {
  return botLevels(label, preferences.bot, (bot) => prefer({ bot, ownBot: "" }));
}

export function openSettings() {
  openDialog(t("web.settings.title"), settings);
}

addEventListener("preferences", refreshDialog);

function settings() {
  const sample = ["JH", "QS", "KD", "AC"].map((card) => h("playing-card", { card }));
  /** @type {[string, string][]} */
  const letters = [
    ["nl", "B V H A"],
    ["en", "J Q K A"],
  ];
  return [
    h("div", { class: "sample" }, sample),
    choice(t("web.settings.language"), Object.entries(LANGUAGES), lang(), switchLanguage),
    choice(t("web.settings.letters"), letters, preferences.letters || lang(), (letters) =>
      prefer({ letters }),
    ),
    botLevel(),
    toggle(t("web.settings.four-colours"), preferences.fourColours, (fourColours) => prefer({ fourColours })),
    toggle(t("web.settings.sound"), preferences.sound, (sound) => prefer({ sound })),
    "vibrate" in navigator &&
      toggle(t("web.settings.vibration"), preferences.vibration, (vibration) => prefer({ vibration })),
    toggle(t("web.settings.child"), preferences.child, forChild, t("web.settings.child-hint")),
    button(backupTitle(), openBackup, { icon: "download" }),
    h("p", { class: "soft keys" }, t("web.settings.keys")),
  ];
}

/** @param {boolean} child */
function forChild(child) {
  const { bot, ownBot } = preferences;
  prefer(child ? { child, bot: "easy", ownBot: bot } : { child, bot: ownBot || bot, ownBot: "" });
}

/** Games, rules and settings as one file. Putting it back adds to what is here, and removes nothing. */

import { ask, Failure } from "../api.js";
import { prefer, preferences, recall } from "../device.js";
import { savedRules, saveRules } from "../editor/shelf.js";
import { randomText, rememberTable } from "../table/secrets.js";
import { t } from "../words.js";
import * as games from "./games.js";
import { saveFile } from "./save-file.js";

/** @import { Summary } from "../protocol.js" */

/**
 * @typedef {object} Backup
 * @property {string} format
 * @property {number} version
 * @property {Record<string, unknown>} settings
 * @property {{ name: string, text: string }[]} rules
 * @property {(games.WholeGame & { code: string })[]} games
 */

const FORMAT = "pesten-backup";
const VERSION = 1;
const MOST_MEGABYTES = 100;

export async function saveBackup() {
  const whole = (await games.list()).map(async ({ code, checkpoint, updated, secrets }) => {
    const entries = (await games.read(code, 0)).map(([, entry]) => entry);
    return { code, checkpoint, updated, secrets, entries };
  });
  /** @type {Backup} */
  const backup = {
    format: FORMAT,
    version: VERSION,
    settings: recall("preferences", {}),
    rules: savedRules(),
    games: await Promise.all(whole),
  };
  saveFile(
    `pesten-${new Date().toISOString().slice(0, 10)}.json`,
    JSON.stringify(backup),
    "application/json",
  );
}

/**
 * Gives what it did, in words. All of the file is checked before any of it is stored.
 * @param {File} file
 */
export async function restoreBackup(file) {
  const backup = await readBackup(file);
  const checked = [];
  for (const game of backup.games) {
    const numbered = game.entries.map((entry, index) => [index + 1, entry]);
    /** @type {Summary} */
    const { players, table } = await ask("/api/backup/check", numbered.slice(game.checkpoint - 1));
    checked.unshift({ game, notes: { players, stage: table.stage } });
  }
  for (const { game, notes } of checked) {
    // A game that has gone on differently here and there is kept twice.
    const related = (await games.list()).map(({ code }) => code).filter((code) => code.startsWith(game.code));
    for (const code of [game.code, ...related, game.code + randomText().slice(0, 4)]) {
      if (!(await games.merge(code, game, notes))) continue;
      if (notes.stage !== "finished") rememberTable(code);
      break;
    }
  }
  for (const rules of [...backup.rules].reverse()) {
    if (!savedRules().some(({ text }) => text === rules.text))
      saveRules({ name: rules.name, text: rules.text });
  }
  /** @type {Record<string, unknown>} */
  const usual = preferences;
  prefer(
    Object.fromEntries(Object.entries(backup.settings).filter(([name, value]) => fits(value, usual[name]))),
  );
  dispatchEvent(new Event("restored"));
  return t("offline.backup.restored", {
    games: t("offline.backup.games", { count: backup.games.length }),
    rules: t("offline.backup.rules", { count: backup.rules.length }),
  });
}

/**
 * @param {File} file
 * @returns {Promise<Backup>}
 */
async function readBackup(file) {
  /** @param {string} why */
  const refusal = (why) => new Failure(t(`offline.backup.${why}`, { most: MOST_MEGABYTES }), 400);
  if (file.size > MOST_MEGABYTES * 1e6) throw refusal("too-large");
  const text = await file.text();
  const backup = await new Response(text).json().catch(() => null);
  if (backup?.format !== FORMAT) throw refusal(text.slice(0, 100).includes(FORMAT) ? "damaged" : "foreign");
  if (backup.version > VERSION) throw refusal("newer");
  const game = { code: "", checkpoint: 0, updated: 0, secrets: [""], entries: [""] };
  const whole = fits(backup, { settings: {}, rules: [{ name: "", text: "" }], games: [game] });
  /** @param {typeof game} one */
  const sound = ({ code, checkpoint, entries }) => /^\w{1,40}$/.test(code) && checkpoint - 1 in entries;
  if (!whole || !backup.games.every(sound)) throw refusal("damaged");
  return backup;
}

/**
 * Whether it has the shape of the example.
 * @param {any} value
 * @param {any} example
 * @returns {boolean}
 */
function fits(value, example) {
  if (Array.isArray(example)) return Array.isArray(value) && value.every((item) => fits(item, example[0]));
  if (value === null || typeof value !== typeof example) return false;
  return (
    typeof example !== "object" || Object.keys(example).every((name) => fits(value[name], example[name]))
  );
}

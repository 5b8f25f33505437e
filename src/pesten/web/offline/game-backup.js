/** The games of this device on their way into a backup file, and back. */

import { ask, Failure } from "../api.js";
import { randomText, rememberTable } from "../table/secrets.js";
import { t } from "../words.js";
import * as games from "./games.js";

/** @import { Summary } from "../protocol.js" */

/** @returns {Promise<games.WholeGame[]>} */
export async function allGames() {
  const whole = (await games.list().catch(storageFailure)).map(
    async ({ code, checkpoint, updated, secrets }) => {
      const entries = (await games.read(code, 0).catch(storageFailure)).map(([, entry]) => entry);
      return { code, checkpoint, updated, secrets, entries };
    },
  );
  return Promise.all(whole);
}

/**
 * All are checked before any is stored.
 * @param {games.WholeGame[]} all
 */
export async function restoreGames(all) {
  const checked = [];
  for (const game of all) {
    if (!(game.checkpoint - 1 in game.entries)) throw new Failure(t("offline.backup.damaged"), 400);
    const numbered = game.entries.map((entry, index) => [index + 1, entry]);
    /** @type {Summary} */
    const { players, table } = await ask("/api/backup/check", numbered.slice(game.checkpoint - 1));
    checked.unshift({ game, notes: { players, stage: table.stage, name: table.name } });
  }
  for (const { game, notes } of checked) await restore(game, notes).catch(storageFailure);
}

/**
 * A game that has gone on differently here and in the backup is kept twice.
 * @param {games.WholeGame} game
 * @param {Pick<games.Game, "players" | "stage" | "name">} notes
 */
async function restore(game, notes) {
  const twins = (await games.list()).map(({ code }) => code).filter((code) => code.startsWith(game.code));
  for (const code of [game.code, ...twins, game.code + randomText().slice(0, 4)]) {
    if (!(await games.merge({ ...game, code }, notes))) continue;
    if (notes.stage !== "finished" || notes.name) rememberTable(code);
    return;
  }
}

/**
 * @param {unknown} error
 * @returns {never}
 */
export function storageFailure(error) {
  throw new Failure(t(`offline.storage.${games.trouble(error)}`), 503);
}

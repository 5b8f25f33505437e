/** This device's own rounds against each level of bot. */

import { recall, remember } from "./device.js";
import { me, memberWith, winningSeats } from "./table/view.js";

/** @import { View } from "./table/view.js" */
/** @typedef {{ rounds: number, won: number, even: number }} Tally  `even` is what equal players would win */

export const LEVELS = ["easy", "normal", "hard"];
const MOST_TABLES = 200;

/**
 * `counted` has the last round that was counted at each table, since a reload or a second tab sees it again.
 * @returns {{ levels: Record<string, Tally>, counted: [string, number][] }}
 */
function kept() {
  return recall("results", { levels: {}, counted: [] });
}

export function ownResults() {
  return kept().levels;
}

/**
 * Counts a round that this player finished alone among bots, under the weakest of them.
 * @param {View} view
 */
export function noteResult(view) {
  const { code, result, seated = [], lesson } = view.table;
  const { seat } = view.you;
  if (!result || !view.round || lesson || typeof seat !== "number" || me(view)?.stand_in) return;
  const others = seated
    .filter((_, at) => at !== seat)
    .map((id) => LEVELS.indexOf(memberWith(view, id)?.bot ?? ""));
  const level = LEVELS[Math.min(...others)];
  const { levels, counted } = kept();
  const { step } = view.round;
  if (!level || counted.some(([table, last]) => table === code && last >= step)) return;
  const winners = winningSeats(view);
  const { rounds, won, even } = levels[level] ?? { rounds: 0, won: 0, even: 0 };
  levels[level] = {
    rounds: rounds + 1,
    won: won + Number(winners.includes(seat)),
    even: even + winners.length / seated.length,
  };
  const latest = [[code, step], ...counted.filter(([table]) => table !== code)];
  remember("results", { levels, counted: latest.slice(0, MOST_TABLES) });
}

/**
 * From a backup. Adding them up would count twice what both have, so the longer tally stands.
 * @param {string} level
 * @param {Tally} tally
 */
export function restoreResults(level, tally) {
  const { levels, counted } = kept();
  if (tally.rounds > (levels[level]?.rounds ?? 0))
    remember("results", { levels: { ...levels, [level]: tally }, counted });
}

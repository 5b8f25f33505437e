/** Keeps the screen on while a table is being played at. Over plain http a browser does not offer that. */

const RESTS_AFTER = 5 * 60_000;

/** @type {Promise<WakeLockSentinel | null> | null} */
let lock = null;
let timer = 0;

/** Each call counts as a sign of life, so a table that was left open lets the phone sleep. */
export function stayAwake() {
  if (!navigator.wakeLock || document.hidden) return;
  lock ??= navigator.wakeLock.request("screen").catch(() => null); // as on a low battery
  clearTimeout(timer);
  timer = setTimeout(rest, RESTS_AFTER);
}

function rest() {
  lock?.then((held) => held?.release());
  lock = null;
}

document.addEventListener("visibilitychange", () => document.hidden && rest());

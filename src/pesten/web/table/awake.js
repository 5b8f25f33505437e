/** Keeps the screen on while a table is being played at. Over plain http a browser does not offer that. */

const RESTS_AFTER = 5 * 60_000;

/** @type {WakeLockSentinel | null} */
let lock = null;
let asking = false;
let timer = 0;

/** Each call counts as a sign of life, so a table that was left open lets the phone sleep. */
export async function stayAwake() {
  if (!navigator.wakeLock || document.hidden) return;
  // WebKit refuses except just after a tap, so each tap asks again.
  addEventListener("click", stayAwake);
  clearTimeout(timer);
  timer = setTimeout(() => lock?.release(), RESTS_AFTER);
  if (asking || (lock && !lock.released)) return;
  asking = true;
  lock = await navigator.wakeLock.request("screen").catch(() => null);
  asking = false;
}

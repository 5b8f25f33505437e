/** The line above the screen that says who share this device, and whose cards it shows. */

import { button, openDialog } from "../controls.js";
import { h, refill } from "../dom.js";
import { t } from "../words.js";

/** @import { View } from "../table/view.js" */
/** @import { Feed } from "./feed.js" */
/** @import { PassAndPlay } from "./pass-and-play.js" */

const STRAY_TAP = 600;

/**
 * @param {HTMLElement} strip
 * @param {PassAndPlay} passing
 * @param {View} view
 */
export function drawStrip(strip, passing, view) {
  const { holder, names } = passing;
  const say = (/** @type {string} */ text) => h("span", {}, text);
  if (view.table.stage !== "playing") refill(strip, say(t("passing.for-all", { names })));
  else if (holder?.member) {
    const hide = button(t("passing.hide"), () => passing.hide(), { look: "quiet" });
    refill(strip, say(t("passing.cards-of", holder.member)), hide);
  } else {
    const look = button(t("passing.look"), () => askWho(passing), { look: "quiet" });
    refill(strip, say(t("passing.hidden")), look);
  }
}

/**
 * Out of turn: to think ahead, to knock or to throw in.
 * @param {PassAndPlay} passing
 */
function askWho(passing) {
  /** @param {Feed} seat */
  const choice = (seat) =>
    seat.member &&
    typeof seat.whole.you.seat === "number" &&
    button(t("passing.show", seat.member), () => showCards(passing, seat));
  openDialog(t("passing.look"), () => passing.seats.map(choice), "menu");
}

/**
 * @param {PassAndPlay} passing
 * @param {Feed} seat
 */
export function showCards(passing, seat) {
  ignoreTaps();
  if (passing.seats.includes(seat) && seat.whole.table.stage === "playing") passing.show(seat);
}

/** A double tap, or a late knock, would hit whatever has come under the finger: a card, or another's cover. */
export function ignoreTaps() {
  const shield = h("div", { class: "shield" });
  document.body.append(shield);
  setTimeout(() => shield.remove(), STRAY_TAP);
}

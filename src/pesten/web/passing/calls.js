/** Calling out a cheat or a forgotten knock while the cards are covered. That takes a name, and no hand. */

import { button, closing, openDialog } from "../controls.js";
import { toast } from "../toast.js";
import { t } from "../words.js";

/** @import { Command } from "../table/connection.js" */
/** @import { Feed } from "./feed.js" */

/**
 * @param {Feed[]} seats  of those who may call
 * @param {"challenge" | "catch"} call
 * @param {number} step  on the screen, so that a slow choice cannot hit a later card
 */
export function askWhoCalls(seats, call, step) {
  /** @type {Command} */
  const command = call === "catch" ? { type: "catch" } : { type: "play", move: "challenge", step };
  /** @param {Feed} seat */
  async function send(seat) {
    const answer = await seat.line.send(command);
    if (answer.type === "refused") toast(answer.text);
  }
  const choices = seats.map((seat) =>
    button(
      seat.member?.name ?? "",
      closing(() => send(seat)),
    ),
  );
  openDialog(t("passing.who-calls", { call: t(`web.play.${call}`) }), choices, "menu");
}

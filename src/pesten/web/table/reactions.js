/** The few fixed things that players can say to each other. */

import { button, closing, openDialog } from "../controls.js";
import { h } from "../dom.js";
import { t } from "../words.js";
import { memberWith } from "./view.js";

/** @import { Reaction } from "../protocol.js" */
/** @import { View } from "./view.js" */
/** @import { TablePage } from "./table-page.js" */

/** @type {Reaction["tease"][]} */
const TEASES = ["laugh", "oops", "angry", "well-played", "hurry", "sorry"];
const SHOWS = 2800;

/** @param {TablePage} page */
export function openReactions(page) {
  const buttons = TEASES.map((tease) =>
    button(
      t(`web.tease.${tease}`),
      closing(() => page.send({ type: "react", tease })),
    ),
  );
  openDialog(t("web.menu.react"), h("div", { class: "teases" }, buttons));
}

/**
 * @param {View} view
 * @param {Reaction} reaction
 */
export function showReaction(view, { member, tease }) {
  const name = memberWith(view, member)?.name;
  speak(member, name ?? "", t(`web.tease.${tease}`));
}

/**
 * A speech bubble at a member's picture.
 * @param {number} member
 * @param {string} name
 * @param {string} text
 */
export function speak(member, name, text) {
  const from = document.querySelector(`main [data-member="${member}"]`)?.getBoundingClientRect();
  const bubble = h(
    "p",
    { class: "bubble", role: "status" },
    h("span", { class: "unseen" }, `${name}: `),
    text,
  );
  document.querySelector("main")?.append(bubble);
  const half = bubble.offsetWidth / 2 + 4;
  const middle = from?.width ? from.x + from.width / 2 : 0;
  bubble.style.left = `${Math.max(half, Math.min(innerWidth - half, middle))}px`;
  bubble.style.top = `${Math.max(bubble.offsetHeight + 4, from?.width ? from.y : innerHeight - 60)}px`;
  setTimeout(() => bubble.remove(), SHOWS);
}

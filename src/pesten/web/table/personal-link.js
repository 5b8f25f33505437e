/** A link that moves a player's seat to whichever device opens it. */

import { button, openDialog } from "../controls.js";
import { recall, remember } from "../device.js";
import { h } from "../dom.js";
import { toast } from "../toast.js";
import { t } from "../words.js";
import { linkToCopy } from "./invitation.js";
import { randomText } from "./secrets.js";

/** @import { TablePage } from "./table-page.js" */

const TOKEN = /^[\w-]{22,200}$/;

/** Takes it out of the address, which people share as an invitation. */
export function takeToken() {
  const token = new URLSearchParams(location.hash.slice(1)).get("seat");
  if (token !== null) history.replaceState(history.state, "", location.pathname + location.search);
  return token;
}

/**
 * @param {TablePage} page
 * @param {string} token
 */
export async function useLink(page, token) {
  if (!TOKEN.test(token)) return page.announcements.add([t("web.link.broken")]);
  const answer = await page.seats.send({ type: "uselink", token });
  if (answer.type === "refused") page.announcements.add([answer.text]);
  else remember(keyOf(page), token);
}

/**
 * The same link each time, so that one which was kept goes on working.
 * @param {TablePage} page
 */
export async function showLink(page, renew = false) {
  const key = keyOf(page);
  const token = (!renew && recall(key, "")) || randomText();
  if (!(await page.send({ type: "setlink", token }))) return;
  remember(key, token);
  openDialog(t("web.link.title"), [
    h("p", {}, t("web.link.how")),
    ...linkToCopy(`${page.invitation.link}#seat=${token}`, t("web.link.title")),
    h("p", { class: "soft" }, t("web.link.private")),
    button(t("web.link.renew"), () => showLink(page, true), { look: "quiet" }),
  ]);
  if (renew) toast(t("web.link.renewed"));
}

/** @param {TablePage} page */
function keyOf({ code, latest }) {
  return `link.${code}.${latest.you.member}`;
}

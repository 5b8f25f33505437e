/** Seating one more player on this device. */

import { backend } from "../api.js";
import { closeDialog, openDialog } from "../controls.js";
import { h } from "../dom.js";
import { LONGEST_NAME, namesake } from "../lobby/joining.js";
import { randomText } from "../table/secrets.js";
import { me } from "../table/view.js";
import { toast } from "../toast.js";
import { t } from "../words.js";
import { askToTakeOver } from "./taking-over.js";

/** @import { MemberInfo } from "../protocol.js" */
/** @import { TablePage } from "../table/table-page.js" */

/**
 * @param {TablePage} page
 * @param {MemberInfo} [member]  if it is known already to be this one
 */
export function askForPlayer(page, member) {
  if (member) return askToTakeOver(page, member);
  const name = h("input", {
    id: "other-name",
    class: "field",
    required: true,
    maxLength: LONGEST_NAME,
    autocomplete: "off",
    enterKeyHint: "go",
  });
  const sit = h("button", { class: "button go large" }, t("web.join.sit"));
  /** @param {Event} event */
  async function onsubmit(event) {
    event.preventDefault();
    if (sit.disabled) return;
    const same = namesake(page.view, name.value.trim());
    if (same?.claimable && !page.seats.holds(same.id)) return askToTakeOver(page, same);
    sit.disabled = true;
    await seat(page, name.value.trim()).then(() => name.isConnected && closeDialog(), toast);
    sit.disabled = false;
  }
  openDialog(t("web.members.add-here"), [
    h("form", { class: "join", onsubmit }, h("label", { for: name.id }, t("passing.name")), name, sit),
    h("p", { class: "soft" }, t("passing.how")),
  ]);
  name.focus();
}

/**
 * @param {TablePage} page
 * @param {string} name
 */
async function seat(page, name) {
  const { code, view } = page;
  const secret = randomText();
  await backend.keepSecret(code, secret, true); // first, so that a closed tab cannot lose the seat
  const ignore = () => null;
  const line = backend.connect(
    code,
    { secret, clock: false },
    { update: ignore, lost: ignore, gone: ignore },
  );
  try {
    const answer = await line.send({ type: "join", name });
    if (answer.type === "refused") {
      await backend.keepSecret(code, secret, false);
      throw new Error(answer.text);
    }
    if (me(view)?.agreed) await line.send({ type: "agree", rules_number: view.table.rules_number });
    await page.seats.reopen();
  } finally {
    line.close();
  }
}

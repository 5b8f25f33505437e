/** Someone whose phone is dead plays on from a device that already has a seat. */

import { backend } from "../api.js";
import { confirmFirst } from "../controls.js";
import { randomText } from "../table/secrets.js";
import { memberWith } from "../table/view.js";
import { toast } from "../toast.js";
import { t } from "../words.js";
import { Feed } from "./feed.js";

/** @import { MemberInfo } from "../protocol.js" */
/** @import { TablePage } from "../table/table-page.js" */

/**
 * @param {TablePage} page
 * @param {MemberInfo} member
 */
export function askToTakeOver(page, member) {
  confirmFirst(t("passing.take.question", member), t("passing.take.how", member), t("web.members.take"), () =>
    takeOver(page, member.id).catch(toast),
  );
}

/**
 * It is a request like that of any new device.
 * @param {TablePage} page
 * @param {number} member
 */
async function takeOver(page, member) {
  const { code } = page;
  const secret = randomText();
  await backend.keepSecret(code, secret, true); // first, so that a closed tab cannot lose the seat
  let asked = false;
  /** @param {string} [why]  if the seat stays where it was */
  function end(why) {
    feed.line.close();
    if (!why) return;
    backend.keepSecret(code, secret, false);
    toast(why);
  }
  async function update() {
    const { claim } = feed.whole.you;
    if (feed.member) page.seats.takeInNewSeat().then(() => end());
    else if (asked && !claim) end(t("web.request.ended"));
    else if (claim && !asked) {
      asked = true;
      // Whoever may approve has just done so, and has no number to compare.
      const answer = await page.seats.send({ type: "grant", member, claim });
      const host = memberWith(page.latest, page.latest.table.host);
      if (answer.type === "refused" && feed.whole.you.claim)
        toast(t("passing.take.wait", { claim, name: host?.name }));
    }
  }
  const feed = new Feed(code, { secret, clock: false }, { update, lost: () => null, gone: () => end() });
  const answer = await feed.line.send({ type: "claim", member });
  if (answer.type === "refused") end(answer.text);
}

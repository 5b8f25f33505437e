/** The line at the top of any page, while the game loads and when something is wrong with this device. */

import { askedTable, EDITOR } from "../addresses.js";
import { button } from "../controls.js";
import { fill, h } from "../dom.js";
import { t } from "../words.js";

const bar = h("progress");
const banner = h("div", { class: "banner", role: "region" });
// On the home page, a start that is over sooner only gets the bar. The other pages are empty until then.
const WORTH_TELLING = askedTable() || location.pathname.endsWith(EDITOR) ? 0 : 1500;
let timer = 0;

/** @param {number | null | undefined} share  of the download: undefined if there is none, null at the end */
export function showProgress(share) {
  clearTimeout(timer);
  if (share === null) return clear("loading");
  if (banner.isConnected && !banner.matches(".loading")) return;
  bar.ariaLabel = t("offline.loading");
  if (share === undefined || share >= 1) bar.removeAttribute("value");
  else bar.value = share;
  const tell = () => show("loading", bar, h("span", { role: "status" }, t("offline.loading")));
  if (share === undefined) {
    show("loading", bar);
    timer = setTimeout(tell, WORTH_TELLING);
  } else if (!banner.textContent) tell();
}

/** @param {string | null} trouble */
export function showStorageTrouble(trouble) {
  if (!trouble) return clear("storage");
  const games = async () => (await import("./games-dialog.js")).openGames();
  show(
    "storage",
    h("span", { role: "alert" }, t(`offline.storage.${trouble}`)),
    trouble === "full" && button(t("offline.storage.make-room"), games),
  );
}

/** @param {string} why */
export function showFailure(why) {
  clearTimeout(timer);
  const again = why !== "too-old" && button(t("offline.failed.again"), () => location.reload());
  show("failure", h("span", { role: "alert" }, t(`offline.failed.${why}`)), again);
}

/**
 * @param {string} kind
 * @param {import("../dom.js").Child[]} content
 */
function show(kind, ...content) {
  banner.className = `banner ${kind}`;
  banner.ariaLabel = t("offline.device");
  fill(banner, ...content);
  document.body.prepend(banner);
}

/** @param {string} kind */
function clear(kind) {
  if (banner.classList.contains(kind)) banner.remove();
}

/** What the home page of a server adds if that server has the game for a device too. */

import { h, icon } from "../dom.js";
import { t } from "../words.js";

const SITE = "/offline/"; // as in server/http/offline.py
const SETTLED = 3000; // whoever only came to type a code has mostly left by then

export function offlineOffer() {
  if (!("site" in document.documentElement.dataset && navigator.serviceWorker)) return null;
  document.head.append(h("link", { rel: "manifest", href: "/manifest.webmanifest" }));
  const link = h("a", { class: "button quiet", href: SITE }, icon("phone"), t("web.home.offline"));
  const keep = () => navigator.serviceWorker.register(`${SITE}service-worker.js`, { scope: "/" });
  const sparing = Reflect.get(navigator, "connection")?.saveData;
  if (!sparing) setTimeout(() => keep().catch(() => null), SETTLED); // the link works without it
  return link;
}

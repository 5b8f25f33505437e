/** What the home page adds where there is no server. */

import { button, openDialog } from "../controls.js";
import { h, refill } from "../dom.js";
import { toast } from "../toast.js";
import { t } from "../words.js";
import { installation } from "./install.js";

const INSTALLED = matchMedia("(display-mode: standalone)");

export function homePanel() {
  const panel = h("div", { class: "on-device" });
  const games = async () => (await import("./games-dialog.js")).openGames();
  function draw() {
    const { keeping, offer } = installation;
    const install = navigator.serviceWorker && !INSTALLED.matches;
    refill(
      panel,
      button(t("offline.games.title"), games, { look: "quiet", icon: "download" }),
      install &&
        button(t("offline.install.title"), offer ?? explainInstalling, { look: "quiet", icon: "phone" }),
      h("p", { class: "soft", role: "status" }, t(`offline.keeping.${keeping}`)),
      "server" in document.documentElement.dataset
        ? h("a", { class: "button quiet", href: "/" }, t("offline.to-server"))
        : h("p", { class: "soft" }, t("offline.server")),
    );
  }
  installation.addEventListener("change", draw);
  // On a phone, the line that says so is below the edge of the screen.
  installation.addEventListener("ready", () => panel.isConnected && toast(t("offline.keeping.ready")));
  draw();
  return panel;
}

function explainInstalling() {
  const steps = ["apple", "android", "moving"].map((step) => h("p", {}, t(`offline.install.${step}`)));
  openDialog(t("offline.install.title"), steps);
}

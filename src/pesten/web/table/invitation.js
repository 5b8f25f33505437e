/** The table's code, link and QR code, and opening the server to the phones in the house. */

import { OFFLINE } from "../addresses.js";
import { ask } from "../api.js";
import { button, openDialog } from "../controls.js";
import { h } from "../dom.js";
import { toast } from "../toast.js";
import { t } from "../words.js";

export const THIS_COMPUTER = /^(localhost|127\.[\d.]+|\[::1\])$/;

export class Invitation {
  /** @type {{ open: boolean, can_open: boolean, origin: string | null } | null} */
  #network = null;
  #asked = false;
  #code;
  #changed;

  /**
   * @param {string} code
   * @param {() => void} changed
   */
  constructor(code, changed) {
    this.#code = code;
    this.#changed = changed;
  }

  get link() {
    const origin = (THIS_COMPUTER.test(location.hostname) && this.#network?.origin) || location.origin;
    return `${origin}/t/${this.#code}`;
  }

  draw() {
    if (OFFLINE) return null;
    if (!this.#asked)
      this.#learn(ask("/api/network").catch(() => ({ open: true, can_open: false, origin: null })));
    const letters = [...this.#code].map((letter) => h("span", {}, letter));
    return h(
      "div",
      { class: "invitation" },
      h(
        "p",
        {
          class: "code",
          role: "img",
          "aria-label": t("web.invite.code", { code: [...this.#code].join(" ") }),
        },
        letters,
      ),
      button(t("web.invite.share"), () => this.share(t("web.invite.share")), {
        icon: "share",
        look: "share",
      }),
      h("div", { class: "scan" }, this.#scan()),
    );
  }

  #scan() {
    if (!this.#network) return null;
    if (!this.#network.open && this.#network.can_open) {
      return button(t("web.invite.phones"), () => this.#learn(ask("/api/network", {})), {
        icon: "phone",
        look: "light",
      });
    }
    const src = `/api/tables/${this.#code}/qr.svg`;
    return [
      h("img", { src, alt: t("web.invite.qr", { link: this.link }) }),
      h("p", { class: "soft" }, t("web.invite.scan")),
    ];
  }

  /** @param {Promise<any>} answer */
  #learn(answer) {
    this.#asked = true;
    answer.then((network) => {
      this.#network = network;
      this.#changed();
    }, toast);
  }

  /**
   * Over plain http a browser has neither sharing nor a clipboard.
   * @param {string} title
   * @param {string} [text]  to go before the link
   */
  async share(title, text) {
    const url = this.link;
    const [whole, copied] = text ? [`${text} ${url}`, t("web.nudge.copied")] : [url, t("web.invite.copied")];
    try {
      if (navigator.share)
        return await navigator.share(text ? { text, url } : { title: t("web.invite.message"), url });
      await navigator.clipboard.writeText(whole);
      toast(copied);
    } catch (error) {
      if (error instanceof DOMException && error.name === "AbortError") return;
      const [field, copy] = linkToCopy(whole, text ? title : t("web.invite.link"), copied);
      openDialog(title, [field, copy]);
      field.select();
    }
  }
}

/**
 * @param {string} url
 * @param {string} label
 * @returns {[HTMLInputElement, HTMLElement]}
 */
export function linkToCopy(url, label, copied = t("web.invite.copied")) {
  const field = h("input", { class: "field", readOnly: true, value: url, "aria-label": label });
  const copy = () => {
    field.select();
    if (document.execCommand("copy")) toast(copied);
  };
  return [field, button(t("web.invite.copy"), copy, { look: "go" })];
}

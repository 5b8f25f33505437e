/** Looking back: opens a finished round, of a table or from a file, over whatever page is there. */

import { Failure } from "../api.js";
import { iconButton, openLayer } from "../controls.js";
import { fill, h, loadStyle } from "../dom.js";
import { toast } from "../toast.js";
import { lang, listed, loadWords, t } from "../words.js";
import { askRecords, fetchText, whenRefused } from "./requests.js";
import { RoundScreen } from "./round-screen.js";

/** @import { Child } from "../dom.js" */
/** @import { Asker } from "./requests.js" */
/** @import { Contents, RoundSummary } from "./types.js" */

const MOST_MEGABYTES = 1.5; // in base64, that just fits MAX_RECORD_BYTES of protocol/http.py

let busy = false;

/**
 * @param {object} wanted
 * @param {string} wanted.code
 * @param {number} wanted.match
 * @param {number} wanted.round
 * @param {number | null} wanted.seat  this player's, in that round
 */
export async function lookBack({ code, match, round, seat }) {
  const viewer = await openViewer();
  viewer?.load(async (asker) => {
    const record = await fetchText(`/api/tables/${code}/record?match=${match}&round=${round}`, asker);
    const { opened } = await askRecords(
      "open",
      { file: await inBase64(new Blob([record])), round: 1 },
      asker,
    );
    viewer.showRound(opened, round, seat);
  });
}

/** @param {File} file */
export async function lookBackOnFile(file) {
  const viewer = await openViewer();
  viewer?.load(async (asker) => {
    if (file.size > MOST_MEGABYTES * 1e6)
      throw new Failure(t("look-back.too-large", { most: MOST_MEGABYTES.toLocaleString(lang()) }), 413);
    const content = await inBase64(file);
    /** @type {Contents} */
    const contents = await askRecords("open", { file: content }, asker).catch((error) => {
      if (error.lasting) error.message = t("look-back.in-file", { file: file.name, why: error.message });
      throw error;
    });
    if (contents.opened) viewer.showRound(contents.opened, 1, null);
    else viewer.showList(contents, content);
  });
}

/** Null if there is one already, as after a double tap, or if it cannot be fetched. */
async function openViewer() {
  if (busy) return null;
  busy = true;
  try {
    await Promise.all([loadWords("look-back"), loadStyle("look-back/look-back.css")]);
  } catch {
    busy = false;
    toast(t("web.unreachable"));
    return null;
  }
  return new Viewer();
}

class Viewer {
  #dialog = openLayer(t("look-back.title"), "whole look-back");
  /** Of what is on the screen, whose requests end with it. */
  #shown = new AbortController();

  constructor() {
    this.#dialog.addEventListener("close", () => {
      busy = false;
      this.#shown.abort();
    });
  }

  /**
   * @param {(asker: Asker) => Promise<void>} work
   * @param {() => void} [back]  to the list
   */
  async load(work, back) {
    const status = h("p", { role: "status" }, t("look-back.loading"));
    const signal = this.#page(t("look-back.title"), status, back);
    const waiting = (/** @type {string} */ trouble) => fill(status, trouble || t("look-back.loading"));
    await work({ signal, waiting }).catch(
      whenRefused((why) => status.replaceWith(h("p", { role: "alert" }, why))),
    );
  }

  /**
   * @param {Contents} contents
   * @param {string} file
   * @param {number} chosen  last time
   */
  showList(contents, file, chosen = 1) {
    const choose = (/** @type {number} */ round) => {
      const back = () => this.showList(contents, file, round);
      this.load(async (asker) => {
        const { opened } = await askRecords("open", { file, round }, asker);
        this.showRound(opened, round, null, back);
      }, back);
    };
    const options = contents.rounds.map((round, index) => option(round, index + 1, choose));
    this.#page(t("look-back.list.title"), [
      options,
      contents.unfinished && h("p", { class: "soft" }, t("look-back.list.unfinished")),
    ]);
    options[chosen - 1].focus();
  }

  /**
   * @param {import("./types.js").Opened} opened
   * @param {number} number
   * @param {number | null} seat
   * @param {() => void} [back]
   */
  showRound(opened, number, seat, back) {
    const top = this.#top(t("look-back.round", { number }), back);
    const screen = new RoundScreen(opened, seat, top, this.#renew());
    fill(this.#dialog, screen.element);
    screen.start();
  }

  /**
   * @param {string} title
   * @param {Child} content
   * @param {() => void} [back]
   */
  #page(title, content, back) {
    const top = this.#top(title, back);
    fill(this.#dialog, top, h("div", { class: "dialog-body paper" }, content));
    top.querySelector("button")?.focus();
    return this.#renew();
  }

  /**
   * @param {string} title
   * @param {() => void} [back]
   */
  #top(title, back) {
    return h(
      "div",
      { class: "top" },
      back && iconButton("back", t("look-back.list.back"), back),
      h("h2", {}, title),
      iconButton("close", t("web.close"), () => this.#dialog.close()),
    );
  }

  #renew() {
    this.#shown.abort();
    this.#shown = new AbortController();
    return this.#shown.signal;
  }
}

/**
 * @param {RoundSummary} round
 * @param {number} number
 * @param {(number: number) => void} choose
 */
function option({ players, winners, moves }, number, choose) {
  const names = listed(winners.map((seat) => players[seat]));
  const won = names
    ? t("look-back.list.won", { names, count: winners.length })
    : t("look-back.list.no-winner");
  return h(
    "button",
    { type: "button", class: "button option", onclick: () => choose(number) },
    `${t("look-back.round", { number })}: ${won}`,
    h("span", { class: "soft" }, `${t("look-back.list.moves", { count: moves })} · ${listed(players)}`),
  );
}

/**
 * @param {Blob} file
 * @returns {Promise<string>}
 */
function inBase64(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split("base64,")[1] ?? "");
    reader.onerror = () => reject(new Failure(t("look-back.unreadable"), 400));
    reader.readAsDataURL(file);
  });
}

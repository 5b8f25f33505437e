/** The `Backend` of a page with no server: the same routes and tables, in a worker. */

import { saveFile } from "../save-file.js";
import { VERSION } from "../table/connection.js";
import { randomText } from "../table/secrets.js";
import { toast } from "../toast.js";
import { lang, loadWords } from "../words.js";
import { showFailure, showProgress, showStorageTrouble } from "./banner.js";
import { storageFailure } from "./game-backup.js";
import * as games from "./games.js";
import { homePanel } from "./home-panel.js";
import { install } from "./install.js";

/** @import { Backend, Greeting, Listener } from "../api.js" */
/** @import { Done, Refused, Update } from "../protocol.js" */
/** @import { Command } from "../table/connection.js" */
/** @import { FromWorker, ToWorker } from "./worker.js" */

const FIRST_SEAT = "the-first-seat-on-this-device"; // no secret: nobody else can reach these tables
const AGAIN_AFTER = 2000;

/** @type {Map<number, (text: string) => void>} */
const listeners = new Map();
let lastId = 0;
/** @type {Worker | undefined} */
let worker;

/** @returns {Promise<Backend>} */
export async function start() {
  const words = loadWords("offline");
  /** @param {FromWorker} message */
  async function receive(message) {
    await words;
    if (message.kind === "text") listeners.get(message.id)?.(message.text);
    else if (message.kind === "progress") showProgress(message.share);
    else if (message.kind === "storage") showStorageTrouble(message.trouble);
    else if (message.kind === "failed") showFailure(message.why);
    else {
      showProgress(null);
      install();
    }
  }
  worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  worker.onmessage = ({ data }) => receive(data);
  // A script that does not load gives a bare event, and one that cannot be read an error.
  worker.onerror = (event) => receive({ kind: "failed", why: event.message ? "stopped" : "not-fetched" });
  await words;
  showProgress(undefined);
  return { request, connect, downloadLink, secrets, keepSecret, homePanel };
}

/** @param {ToWorker} message */
function post(message) {
  worker?.postMessage(message);
}

/** @type {Backend["request"]} */
function request(path, body) {
  const id = ++lastId;
  post({ kind: "ask", id, path, body, lang: lang() });
  return new Promise((resolve) => {
    listeners.set(id, (text) => {
      listeners.delete(id);
      resolve({ status: Number(text.slice(0, 3)), text: text.slice(4) });
    });
  });
}

/** @type {Backend["connect"]} */
function connect(code, greeting, listener) {
  return new WorkerLine(code, greeting, listener);
}

class WorkerLine {
  /** @type {Map<string, { text: string, settle: (answer: Done | Refused) => void }>} */
  #unanswered = new Map();
  #id = 0;
  #timer = 0;
  #code;
  #greeting;
  #listener;

  /**
   * @param {string} code
   * @param {Greeting} greeting
   * @param {Listener} listener
   */
  constructor(code, greeting, listener) {
    this.#code = code;
    this.#greeting = greeting;
    this.#listener = listener;
    this.#open();
  }

  /**
   * @param {Command} command
   * @returns {Promise<Done | Refused>}
   */
  send(command) {
    const id = randomText();
    const text = JSON.stringify({ ...command, id });
    this.#say(text);
    return new Promise((settle) => this.#unanswered.set(id, { text, settle }));
  }

  /** @param {number} seq */
  shown(seq) {
    this.#say(JSON.stringify({ type: "shown", seq }));
  }

  close() {
    clearTimeout(this.#timer);
    listeners.delete(this.#id);
    post({ kind: "close", id: this.#id });
  }

  #open() {
    this.#id = ++lastId;
    listeners.set(this.#id, (text) => this.#receive(JSON.parse(text)));
    post({ kind: "connect", id: this.#id, code: this.#code });
    this.#say(JSON.stringify({ type: "hello", version: VERSION, ...this.#greeting, lang: lang() }));
    for (const { text } of this.#unanswered.values()) this.#say(text);
  }

  /** @param {string} text */
  #say(text) {
    post({ kind: "say", id: this.#id, text });
  }

  /** @param {Update | Done | Refused} message */
  #receive(message) {
    if (message.type === "update") {
      if (message.table) {
        const { stage, name, members } = message.table;
        const notes = { stage, name, players: members.map((member) => member.name) };
        games.note(this.#code, () => notes).catch(() => null); // the worker tells of storage that fails
      }
      this.#listener.update(message);
    } else if (message.id) {
      this.#unanswered.get(message.id)?.settle(message);
      this.#unanswered.delete(message.id);
    } else if (message.type === "refused") {
      this.close();
      if (message.reason.startsWith("offline.storage"))
        this.#timer = setTimeout(() => this.#open(), AGAIN_AFTER);
      else this.#listener.gone(message.text);
    }
  }
}

/** @type {Backend["downloadLink"]} */
function downloadLink(path, name) {
  /** @param {Event} event */
  async function onclick(event) {
    event.preventDefault();
    const { status, text } = await request(path);
    if (status === 200) saveFile(name, text, name.endsWith(".csv") ? "text/csv" : "text/plain");
    else toast(JSON.parse(text).text);
  }
  return { href: "", onclick };
}

/** @type {Backend["secrets"]} */
async function secrets(code) {
  // It never guesses, since a game of several that opened as a game of one would show a hand.
  for (;;) {
    try {
      return [FIRST_SEAT, ...((await games.find(code))?.secrets ?? [])];
    } catch (error) {
      showStorageTrouble(games.trouble(error));
      await new Promise((resume) => setTimeout(resume, AGAIN_AFTER));
    }
  }
}

/** @type {Backend["keepSecret"]} */
async function keepSecret(code, secret, kept) {
  const edit = (/** @type {games.Game} */ { secrets }) => ({
    secrets: [...secrets.filter((other) => other !== secret), ...(kept ? [secret] : [])],
  });
  await games.note(code, edit).catch(storageFailure);
}

/** The socket to a table. It mends itself, and sends unanswered commands again with the same id. */

import { lang } from "../words.js";
import { randomText } from "./secrets.js";

/** @import { Done, Hello, Message, Refused, Request, Shown, Update } from "../protocol.js" */
/** @typedef {Exclude<Request, Hello | Shown>} Command */

const VERSION = 1;
const ANSWER_WITHIN = 6000;
const LONGEST_PAUSE = 4000;
const PROBE_EVERY = 15000;

export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Map<string, { text: string, settle: (answer: Done | Refused) => void }>} */
  #unanswered = new Map();
  #greeted = false;
  #ended = false;
  #failures = 0;
  #timer = 0;
  #shown = 0;
  #code;
  #secret;
  #listener;

  /**
   * @param {string} code
   * @param {string | null} secret
   * @param {{ update(update: Update): void, lost(why: string): void, gone(why: string): void }} listener
   */
  constructor(code, secret, listener) {
    this.#code = code;
    this.#secret = secret;
    this.#listener = listener;
    this.#open();
    const hurry = () => (this.#socket ? this.#probe() : this.#open());
    addEventListener("online", hurry);
    addEventListener("offline", () => this.#drop());
    document.addEventListener("visibilitychange", () => document.hidden || hurry());
    setInterval(() => this.#probe(), PROBE_EVERY);
  }

  /**
   * @param {Command} command
   * @returns {Promise<Done | Refused>}
   */
  send(command) {
    const id = randomText();
    const text = JSON.stringify({ ...command, id });
    if (this.#greeted) {
      this.#socket?.send(text);
      if (!this.#unanswered.size) this.#expectWord();
    }
    return new Promise((settle) => this.#unanswered.set(id, { text, settle }));
  }

  /** @param {number} seq */
  shown(seq) {
    this.#shown = seq;
    this.#probe();
  }

  /** A socket that died while the phone slept only finds that out by sending something. */
  #probe() {
    if (this.#greeted) this.#socket?.send(JSON.stringify({ type: "shown", seq: this.#shown }));
  }

  #open() {
    if (this.#ended) return;
    const scheme = location.protocol.replace("http", "ws");
    const socket = new WebSocket(`${scheme}//${location.host}/api/tables/${this.#code}/socket`);
    const hello = { type: "hello", version: VERSION, secret: this.#secret, lang: lang() };
    socket.onopen = () => socket.send(JSON.stringify(hello));
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = () => this.#drop();
    this.#socket = socket;
    this.#expectWord();
  }

  #expectWord() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#drop(), ANSWER_WITHIN);
  }

  /** @param {Message} message */
  #receive(message) {
    if (message.type === "update") {
      if (!this.#greeted) for (const { text } of this.#unanswered.values()) this.#socket?.send(text);
      this.#greeted = true;
      this.#failures = 0;
      this.#listener.update(message);
    } else if (message.id) {
      this.#unanswered.get(message.id)?.settle(message);
      this.#unanswered.delete(message.id);
    } else if (message.type === "refused" && !this.#greeted) {
      this.#ended = message.reason === "server.no-table";
      if (this.#ended) this.#listener.gone(message.text);
      this.#drop(message.text);
      return;
    }
    if (this.#unanswered.size) this.#expectWord();
    else clearTimeout(this.#timer);
  }

  #drop(why = "") {
    if (this.#socket) Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.#socket = null;
    this.#greeted = false;
    clearTimeout(this.#timer);
    if (this.#ended) return;
    this.#listener.lost(why);
    // By chance, so that a restarted server does not get everyone back in the same instant.
    const pause = Math.min(LONGEST_PAUSE, 250 * 2 ** this.#failures++) * (0.5 + Math.random() / 2);
    this.#timer = setTimeout(() => this.#open(), pause);
  }
}

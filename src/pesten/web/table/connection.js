/** The socket to a table. It mends itself, and sends unanswered commands again with the same id. */

import { lang } from "../words.js";
import { reloadIfHung, socketOpened } from "./hung-socket.js";
import { randomText } from "./secrets.js";

/** @import { Greeting, Listener } from "../api.js" */
/** @import { Changes, Done, Hello, Message, Refused, Request, Shown, Update } from "../protocol.js" */
/** @typedef {Exclude<Request, Hello | Shown>} Command */
/** @typedef {{ why: string, restart: boolean }} Loss  `why` is empty unless the server has said */

export const VERSION = 1;
const PATIENCE = { first: 4000, more: 1000, most: 10_000 }; // it grows, or a slow line would never get in
const PAUSE = { first: 200, most: 2000, forgotten: 10_000 };
const FORGOTTEN_AFTER = 30; // tries, from which a hidden tab spares the battery
const GOING_AWAY = 1001; // the close code of a server that restarts
const FINAL = ["server.no-table", "server.table-damaged"];
const QUIET = 10_000;
const PROBE = JSON.stringify({ type: "ping" });

export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Map<string, { text: string, settle: (answer: Done | Refused) => void }>} */
  #unanswered = new Map();
  #last = /** @type {Update} */ ({});
  #wantsChanges = true;
  #greeted = false;
  #expecting = false;
  #ended = false;
  #restart = false;
  #failures = 0;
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
    const hurry = () => (this.#socket ? this.#ask(PROBE) : this.#open());
    addEventListener("online", hurry);
    addEventListener("offline", () => this.#drop());
    document.addEventListener("visibilitychange", () => document.hidden || hurry());
  }

  /**
   * @param {Command} command
   * @returns {Promise<Done | Refused>}
   */
  send(command) {
    const id = randomText();
    const text = JSON.stringify({ ...command, id });
    this.#ask(text);
    return new Promise((settle) => this.#unanswered.set(id, { text, settle }));
  }

  /** @param {number} seq */
  shown(seq) {
    if (this.#greeted) this.#socket?.send(JSON.stringify({ type: "shown", seq }));
  }

  close() {
    this.#ended = true;
    this.#drop();
  }

  /** @param {string} text */
  #ask(text) {
    if (!this.#greeted) return;
    this.#socket?.send(text);
    if (!this.#expecting) this.#expectWord();
  }

  #open() {
    if (this.#ended) return;
    const scheme = location.protocol.replace("http", "ws");
    const socket = new WebSocket(`${scheme}//${location.host}/api/tables/${this.#code}/socket`);
    const hello = {
      type: "hello",
      version: VERSION,
      ...this.#greeting,
      lang: lang(),
      changes: this.#wantsChanges || undefined,
    };
    socket.onopen = () => {
      socketOpened();
      socket.send(JSON.stringify(hello));
    };
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = ({ code }) => {
      this.#restart ||= code === GOING_AWAY;
      this.#drop();
    };
    this.#socket = socket;
    this.#expectWord();
  }

  #expectWord() {
    this.#expecting = true;
    this.#after(Math.min(PATIENCE.most, PATIENCE.first + PATIENCE.more * this.#failures), () => this.#drop());
  }

  /** @param {Message} told */
  #receive(told) {
    const message = told.type === "changes" ? asUpdate(told, this.#last) : told;
    if (message.type === "refused" && !this.#greeted) {
      this.#ended = FINAL.includes(message.reason);
      if (this.#ended) this.#listener.gone(message.text, message.reason === "server.no-table");
      // During an upgrade, this may be a server of the first release.
      if (message.reason === "server.malformed") this.#wantsChanges = false;
      // Trouble with the database passes, and is nothing that a player can mend.
      return this.#drop(message.reason === "server.storage" ? "" : message.text);
    }
    if (message.type === "update") {
      this.#last = message;
      if (!this.#greeted) for (const { text } of this.#unanswered.values()) this.#socket?.send(text);
      this.#greeted = true;
      this.#restart = false;
    } else if (message.id) {
      this.#unanswered.get(message.id)?.settle(message);
      this.#unanswered.delete(message.id);
    }
    this.#expecting = false;
    if (this.#unanswered.size) {
      this.#expectWord();
    } else {
      this.#failures = 0; // no sooner, or a command that the server is slow with would never get its time
      this.#after(QUIET, () => this.#ask(PROBE));
    }
    if (message.type === "update") this.#listener.update(message);
  }

  #drop(why = "") {
    if (this.#socket) reloadIfHung(this.#socket, this.#code);
    if (this.#socket) Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.#socket = null;
    this.#greeted = false;
    if (this.#ended) return clearTimeout(this.#timer);
    this.#after(this.#pause(), () => this.#open());
    this.#failures++;
    this.#listener.lost({ why, restart: this.#restart });
  }

  #pause() {
    if (this.#restart && !this.#failures) return 0; // behind a proxy, another server is ready
    const most = document.hidden && this.#failures >= FORGOTTEN_AFTER ? PAUSE.forgotten : PAUSE.most;
    // By chance, so that a server that comes back does not get everyone in the same instant.
    return Math.min(most, PAUSE.first * 2 ** this.#failures) * (0.5 + Math.random() / 2);
  }

  /**
   * There is only ever one thing to wait for: a word, the next probe or the next try.
   * @param {number} milliseconds
   * @param {() => void} act
   */
  #after(milliseconds, act) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(act, milliseconds);
  }
}

/**
 * As in protocol/changes.py.
 * @param {Changes} changes
 * @param {Update} last
 * @returns {Update}
 */
function asUpdate({ round: changed, laid = [], ...rest }, { round, hand, asked }) {
  const whole = round && { ...round, ...changed };
  return {
    hand,
    asked,
    ...rest,
    type: "update",
    round: whole && { ...whole, discard: [...whole.discard, ...laid] },
  };
}

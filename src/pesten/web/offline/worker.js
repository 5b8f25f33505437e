/** The worker in which the tables run. It only passes messages between the page and `pesten.offline`. */

import * as games from "./games.js";
import { forgetSnapshot, NotFetched, startPython } from "./python.js";

/**
 * @typedef {{ kind: "ask", id: number, path: string, body?: string, lang: string }
 *   | { kind: "connect", id: number, code: string }
 *   | { kind: "say", id: number, text: string }
 *   | { kind: "close", id: number }} ToWorker
 *
 * @typedef {{ kind: "progress", share: number }
 *   | { kind: "ready" }
 *   | { kind: "failed", why: "not-fetched" | "too-old" | "stopped" }
 *   | { kind: "storage", trouble: string | null }
 *   | { kind: "text", id: number, text: string }} FromWorker
 */

const EDITOR = new URL("../../../rules.html", import.meta.url).href;

/** @param {FromWorker} message */
const tell = (message) => postMessage(message);

/** @type {Map<number, { code: string, session: any }>} */
const lines = new Map();
/** @type {string | null} */
let trouble = null;

/** The `Database` of offline/store.py. */
const database = {
  /** @param {Parameters<typeof games.append>} entry */
  append: (...entry) =>
    games.append(...entry).then((stored) => {
      noteTrouble(null);
      return stored ? "stored" : "conflict";
    }, failed),
  /** @param {Parameters<typeof games.read>} range */
  read: (...range) => games.read(...range).then(JSON.stringify, failed),
  /** @type {(code: string, lines: string) => Promise<string>} */
  write_book: (code, lines) => games.writeBook(code, JSON.parse(lines)).then(String, failed),
  /** @param {Parameters<typeof games.readBook>} range */
  read_book: (...range) => games.readBook(...range).then(JSON.stringify, failed),
  /** @param {string} code */
  delete: (code) => games.remove(code).then(String, failed),
};

const started = start();
started.then(() => tell({ kind: "ready" }), fail);

addEventListener("message", ({ data }) =>
  started.then(
    (backend) => handle(backend, data).catch(fail),
    () => null,
  ),
);

games.changes.onmessage = ({ data: changed }) => {
  for (const { code, session } of lines.values()) if (code === changed) session.catch_up();
};

async function start() {
  const pyodide = await startPython((share) => tell({ kind: "progress", share }));
  return pyodide.pyimport("pesten.offline.routes").Backend(database, EDITOR);
}

/**
 * @param {any} backend
 * @param {ToWorker} message
 */
async function handle(backend, message) {
  const { id } = message;
  const reply = (/** @type {string} */ text) => tell({ kind: "text", id, text });
  if (message.kind === "ask") {
    const { path, body, lang } = message;
    reply(await backend.ask(body ? "POST" : "GET", path, body ?? "", lang));
  } else if (message.kind === "connect") {
    lines.set(id, { code: message.code, session: backend.connect(message.code, reply) });
  } else if (message.kind === "say") {
    lines.get(id)?.session.receive(message.text);
  } else {
    lines.get(id)?.session.close();
    lines.delete(id);
  }
}

/** @param {unknown} error */
function failed(error) {
  noteTrouble(games.trouble(error));
  return games.trouble(error);
}

/** @param {string | null} now */
function noteTrouble(now) {
  if (now !== trouble) tell({ kind: "storage", trouble: now });
  trouble = now;
}

/** @param {unknown} error */
async function fail(error) {
  console.error(error);
  if (!(error instanceof NotFetched)) await forgetSnapshot().catch(() => null);
  const tooOld =
    !self.WebAssembly || error instanceof SyntaxError || error instanceof WebAssembly.CompileError;
  tell({ kind: "failed", why: tooOld ? "too-old" : error instanceof NotFetched ? "not-fetched" : "stopped" });
}

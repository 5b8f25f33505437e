/** Requests that outlast a busy server or a lost connection. None of them changes anything. */

import { ask, backend, Failure } from "../api.js";
import { t } from "../words.js";

/**
 * @typedef {object} Asker
 * @property {AbortSignal} signal  ends the asking, with an `AbortError`
 * @property {(trouble: string) => void} waiting  hears why it takes long, and "" once that is over
 */

const PASSING = [0, 429, 503];
const PAUSE = { first: 1000, longest: 8000 };

/**
 * @param {string} route
 * @param {object} body
 * @param {Asker} asker
 */
export function askRecords(route, body, asker) {
  return untilAnswered(() => ask(`/api/records/${route}`, body), asker);
}

/**
 * @param {string} path
 * @param {Asker} asker
 */
export function fetchText(path, asker) {
  return untilAnswered(async () => {
    const { status, text } = await backend.request(path).catch(() => ({ status: 0, text: "" }));
    if (status === 200) return text;
    let why;
    try {
      why = JSON.parse(text).text;
    } catch {
      throw new Failure(t("web.unreachable"), 0);
    }
    throw new Failure(why, status);
  }, asker);
}

/**
 * @template T
 * @param {() => Promise<T>} request
 * @param {Asker} asker
 * @returns {Promise<T>}
 */
async function untilAnswered(request, { signal, waiting }) {
  for (let pause = PAUSE.first; ; pause = Math.min(2 * pause, PAUSE.longest)) {
    signal.throwIfAborted();
    try {
      const answer = await request();
      signal.throwIfAborted();
      waiting("");
      return answer;
    } catch (error) {
      signal.throwIfAborted();
      if (!(error instanceof Failure && PASSING.includes(error.status))) throw error;
      waiting(t("look-back.retrying", { why: error.message }));
    }
    await new Promise((resume) => setTimeout(resume, pause));
  }
}

/**
 * For a `catch`: it shows a refusal, and says nothing of what was given up on purpose.
 * @param {(why: string) => void} show
 */
export function whenRefused(show) {
  return (/** @type {unknown} */ error) => {
    if (error instanceof Failure) show(error.message);
    else if (!(error instanceof DOMException && error.name === "AbortError")) throw error;
  };
}

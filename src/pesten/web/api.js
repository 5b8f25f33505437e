/** The server's HTTP routes. */

import { lang, t } from "./words.js";

const PATIENCE = 15_000;

/** Its message is fit to show. `status` is 0 if the server could not be reached. */
export class Failure extends Error {
  /**
   * @param {string} text
   * @param {number} status
   */
  constructor(text, status) {
    super(text);
    this.status = status;
    /** False where the same request may well work a little later. */
    this.lasting = status === 400 || status === 413;
  }
}

/**
 * A GET, or with a body a POST.
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<any>}
 */
export async function ask(path, body) {
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), PATIENCE);
  const options = { headers: { "Accept-Language": lang() }, signal: patience.signal };
  let response;
  let answer;
  try {
    response = await fetch(path, body ? { ...options, method: "POST", body: JSON.stringify(body) } : options);
    answer = await response.json();
  } catch {
    throw new Failure(t("web.unreachable"), 0);
  } finally {
    clearTimeout(timer);
  }
  if (!response.ok) throw new Failure(answer.text ?? t("web.unreachable"), response.status);
  return answer;
}

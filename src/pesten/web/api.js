/** The server's HTTP routes. */

import { lang, t } from "./words.js";

/** Its message is fit to show. `status` is 0 if the server could not be reached. */
export class Failure extends Error {
  /**
   * @param {string} text
   * @param {number} status
   */
  constructor(text, status) {
    super(text);
    this.status = status;
  }
}

/**
 * A GET, or with a body a POST.
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<any>}
 */
export async function ask(path, body) {
  const headers = { "Accept-Language": lang(), "Content-Type": "application/json" };
  let response;
  let answer;
  try {
    response = await fetch(
      path,
      body ? { method: "POST", headers, body: JSON.stringify(body) } : { headers },
    );
    answer = await response.json();
  } catch {
    throw new Failure(t("web.unreachable"), 0);
  }
  if (!response.ok) throw new Failure(answer.text, response.status);
  return answer;
}

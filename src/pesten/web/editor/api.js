/** The editor's requests. */

import { lang, t } from "../words.js";

/** `lasting` is false where the same request may well work a little later. */
export class Trouble extends Error {
  /**
   * @param {string} message
   * @param {boolean} lasting
   */
  constructor(message, lasting) {
    super(message);
    this.lasting = lasting;
  }
}

const PATIENCE = 15_000;

/**
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<any>}
 */
export async function ask(path, body) {
  const options = { headers: { "Accept-Language": lang() }, signal: AbortSignal.timeout(PATIENCE) };
  let response;
  let answer;
  try {
    response = await fetch(path, body ? { ...options, method: "POST", body: JSON.stringify(body) } : options);
    answer = await response.json();
  } catch {
    throw new Trouble(t("editor.offline"), false);
  }
  if (response.ok) return answer;
  throw new Trouble(answer.text ?? t("editor.offline"), response.status === 400 || response.status === 413);
}

/**
 * @param {import("../protocol.d.ts").ToOpen} source
 * @returns {Promise<import("../protocol.d.ts").Opened>}
 */
export function openRules(source) {
  return ask("/api/rules/open", source);
}

/**
 * Its bytes go as they are, since the server knows which encodings editors write.
 * @param {File} file
 * @param {number} largest
 */
export async function sourceOf(file, largest) {
  const bytes = new Uint8Array(await file.slice(0, largest + 1).arrayBuffer());
  return { file: btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")) };
}

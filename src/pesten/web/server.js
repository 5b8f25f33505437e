/** The `Backend` of a page that came from a server: routes over HTTP, and a socket for each seat. */

import { recall, remember } from "./device.js";
import { Connection } from "./table/connection.js";
import { secretFor } from "./table/secrets.js";
import { lang } from "./words.js";

/** @import { Backend } from "./api.js" */

export { offlineOffer as homePanel } from "./home/offline-offer.js";

const PATIENCE = 15_000;

/** @type {Backend["request"]} */
export async function request(path, body) {
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), PATIENCE);
  const headers = { "Accept-Language": lang() };
  try {
    const response = await fetch(path, {
      method: body ? "POST" : "GET",
      body,
      headers,
      signal: patience.signal,
    });
    return { status: response.status, text: await response.text() };
  } finally {
    clearTimeout(timer);
  }
}

/** @type {Backend["connect"]} */
export function connect(code, greeting, listener) {
  return new Connection(code, greeting, listener);
}

/** @type {Backend["downloadLink"]} */
export function downloadLink(href, download) {
  return { href, download };
}

/** @type {Backend["secrets"]} */
export async function secrets(code) {
  return [secretFor(code), ...otherSecrets(code)];
}

/** @type {Backend["keepSecret"]} */
export async function keepSecret(code, secret, kept) {
  const others = otherSecrets(code).filter((other) => other !== secret);
  remember(`seats.${code}`, kept ? [...others, secret] : others);
}

/**
 * @param {string} code
 * @returns {string[]}
 */
function otherSecrets(code) {
  return recall(`seats.${code}`, []);
}

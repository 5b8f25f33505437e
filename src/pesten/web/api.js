/** The page's way to its tables and routes, which are at a server or else in a worker on this device. */

import { OFFLINE } from "./addresses.js";
import * as server from "./server.js";
import { t } from "./words.js";

/** @import { Done, Refused, Update } from "./protocol.js" */
/** @import { Command, Loss } from "./table/connection.js" */

/**
 * @typedef {{ update(update: Update): void, lost(loss: Loss): void, gone(why: string, deleted?: boolean): void }} Listener
 * @typedef {{ secret: string | null, clock?: boolean }} Greeting
 *
 * @typedef {object} Line  to a table
 * @property {(command: Command) => Promise<Done | Refused>} send
 * @property {(seq: number) => void} shown
 * @property {() => void} close
 *
 * @typedef {object} Backend
 * @property {(path: string, body?: string) => Promise<{ status: number, text: string }>} request
 * @property {(code: string, greeting: Greeting, listener: Listener) => Line} connect
 * @property {(path: string, name: string) => object} downloadLink  the props of a link that saves the answer
 * @property {() => HTMLElement | null} homePanel  what the home page says about playing with no signal
 * @property {(code: string) => Promise<string[]>} secrets  of this device's seats, so at least one
 * @property {(code: string, secret: string, kept: boolean) => Promise<void>} keepSecret  of one more seat
 */

/** @type {Backend} Set by `useBackend` before anything is drawn. */
export let backend = server;

export async function useBackend() {
  if (OFFLINE) backend = await (await import("./offline/backend.js")).start();
}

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
  let response;
  let answer;
  try {
    response = await backend.request(path, body && JSON.stringify(body));
    answer = JSON.parse(response.text);
  } catch {
    throw new Failure(t("web.unreachable"), 0);
  }
  if (response.status !== 200) throw new Failure(answer.text ?? t("web.unreachable"), response.status);
  return answer;
}

/** After a sleep, Safari on iOS 26 can leave every new socket hanging until the page is loaded again. */

import { ask } from "../api.js";
import { recall, remember } from "../device.js";

const HANGS = 2;
const BETWEEN_RELOADS = 60_000; // behind a proxy that swallows sockets, reloading is no cure

let hangs = 0;

/**
 * To be told of each socket that is given up on. It reloads if they hang while the server does answer.
 * @param {WebSocket} socket
 * @param {string} code
 */
export async function reloadIfHung(socket, code) {
  hangs = socket.readyState === WebSocket.CONNECTING ? hangs + 1 : 0;
  if (hangs < HANGS || document.hidden) return;
  const began = Date.now();
  const answered = await ask(`/api/tables/${code}`).catch(() => null);
  // A slow answer is a server or a line that has only just come back, and the next socket will do.
  const prompt = Date.now() - began < 3000;
  if (!answered || !prompt || !hangs || Math.abs(began - recall("reloaded", 0)) < BETWEEN_RELOADS) return;
  remember("reloaded", began);
  location.reload();
}

export function socketOpened() {
  hangs = 0;
}

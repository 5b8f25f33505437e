/** Asking the server to open rules. */

import { ask } from "../api.js";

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

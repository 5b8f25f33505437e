/** Opens the record that is packed in the address's fragment, as lab/tournaments/record_link.py writes it. */

import { lookBackOnFile } from "./on-request.js";
import { toast } from "./toast.js";
import { lang, loadWords, t } from "./words.js";

const LONGEST_FRAGMENT = 32_000;
const MOST_BYTES = 1_500_000; // the viewer takes no more
const DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
const CODES = DIGITS.length ** 2;

/** @param {string} fragment */
export async function openRecordLink(fragment) {
  const tooLong = fragment.length > LONGEST_FRAGMENT;
  const [, sum, packed] = (!tooLong && /^#record=([\da-f]{8})([\w-]+)$/.exec(fragment)) || [];
  const bytes = packed && unpack(packed);
  if (bytes && adler32(bytes) === Number.parseInt(sum, 16)) {
    return lookBackOnFile(new File([bytes], "pesten.txt"));
  }
  await loadWords("lab");
  toast(t(`lab.link.${tooLong ? "too-long" : "damaged"}`, { most: LONGEST_FRAGMENT.toLocaleString(lang()) }));
}

/**
 * LZW, with two digits for each code. Null if it is damaged.
 * @param {string} packed
 */
function unpack(packed) {
  const known = Array.from({ length: 256 }, (_, byte) => String.fromCharCode(byte));
  let text = "";
  let last = "";
  for (let at = 0; at < packed.length; at += 2) {
    const code = DIGITS.indexOf(packed[at]) * DIGITS.length + DIGITS.indexOf(packed[at + 1]);
    /** @type {string | undefined} */
    const run = last && code === known.length ? last + last[0] : known[code];
    if (!run || text.length > MOST_BYTES) return null;
    if (last && known.length < CODES) known.push(last + run[0]);
    text += run;
    last = run;
  }
  return Uint8Array.from(text, (char) => char.charCodeAt(0));
}

/** @param {Uint8Array} bytes */
function adler32(bytes) {
  let low = 1;
  let high = 0;
  for (const byte of bytes) {
    low = (low + byte) % 65521;
    high = (high + low) % 65521;
  }
  return high * 65536 + low;
}

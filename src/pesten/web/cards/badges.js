/** Pictures for the marks of language/badges.py, such as "+5⊘". */

import { svg } from "../dom.js";

/** @type {Record<string, string>} */
const PICTURES = {
  "⊘": "skip",
  "↻": "again",
  "⇄": "reverse",
  "↦": "turn",
  "?": "demand",
  "⇢": "give",
  "⇅": "swap",
  "⇉": "pass",
  "◉": "reveal",
  "!": "say",
  "⊣": "answer",
  "*": "wild",
  "✗": "never",
};

/**
 * A picture for each sign of the mark.
 * @param {string} badge
 */
export function effects(badge) {
  return (badge.match(/\++\d*|./gu) ?? []).map((sign) =>
    svg(
      "svg",
      { viewBox: "0 0 20 20", class: "effect icon", "aria-hidden": "true" },
      svg("use", { href: `#effect-${PICTURES[sign] ?? "blank"}` }),
      !PICTURES[sign] &&
        svg(
          "text",
          { x: 10, y: 14.6, textLength: sign.length > 1 ? 16 : 8, lengthAdjust: "spacingAndGlyphs" },
          sign,
        ),
    ),
  );
}

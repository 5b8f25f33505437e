/** Cards in notation, such as "10H" or "JOKER", and what people call them. */

import { preferences } from "../device.js";
import { lang, sentence, t } from "../words.js";

/** In the order of a hand, with red and black apart. */
export const SUITS = ["H", "S", "D", "C"];
export const RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"];

/** @type {Record<string, string>} */
export const DUTCH_LETTERS = { J: "B", Q: "V", K: "H" };

/**
 * A joker has no suit, and neither has a bare rank.
 * @param {string} card
 */
export function split(card) {
  const suit = card.slice(-1);
  return SUITS.includes(suit) ? { rank: card.slice(0, -1), suit } : { rank: card, suit: "" };
}

/** @param {number} rank */
export function rankNotation(rank) {
  return RANKS[rank - 2] ?? "JOKER";
}

/** @param {string} rank */
export function letter(rank) {
  return ((preferences.letters || lang()) === "nl" && DUTCH_LETTERS[rank]) || rank;
}

/** @param {string} suit */
export function suitName(suit) {
  return sentence(t(`cards.suit.${suit}`));
}

/** @param {string} rank */
export function rankName(rank) {
  return Number(rank) ? rank : t(`cards.rank.${rank}`);
}

/** @param {string} card */
export function cardName(card) {
  const { rank, suit } = split(card);
  if (!suit) return sentence(rankName(rank));
  return sentence(
    t("cards.card", { Suit: suitName(suit), suit: t(`cards.suit.${suit}`), rank: rankName(rank) }),
  );
}

/** @param {string[]} cards */
export function sorted(cards) {
  /** @param {string} card */
  const place = (card) => {
    const { rank, suit } = split(card);
    return suit ? SUITS.indexOf(suit) * RANKS.length + RANKS.indexOf(rank) : 99;
  };
  return [...cards].sort((one, other) => place(one) - place(other));
}

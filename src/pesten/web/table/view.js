/** All that this device knows of a table, gathered from its updates. */

/** @import { Asked, LessonStep, Proposed, RoundInfo, TableInfo, Update, Waiting, You } from "../protocol.js" */

/**
 * @typedef {object} View
 * @property {TableInfo} table
 * @property {You} you
 * @property {string} rules  the text of the rules in force
 * @property {(Proposed & { text: string }) | null} proposed
 * @property {Required<Waiting>} waiting  whose times count from `heardAt`
 * @property {number} heardAt  by `performance.now`
 * @property {RoundInfo | null} round
 * @property {string[]} cards
 * @property {string[]} moves
 * @property {string[]} interruptions  allowed out of turn
 * @property {string[]} cheats
 * @property {string[]} picked  set aside to be given away
 * @property {string[]} fresh  received with or since this player's last move
 * @property {string[]} happened  to this player in that time, as sentences
 * @property {Asked | null} asked
 * @property {string} prompt
 * @property {number | null} draws  how many cards a draw takes
 * @property {Record<string, number>} prices
 * @property {Record<string, string>} priceReasons
 * @property {string[]} needsNoSuit
 * @property {boolean} knockAhead  a knock now is for the next card
 * @property {LessonStep | null} lesson
 * @property {string[]} story  of the whole round
 * @property {number} earlier  how many events that leaves out at the beginning
 * @property {string[]} news  the lines about the last thing that happened
 */

/**
 * @param {View | undefined} view
 * @param {Update} update
 * @returns {View}
 */
export function advance(view, update) {
  const known = /** @type {View} */ (view); // the first update leaves nothing out
  const { story = [], restart, proposed } = update;
  const rules = update.exact_rules ?? update.rules;
  const you = update.you ?? known.you;
  return {
    table: update.table ?? known.table,
    you,
    rules: proposed?.in_force ?? rules ?? known.rules,
    proposed: !rules ? known.proposed : proposed ? { ...proposed, text: rules } : null,
    waiting: { awaited: [], missing: null, seconds: null, requests: [], ...update.waiting },
    heardAt: performance.now(),
    round: update.round ?? null,
    cards: update.hand?.cards ?? [],
    moves: update.hand?.legal_moves ?? [],
    interruptions: update.hand?.interruptions ?? [],
    cheats: update.hand?.cheats ?? [],
    picked: update.hand?.picked ?? [],
    fresh: update.hand?.new ?? [],
    happened: update.hand?.happened ?? [],
    asked: update.asked ?? null,
    prompt: update.hand?.prompt ?? "",
    draws: update.hand?.draws ?? null,
    prices: update.hand?.prices ?? {},
    priceReasons: update.hand?.price_reasons ?? {},
    needsNoSuit: update.hand?.needs_no_suit ?? [],
    knockAhead: update.hand?.knock_ahead ?? false,
    lesson: update.hand?.lesson ?? null,
    story: restart ? story : [...known.story, ...story],
    earlier: restart ? (update.earlier ?? 0) : known.earlier,
    news: restart ? story.slice(-2) : story.length ? story : known.news,
  };
}

/**
 * What remains now of a time in `waiting`.
 * @param {View} view
 * @param {number | null} seconds
 */
export function secondsLeft({ heardAt }, seconds) {
  return seconds === null ? null : Math.max(0, seconds - (performance.now() - heardAt) / 1000);
}

/**
 * @param {View} view
 * @param {number | null | undefined} id
 */
export function memberWith({ table }, id) {
  return table.members.find((member) => member.id === id);
}

/** @param {View} view */
export function me(view) {
  return memberWith(view, view.you.member);
}

/** @param {View} view */
export function isHost(view) {
  return view.table.host !== null && view.table.host === view.you.member;
}

/** @param {View} view */
export function myTurn(view) {
  return view.table.stage === "playing" && view.round?.turn === view.you.seat;
}

/**
 * @param {View} view
 * @param {number} seat
 */
export function memberAt(view, seat) {
  return memberWith(view, view.table.seated?.[seat]);
}

/**
 * From 1, or 0 without teams.
 * @param {View} view
 * @param {number | undefined} member
 */
export function teamOf({ table }, member) {
  return (table.teams ?? []).findIndex((team) => team.includes(member ?? 0)) + 1;
}

/**
 * The seats that won the round which has just ended.
 * @param {View} view
 */
export function winningSeats({ table: { result } }) {
  return result ? [...result.places.slice(0, 1), ...(result.partners ?? [])] : [];
}

/** All that this device knows of a table, gathered from its updates. */

/** @import { Asked, LessonStep, MemberInfo, RoundInfo, TableInfo, Update, You } from "../protocol.js" */

/**
 * @typedef {object} View
 * @property {TableInfo} table
 * @property {You} you
 * @property {string} rules  the text of the rule file
 * @property {RoundInfo | null} round
 * @property {string[]} cards
 * @property {string[]} moves
 * @property {string[]} picked  set aside to be given away
 * @property {string[]} fresh  received with or since this player's last move
 * @property {string[]} happened  to this player in that time, as sentences
 * @property {Asked | null} asked
 * @property {string} prompt
 * @property {number | null} draws  how many cards a draw takes
 * @property {Record<string, number>} prices
 * @property {Record<string, string>} priceReasons
 * @property {string[]} needsNoSuit
 * @property {LessonStep | null} lesson
 * @property {string[]} story  of the whole round
 * @property {string[]} news  the lines about the last thing that happened
 * @property {number | null} turnBegan  by this device's clock, if it was there to see it
 */

/**
 * @param {View | undefined} view
 * @param {Update} update
 * @returns {View}
 */
export function advance(view, update) {
  const known = /** @type {View} */ (view); // the first update leaves nothing out
  const { story = [], restart } = update;
  const you = update.you ?? known.you;
  return {
    table: update.table ?? known.table,
    you,
    rules: update.rules ?? known.rules,
    round: update.round ?? null,
    cards: update.hand?.cards ?? [],
    moves: update.hand?.legal_moves ?? [],
    picked: update.hand?.picked ?? [],
    fresh: update.hand?.new ?? [],
    happened: update.hand?.happened ?? [],
    asked: update.asked ?? null,
    prompt: update.hand?.prompt ?? "",
    draws: update.hand?.draws ?? null,
    prices: update.hand?.prices ?? {},
    priceReasons: update.hand?.price_reasons ?? {},
    needsNoSuit: update.hand?.needs_no_suit ?? [],
    lesson: update.hand?.lesson ?? null,
    story: restart ? story : [...known.story, ...story],
    turnBegan: turnBegan(view, update),
    news: restart ? story.slice(-2) : story.length ? story : known.news,
  };
}

/**
 * @param {View | undefined} view
 * @param {Update} update
 */
function turnBegan(view, { round, restart, rules }) {
  if (!view || (restart && rules)) return null; // the first update over a socket
  return round?.step === view.round?.step ? view.turnBegan : Date.now();
}

/** @param {View} view */
export function me(view) {
  return view.table.members.find((member) => member.id === view.you.member);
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
export function memberAt({ table }, seat) {
  return table.members.find((member) => member.name === table.seats[seat]);
}

/**
 * The people whom the table is waiting for.
 * @param {View} view
 * @returns {MemberInfo[]}
 */
export function awaited({ table, round }) {
  return table.members.filter((member) => {
    if (member.bot || member.stand_in || table.stage === "finished") return false;
    if (table.stage === "lobby") return !member.agreed;
    if (table.stage === "playing") return member.name === table.seats[round?.turn ?? -1];
    return table.seats.includes(member.name) && !(member.agreed && member.ready);
  });
}

/** Where the seats, the plate and the cards of a hand go, for any size of screen. All in pixels. */

const SEAT = { width: 5.4, height: 4.7 }; // in em
const SMALLEST_TEXT = 13;
const PLATE = 1.32; // width to height
const ROOMY_PLATE = 180; // below this height the labels crowd the piles
const LOPSIDED = 70; // what an empty place costs a plan

const SMALL_CARD = 64;
const SMALLEST_CARD = 54; // only where that saves the hand from scrolling
const CARD = 92 / 64; // height to width
const STRIP = 26 / 64; // of a card's width, with its rank, suit and badge
const ART_SHOWS = 0.7; // of its width, from which the picture is worth showing
const ROW = 82 / 64;
const LOWEST_ROW = 76 / 64; // may slide under the bar

/**
 * Seats go clockwise in a horseshoe: up the left side, along the top and down the right.
 * @param {number} width
 * @param {number} height
 * @param {number} count
 */
export function arrangeSeats(width, height, count) {
  const largest = Math.max(SMALLEST_TEXT, Math.min(28, Math.floor(Math.min(width / 24, height / 17))));
  const plans = [];
  for (let text = largest; text >= SMALLEST_TEXT; text--) {
    for (let side = 0; side <= count / 2; side++) plans.push(plan(width, height, count, text, side));
    if (count % 2 === 0) continue;
    // Where a row along the top would leave the piles no height, an odd number sits at the sides too.
    const lopsided = plan(width, height, count + 1, text, (count + 1) / 2);
    plans.push({ ...lopsided, seats: lopsided.seats.slice(0, -1), worth: lopsided.worth - LOPSIDED });
  }
  return plans.reduce((best, other) => (other.worth > best.worth ? other : best));
}

/**
 * @param {number} width
 * @param {number} height
 * @param {number} count
 * @param {number} text  the size of a seat's text
 * @param {number} side  how many sit on each side
 */
function plan(width, height, count, text, side) {
  const top = count - 2 * side;
  const [across, down] = [SEAT.width * text, SEAT.height * text];
  const above = top ? down : 0;
  const room = width - (side ? 2 * across : 8);
  const size = Math.min(room / PLATE, height - above - 6, text * 17);
  const slack = height - above - size;
  const plate = { x: width / 2, y: above + slack * 0.6 + size / 2, width: size * PLATE, height: size };

  const reach = Math.min((width - across) / 2, plate.width / 2 + across * 0.85);
  const topGap = Math.min(width / top, across * (side ? 1.7 : 2));
  const clear = (top * topGap) / 2 <= reach - across / 2; // the top row leaves the corners free
  const column = height - (clear ? 0 : above);
  const sideGap = Math.min(column / side, down * 1.6);
  const middle = Math.max(
    height - column + (side * sideGap) / 2,
    Math.min(plate.y, height - (side * sideGap) / 2),
  );
  const rowY =
    down / 2 +
    Math.max(0, Math.min(slack * 0.3, clear || !side ? height : middle - (side * sideGap) / 2 - down));

  // A name may use what room there is between the plate and the edge, unless the top row is beside it.
  const spare = 2 * Math.min(width / 2 - reach, reach - plate.width / 2);
  const sideWidth = top && clear ? across : Math.max(across, spare);
  const sides = Array.from({ length: side }, (_, index) => middle + (index - (side - 1) / 2) * sideGap);
  const row = Array.from({ length: top }, (_, index) => width / 2 + (index - (top - 1) / 2) * topGap);
  const seats = [
    ...sides.map((y) => ({ x: width / 2 - reach, y, width: sideWidth })).reverse(),
    ...row.map((x) => ({ x, y: rowY, width: topGap })),
    ...sides.map((y) => ({ x: width / 2 + reach, y, width: sideWidth })),
  ];
  const crowding = Math.max(0, top * across - width) + Math.max(0, side * down - column);
  const cramped = Math.max(0, ROOMY_PLATE - size);
  const worth = size - 2 * cramped + 9 * text - 6 * Math.abs(side - count / 3.2) - 50 * crowding;
  return { text, plate, seats, worth };
}

/**
 * The largest cards that fit. If the smallest do not, `height` exceeds `most` and the hand scrolls.
 * @param {number} width
 * @param {number} most  the height that the hand may take
 * @param {number} count
 * @param {number} largest  the width of a card when there is room
 */
export function arrangeHand(width, most, count, largest) {
  for (let card = Math.max(SMALL_CARD, Math.floor(largest)); card >= SMALLEST_CARD; card--) {
    const hand = rowsOf(width, count, card, false);
    // A second row takes room from the table, so cards first shrink a good deal to avoid it.
    const shrinks = card > SMALL_CARD && hand.rows > 1 && card > largest * 0.72;
    if (hand.height <= most && !shrinks) return hand;
    const cut = card <= SMALL_CARD && rowsOf(width, count, card, true);
    if (cut && cut.height <= most) return cut;
  }
  return rowsOf(width, count, SMALL_CARD, true);
}

/**
 * For a hand that is only looked at, whose cards have one size and take the rows that they need.
 * @param {number} width
 * @param {number} count
 * @param {number} card  its width
 */
export function arrangeOpenHand(width, count, card) {
  return rowsOf(width, count, card, false, 0.18);
}

/**
 * @param {number} width
 * @param {number} count
 * @param {number} card  its width
 * @param {boolean} cut  whether the last card of a row may run off the edge, and show no more than the others
 * @param {number} rise  of a card's width, that a playable card may need above a single row
 */
function rowsOf(width, count, card, cut, rise = 0.36) {
  const last = cut ? card * STRIP : card;
  const fitting = Math.max(1, Math.floor((width - last) / (card * STRIP)) + 1);
  const rows = Math.max(1, Math.ceil(count / fitting));
  const head = card * (rows > 1 ? 0.18 : rise); // for a playable card to rise into
  const height = head + card * (rows > 1 ? ROW * (rows - 1) + LOWEST_ROW : CARD + 0.08);
  const perRow = Math.ceil(count / rows);
  const step = Math.max(card * STRIP, Math.min(card * 1.06, (width - card) / Math.max(1, perRow - 1)));
  const places = Array.from({ length: count }, (_, index) => {
    const [row, column] = [Math.floor(index / perRow), index % perRow];
    const inRow = Math.min(perRow, count - row * perRow);
    const x = Math.max(0, (width - card - step * (inRow - 1)) / 2) + step * column;
    const shows = Math.min(card, column === inRow - 1 ? width - x : step);
    return { x, y: head + row * card * ROW, width: shows, covered: shows < card * ART_SHOWS };
  });
  return { card, rows, height, places, reach: card * (rows > 1 ? LOWEST_ROW : CARD) };
}

/** Where the seats, the plate and the cards of a hand go, for any size of screen. All in pixels. */

const SEAT = { width: 5.4, height: 4.7 }; // in em
const SMALLEST_TEXT = 13;
const PLATE = 1.32; // width to height
const ROOMY_PLATE = 180; // below this height the labels crowd the piles

const SMALLEST_CARD = 64;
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
  for (let card = Math.max(SMALLEST_CARD, Math.floor(largest)); ; card--) {
    const fitting = Math.max(1, Math.floor((width - card) / (card * STRIP)) + 1);
    const rows = Math.max(1, Math.ceil(count / fitting));
    const head = card * (rows > 1 ? 0.18 : 0.36); // for a playable card to rise into
    const height = head + card * (rows > 1 ? ROW * (rows - 1) + LOWEST_ROW : CARD + 0.08);
    // A second row takes room from the table, so cards first shrink a good deal to avoid it.
    if (card > SMALLEST_CARD && (height > most || (rows > 1 && card > largest * 0.72))) continue;

    const perRow = Math.ceil(count / rows);
    const step = Math.min(card * 1.06, (width - card) / Math.max(1, perRow - 1));
    const places = Array.from({ length: count }, (_, index) => {
      const [row, column] = [Math.floor(index / perRow), index % perRow];
      const inRow = Math.min(perRow, count - row * perRow);
      const shows = column === inRow - 1 ? card : Math.min(card, step);
      const x = (width - card - step * (inRow - 1)) / 2 + step * column;
      return { x, y: head + row * card * ROW, width: shows, covered: shows < card * ART_SHOWS };
    });
    return { card, rows, height, places, reach: card * (rows > 1 ? LOWEST_ROW : CARD) };
  }
}

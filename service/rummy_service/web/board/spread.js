// Lays out a hand of any size in a box.

/** @typedef {{ x: number, y: number }} Place */

const [HEIGHT, LIFT, GAP] = [1.4, 10, 3];
/** The fraction of a card's height that the row below leaves visible. */
const ROW = 0.62;
/** The fraction of a card's width that its rank and suit need. */
const CORNER = 0.44;
const FINGER = 40;

/**
 * @param {number[]} sizes The number of cards in each group.
 * @param {{ width: number, height: number, most: number }} box
 *   `most` is the widest that a card may be.
 * @returns {{ card: number, places: Place[] }}
 */
export function spread(sizes, { width, height, most }) {
  const ways = [1, 2, 3, 4].map((rows) => {
    let card = Math.floor(Math.min(most, (height - LIFT) / (HEIGHT * (1 + ROW * (rows - 1)))));
    const fits = (/** @type {number} */ step) => flow(sizes, card, step, width).length <= rows;
    while (card > 16 && !fits(CORNER * card)) card -= 1;
    let step = card + GAP;
    while (step > CORNER * card && !fits(step)) step = Math.max(step - 1, CORNER * card);
    return { card, step, ease: Math.min(step, FINGER) + 0.75 * card };
  });
  const { card, step } = ways.reduce((best, way) => (way.ease > best.ease ? way : best));
  let [rows, narrower] = [flow(sizes, card, step, width), width];
  for (
    let even;
    narrower > card && (even = flow(sizes, card, step, (narrower -= 8))).length === rows.length;
  )
    rows = even;
  const top = (height + LIFT - card * HEIGHT * (1 + ROW * (rows.length - 1))) / 2;
  const places = rows.flatMap((row, number) =>
    row.map((x) => ({
      x: x + (width - card - row[row.length - 1]) / 2,
      y: top + number * ROW * HEIGHT * card,
    })),
  );
  return { card, places };
}

/**
 * Each card's distance from the start of its row. A group is split only if it is longer than a row.
 * @type {(sizes: number[], card: number, step: number, width: number) => number[][]}
 */
function flow(sizes, card, step, width) {
  /** @type {number[][]} */
  const rows = [];
  let x = Infinity;
  for (const size of sizes) {
    const length = (size - 1) * step + card;
    for (let index = 0; index < size; index++, x += step) {
      if (x + (index === 0 && length <= width ? length : card) > width) {
        rows.push([]);
        x = 0;
      }
      rows[rows.length - 1].push(x);
    }
    x += Math.max(card - step + 2 * GAP, card / 4);
  }
  return rows;
}

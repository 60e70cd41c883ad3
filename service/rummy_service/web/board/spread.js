// Lays out a hand of any size in a box.

/** @typedef {{ x: number, y: number }} Place */

const [HEIGHT, LIFT, GAP] = [1.4, 10, 3];
/** The fraction of a card's height that the row below leaves visible. */
const ROW = 0.62;
/** The fraction of a card's width that its rank and suit need. */
const CORNER = 0.44;
const FINGER = 40;
/** A caption's height, and how much more of a row must show to leave its corners clear of one. */
const [CAPTION, FOR_CAPTION] = [14, 10];

/**
 * @param {number[]} sizes The number of cards in each group.
 * @param {{ width: number, height: number, most: number }} box
 *   `most` is the widest that a card may be.
 * @param {boolean} hasCaptions
 * @returns {{ card: number, places: Place[], strips: (Place & { width: number })[] }}
 *   A group's strip is the foot of what shows of its first row, where its caption goes.
 */
export function spread(sizes, { width, height, most }, hasCaptions) {
  const extra = hasCaptions ? FOR_CAPTION : 0;
  const ways = [1, 2, 3, 4].map((rows) => {
    const room = height - LIFT - extra * (rows - 1);
    let card = Math.floor(Math.min(most, room / (HEIGHT * (1 + ROW * (rows - 1)))));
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
  const pitch = ROW * HEIGHT * card + extra;
  const top = (height + LIFT - card * HEIGHT - pitch * (rows.length - 1)) / 2;
  const places = rows.flatMap((row, number) =>
    row.map((x) => ({
      x: x + (width - card - row[row.length - 1]) / 2,
      y: top + number * pitch,
    })),
  );
  let next = 0;
  const strips = sizes.map((size) => {
    const group = places.slice(next, (next += size));
    const { x, y } = group[0];
    const end = Math.max(...group.map((place) => (place.y === y ? place.x : x)));
    const shown = y === places.at(-1)?.y ? card * HEIGHT : pitch;
    return { x, y: y + shown - CAPTION, width: end + card - x };
  });
  return { card, places, strips };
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

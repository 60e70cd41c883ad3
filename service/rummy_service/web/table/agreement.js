// A sheet's lines come from the server. The table shows them only if they agree with the events
// that this browser has checked.

/** @import { Sheet } from "/client/types.js" */
/** @import { Api, Check } from "../types.js" */

/** @param {number[]} figures */
const sum = (figures) => figures.reduce((total, each) => total + each, 0);

/**
 * Whether the rows have each seat once, with its checked figures and lines that add up to them.
 * @type {(rows: Api["SheetRow"][], before: number[], points: number[], scores: number[])
 *   => boolean}
 */
function addUp(rows, before, points, scores) {
  const seated = rows.flatMap(({ seats }) => seats).sort((a, b) => a - b);
  const isRight = (/** @type {Api["SheetRow"]} */ row) =>
    sum(row.lines.map((line) => line.points)) === row.points &&
    row.lines.every((line) => !line.values.length || sum(line.values) === Math.abs(line.points)) &&
    row.seats.every(
      (seat) =>
        row.before === before[seat] && row.points === points[seat] && row.score === scores[seat],
    );
  return String(seated) === String([...scores.keys()]) && rows.every(isRight);
}

/**
 * Whether a row shows only cards that its side held or played. Its lines may also have those that
 * it collected from other hands.
 * @type {(row: Api["SheetRow"], checked: Sheet) => boolean}
 */
function showsKnownCards(row, { cardsLeft, feetLeft, tabled, bonuses }) {
  const held = row.seats.flatMap((seat) => [...cardsLeft[seat], ...(feetLeft[seat] ?? [])]);
  const scored = [
    ...held,
    ...cardsLeft.flat(),
    ...tabled.flatMap(({ seat, cards }) => (row.seats.includes(seat) ? cards : [])),
    ...bonuses.map(({ card }) => card),
  ];
  /** @type {(lists: { cards: string[] }[], known: unknown[]) => boolean} */
  const areAmong = (lists, known) =>
    lists.every(({ cards }) => cards.every((card) => known.includes(card)));
  return areAmong([...row.melds, ...row.unscored], held) && areAmong(row.lines, scored);
}

/** @type {(sheet: Api["ScoreSheet"], hand: number, check: Check) => boolean} */
export function agrees({ rows, final }, hand, { hands, ended }) {
  const checked = hands[hand - 1].sheet;
  if (!checked) return false;
  const { points, scores } = checked;
  const before = hands[hand - 2]?.sheet?.scores ?? scores.map(() => 0);
  if (!addUp(rows, before, points, scores)) return false;
  if (!rows.every((row) => showsKnownCards(row, checked))) return false;
  // A result is shown only once the check has reached the end of the game.
  if (!final || !ended) return true;
  const bonuses = ended.scores.map((score, seat) => score - scores[seat]);
  return (
    String(final.winners) === String(ended.winners) &&
    addUp(final.rows, scores, bonuses, ended.scores)
  );
}

// The little that the checks must know of each ruleset.

/** @import { Json } from "../types.js" */
/** @typedef {{ each: number, deck: number, cuts?: boolean, eliminates?: boolean, foot?: number, draws?: number, builds?: boolean, partners?: boolean }} Dealing */

/** @param {number} seats */
const bySeats = (seats) => (seats === 2 ? 10 : seats <= 4 ? 7 : 6);

/**
 * By ruleset and revision. Another size of deck, or a seat left out, gives other cards,
 * so an operator who was free to name them could pick a deal.
 * @type {Record<string, (table: { seats: number, hand: number, jokers: number }) => Dealing>}
 */
const DEALING = {
  "straight 1": () => ({ each: 7, deck: 52 }),
  "basic 1": ({ seats, jokers }) => ({ each: bySeats(seats), deck: 52 + jokers }),
  "knock 1": ({ seats }) => ({ each: bySeats(seats), deck: 52 }),
  "five_hundred 1": ({ seats, jokers }) => ({ each: seats === 2 ? 13 : 7, deck: (seats >= 5 ? 104 : 52) + jokers }),
  "contract 1": ({ seats, hand }) => ({ each: hand <= 3 ? 10 : 12, deck: 104 + seats - 1 }),
  "gin 1": () => ({ each: 10, deck: 52 }),
  "indian 1": () => ({ each: 13, deck: 106, cuts: true, eliminates: true }),
  "kalooki 1": () => ({ each: 13, deck: 106, eliminates: true }),
  "canasta 1": ({ seats }) => ({ each: seats === 2 ? 15 : 11, deck: 108, draws: seats === 2 ? 2 : 1, builds: true, partners: seats === 4 }),
  "hand_and_foot 1": () => ({ each: 11, deck: 270, foot: 11, draws: 2, builds: true, partners: true }),
};

/** @param {string} card */
export const isRedThree = (card) => card === "3D" || card === "3H";

/** Where books are built, another card is turned onto such an upcard. @param {string} card */
export const isCovered = (card) => card === "JK" || card[0] === "2" || isRedThree(card);

/** @type {(setup: Json, hand: number) => Dealing | undefined} */
export const dealingOf = ({ ruleset, revision, seats, options }, hand) =>
  DEALING[`${ruleset} ${revision}`]?.({ seats, hand, jokers: options.jokers ?? 0 });

/**
 * The seats that these totals have put out of the game. Undefined if the rules are not known.
 * @type {(setup: Json, scores: number[]) => number[] | undefined}
 */
export function eliminatedAt(setup, scores) {
  const dealing = dealingOf(setup, 1);
  const target = (dealing?.eliminates && setup.options.target) || Infinity;
  return dealing && scores.flatMap((score, seat) => (score >= target ? [seat] : []));
}

/**
 * What the end of a game adds to each total.
 * @type {(options: Json, handsWon: number[], winners: number[]) => number[]}
 */
export function bonuses({ box_bonus: box = 0, game_bonus: game = 0 }, handsWon, winners) {
  const isShutout = handsWon.every((won, seat) => !won || winners.includes(seat));
  return handsWon.map((won, seat) => box * won + (String(winners) === String(seat) ? game * (isShutout ? 2 : 1) : 0));
}

/** @param {string} [cut] */
export const wildsBy = (cut) => (cut ? [...[..."CDHS"].map((suit) => (cut === "JK" ? "A" : cut[0]) + suit), "JK"] : []);

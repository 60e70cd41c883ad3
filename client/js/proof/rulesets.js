// The little that the checks must know of each ruleset.

/** @import { Json } from "../types.js" */
/**
 * @typedef {object} Rules
 * @property {number} each Cards dealt to a seat.
 * @property {number} deck
 * @property {string} [ranks] Those of the pack, if it lacks some.
 * @property {number} [foot]
 * @property {number} [draws] Cards in a draw from the stock, if not one.
 * @property {boolean} [cuts]
 * @property {boolean} [builds] Whether sides build books, as in Canasta.
 * @property {boolean} [partners]
 * @property {boolean} [offersUpcard]
 * @property {boolean} [arranges]
 *   Whether seats play from a card on offer, as in Conquian. The deal then turns up no card.
 * @property {boolean} [showsBestMelds] Whether a knock shows the best melds, whichever it names.
 * @property {boolean} [knocksAfterARound] Whether nobody may knock in their first turn.
 * @property {string[]} [events] The kinds of move that only some rulesets have.
 * @property {number} [reshuffles]
 * @property {number} [neverDrawn] The stock counts as empty with so many cards left.
 * @property {"until_a_pass" | "while_possible"} [playsOn] How play goes on with an empty stock.
 * @property {boolean} [lowestWins]
 * @property {boolean} [eliminates]
 *   Whether reaching the target puts a seat out, and the others play on.
 * @property {boolean} [endsBelowZero] Whether a score of minus the target also ends the game.
 * @property {number} [mostHands]
 */
/**
 * @typedef {object} Ruleset
 * @property {number[]} seats
 * @property {Json} defaults
 * @property {(table: { seats: number, hand: number, options: Json }) => Rules} rules
 */

/** @param {number} seats */
const bySeats = (seats) => (seats === 2 ? 10 : seats <= 4 ? 7 : 6);

/** @param {Json} options */
const asking = (options) => (options.ask_partner ? ["partner_asked"] : []);

/** @type {Record<string, Ruleset>} */
const FIRST_REVISIONS = {
  "straight 1": {
    seats: [4],
    defaults: { target: 500, hands: null, take_for_lay_off: true },
    rules: () => ({ each: 7, deck: 52, playsOn: "while_possible", endsBelowZero: true }),
  },
  "basic 1": {
    seats: [2, 3, 4, 5, 6],
    defaults: {
      target: null,
      hands: 5,
      jokers: 0,
      ace_high: false,
      round_the_corner: false,
      wild_deuces: false,
      rummy_bonus: false,
    },
    rules: ({ seats, options }) => ({
      each: bySeats(seats),
      deck: 52 + (options.jokers ?? 0),
      reshuffles: 2,
      lowestWins: true,
    }),
  },
  "knock 1": {
    seats: [2, 3, 4, 5],
    defaults: { target: null, hands: 5 },
    rules: ({ seats, options }) => ({
      each: bySeats(seats),
      deck: 52,
      events: ["knocked"],
      showsBestMelds: true,
      knocksAfterARound: options.first_round,
    }),
  },
  "five_hundred 1": {
    seats: [2, 3, 4, 5, 6, 7, 8],
    defaults: { target: 500, hands: null, jokers: 0, round_the_corner: false },
    rules: ({ seats, options }) => ({
      each: seats === 2 ? 13 : 7,
      deck: (seats >= 5 ? 104 : 52) + (options.jokers ?? 0),
      playsOn: "until_a_pass",
    }),
  },
  "contract 1": {
    seats: [3, 4, 5],
    defaults: { target: null, hands: 7, buys: 3, buy_seconds: 5 },
    rules: ({ seats, hand }) => ({
      each: hand <= 3 ? 10 : 12,
      deck: 104 + seats - 1,
      events: ["discard_declined"],
      reshuffles: 2,
      lowestWins: true,
      mostHands: 7,
    }),
  },
  "gin 1": {
    seats: [2],
    defaults: {
      target: 100,
      hands: null,
      knock_limit: 10,
      oklahoma: false,
      gin_bonus: 25,
      undercut_bonus: 25,
      box_bonus: 0,
      game_bonus: 0,
    },
    rules: ({ options }) => ({
      each: 10,
      deck: 52,
      offersUpcard: true,
      events: Number.isInteger(options.big_gin_bonus) ? ["knocked", "big_gin_shown"] : ["knocked"],
      neverDrawn: 2,
    }),
  },
  "indian 1": {
    seats: [2, 3, 4, 5, 6],
    defaults: { target: 101, hands: null, first_drop: 20, middle_drop: 40 },
    rules: () => ({
      each: 13,
      deck: 106,
      cuts: true,
      events: ["declared", "dropped"],
      reshuffles: 2,
      lowestWins: true,
      eliminates: true,
    }),
  },
  "kalooki 1": {
    seats: [2, 3, 4, 5],
    defaults: { target: 151, hands: null, first_meld: 40 },
    rules: () => ({ each: 13, deck: 106, reshuffles: 2, lowestWins: true, eliminates: true }),
  },
  "canasta 1": {
    seats: [2, 4],
    defaults: { target: 5000, hands: null },
    rules: ({ seats, options }) => ({
      each: seats === 2 ? 15 : seats === 3 ? 13 : 11,
      deck: 108,
      draws: seats === 2 ? 2 : 1,
      builds: true,
      partners: seats === 4,
      events: asking(options),
      playsOn: "until_a_pass",
    }),
  },
  "hand_and_foot 1": {
    seats: [4],
    defaults: { target: null, hands: 4, clean_books: 2, dirty_books: 2 },
    rules: ({ seats, options }) => ({
      each: 11,
      deck: 54 * (seats + 1),
      foot: 11,
      draws: 2,
      builds: true,
      partners: seats === 4 || seats === 6,
      events: asking(options),
      neverDrawn: 1,
    }),
  },
  "conquian 1": {
    seats: [2],
    defaults: { target: 3, hands: null },
    rules: () => ({
      each: 10,
      deck: 40,
      ranks: "A234567JQK",
      arranges: true,
      playsOn: "until_a_pass",
    }),
  },
};

/**
 * What the second revision of a ruleset adds to the first. A game that uses none of it gets the
 * first.
 * @type {Record<string, { seats?: number[], defaults: Json }>}
 */
const EXTENSIONS = {
  knock: { defaults: { first_round: false } },
  gin: { defaults: { big_gin_bonus: null } },
  indian: { defaults: { rejoins: 0 } },
  kalooki: { defaults: { rejoins: 0 } },
  canasta: { seats: [2, 3, 4], defaults: { canastas: null, ask_partner: false } },
  hand_and_foot: { seats: [2, 3, 4, 5, 6], defaults: { three_wilds: false, ask_partner: false } },
};

/**
 * Keyed by ruleset and revision. The client needs its own copy: an operator who could choose the
 * deck's size, a default or the end of a hand could pick a deal or a winner.
 * @type {Record<string, Ruleset>}
 */
export const RULESETS = {
  ...FIRST_REVISIONS,
  ...Object.fromEntries(
    Object.entries(EXTENSIONS).map(([name, more]) => {
      const first = FIRST_REVISIONS[`${name} 1`];
      const defaults = { ...first.defaults, ...more.defaults };
      return [`${name} 2`, { ...first, ...more, defaults }];
    }),
  ),
};

/**
 * The latest revision that this client knows.
 * @type {(ruleset: string) => Ruleset | undefined}
 */
export const newestOf = (ruleset) => RULESETS[`${ruleset} 2`] ?? RULESETS[`${ruleset} 1`];

/** @type {(setup: Json) => Ruleset | undefined} */
export const rulesetOf = ({ ruleset, revision }) => RULESETS[`${ruleset} ${revision}`];

/**
 * Fills in the defaults, because a game may be older than one of its ruleset's options.
 * @type {(setup: Json) => Json}
 */
export const optionsOf = (setup) => ({ ...rulesetOf(setup)?.defaults, ...setup.options });

/** @param {string} card */
export const isRedThree = (card) => card === "3D" || card === "3H";

/**
 * In games with books, such an upcard is covered by turning another card onto it.
 * @param {string} card
 */
export const isCovered = (card) => card === "JK" || card[0] === "2" || isRedThree(card);

/**
 * Returns the rules for one hand. Returns undefined if this client does not know the ruleset, the
 * number of seats or an option.
 * @type {(setup: Json, hand: number) => Rules | undefined}
 */
export function dealingOf(setup, hand) {
  const [ruleset, { seats, options }] = [rulesetOf(setup), setup];
  const isKnown =
    ruleset?.seats.includes(seats) &&
    Object.keys(options).every((name) => Object.hasOwn(ruleset.defaults, name));
  const asPlayed = hand + (setup.played_as?.hand ?? 1) - 1;
  return isKnown ? ruleset?.rules({ seats, hand: asPlayed, options }) : undefined;
}

/**
 * What the end of a game adds to each total.
 * @type {(options: Json, handsWon: number[], winners: number[]) => number[]}
 */
export function bonuses({ box_bonus: box = 0, game_bonus: game = 0 }, handsWon, winners) {
  const isShutout = handsWon.every((won, seat) => !won || winners.includes(seat));
  return handsWon.map(
    (won, seat) => box * won + (String(winners) === String(seat) ? game * (isShutout ? 2 : 1) : 0),
  );
}

/** @param {string} [cut] */
export const wildsBy = (cut) =>
  cut ? [...[..."CDHS"].map((suit) => (cut === "JK" ? "A" : cut[0]) + suit), "JK"] : [];

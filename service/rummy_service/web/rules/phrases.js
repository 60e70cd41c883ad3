// The sentences that several games have in common.

/** @import { Terms, Text } from "./types.js" */

const NUMBERS = "no one two three four five six seven eight nine ten".split(" ");

/** Points, as in 5,000. @param {number} points */
export const figure = (points) => points.toLocaleString("en-GB");

/** A number of things, as in "two packs" and "13 cards".
 * @type {(number: number, noun: string) => string} */
export const some = (number, noun) =>
  `${NUMBERS[number] ?? figure(number)} ${noun}${number === 1 ? "" : "s"}`;

/** @param {number} number */
export const times = (number) => ["never", "once", "twice"][number] ?? some(number, "time");

/** @param {string} text */
export const capital = (text) => text[0].toUpperCase() + text.slice(1);

/** @param {string[]} items */
export const listed = (items) => new Intl.ListFormat("en-GB").format(items);

/** @type {[string, string]} */
export const A_SET = ["7C 7D 7S", "A set: one rank"];
/** @type {[string, string]} */
export const A_RUN = ["4H 5H 6H 7H", "A run: one suit, in a row"];

export const SETS_AND_RUNS = [
  "A set is three or four cards of one rank, in different suits.",
  "A run is three or more cards of one suit, in a row.",
];

export const ACES_LOW = "An ace is low, as in AS 2S 3S, and never follows a king.";
export const ACES_EITHER =
  "An ace is low, as in AS 2S 3S, or high, as in QS KS AS, but a run never goes on past it.";
export const ROUND_THE_CORNER = "A run may go on past the ace, as in QS KS AS 2S.";

export const FEW_WILDS =
  "Fewer than half of a new meld's cards may be wild, but you may lay off any number.";

export const TABLING_TURN = [
  "Draw from the stock or the discard pile.",
  "Then put down as many melds as you like, and lay off: add cards to anyone's melds.",
  "End by discarding one card.",
];

export const OUT_WHEN_EMPTY =
  "You go out as soon as your hand is empty, with or without a discard. That ends the hand.";

export const RESHUFFLES = [
  "The discards under the top one are shuffled into a new stock.",
  "The third time that it runs out, the hand ends instead.",
];

/** @type {(deal: { seats: number, cards: number, packs?: number, jokers?: number }) => Text} */
export const deal = ({ seats, cards, packs = 1, jokers = 0 }) => [
  `${capital(some(seats, "player"))} get ${cards} cards each.`,
  `The game uses ${some(packs, "pack")}${jokers ? ` and ${some(jokers, "joker")}` : ""}.`,
];

/** @param {number} packs */
export const noThrowback = (packs = 1) =>
  "If you take the top discard, you may not throw it back in that turn, unless it is your last " +
  (packs > 1 ? "card or you hold its twin." : "card.");

/** @param {number} ace */
export const faceValues = (ace) => [
  `An ace is worth ${ace}.`,
  "Kings, queens and jacks are worth 10, and the other cards their number.",
];

/**
 * How a game ends where nobody is put out of it.
 * @type {(terms: Terms, best: "highest" | "lowest", more?: { hasFloor?: boolean }) => Text}
 */
export function winning({ hasPartners, options: { target, hands } }, best, { hasFloor } = {}) {
  const floor = hasFloor && target ? ` or falls to −${figure(target)}` : "";
  const who = hasPartners ? "a side" : "somebody";
  return [
    target && `The game ends after a hand in which ${who} reaches ${figure(target)}${floor}.`,
    hands && `The game lasts ${some(hands, "hand")}${target ? " at most" : ""}.`,
    `The ${best} total wins.`,
  ];
}

/** How a game ends where a high total puts a player out. @type {(terms: Terms) => Text} */
export function outlasting(terms) {
  const { target, hands } = terms.options;
  if (!target) return winning(terms, "lowest");
  return [
    `A total of ${figure(target)} or more puts you out of the game.`,
    "The last player left wins.",
    hands && `The game lasts ${some(hands, "hand")} at most.`,
    hands && "If several players are left then, the lowest total wins.",
  ];
}

/** @type {(terms: Terms) => Text} */
export function rejoining({ seats, options: { rejoins } }) {
  if (!rejoins) return false;
  const allowed = `Each player may rejoin ${times(rejoins)}`;
  if (seats === 2) return `${allowed}, but that needs two others left, so it cannot happen here.`;
  return [
    `${allowed}.`,
    "If a hand would put you out, you stay in at the highest total of those who are left.",
    "At least two others must be left.",
    "The ↻ beside a player counts the rejoins that they still have.",
  ];
}

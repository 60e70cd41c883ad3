// The games in which melds go on the table freely: Straight, Basic and Rummy 500.

/** @import { Writer } from "../types.js" */

import {
  ACES_EITHER,
  ACES_LOW,
  A_RUN,
  A_SET,
  FEW_WILDS,
  OUT_WHEN_EMPTY,
  RESHUFFLES,
  ROUND_THE_CORNER,
  SETS_AND_RUNS,
  TABLING_TURN,
  capital,
  deal,
  faceValues,
  listed,
  noThrowback,
  winning,
} from "../phrases.js";

/** @type {Writer} */
export const straight = (terms) => ({
  aim: "Earn points for every card that you meld, and collect the others' cards by going out.",
  examples: [A_SET, A_RUN],
  topics: {
    "The deal": deal({ seats: terms.seats, cards: 7 }),
    Melds: [SETS_AND_RUNS, ACES_EITHER],
    "A turn": TABLING_TURN,
    "The discard pile": terms.options.take_for_lay_off
      ? "You may take the top card only if you play it at once, in a new meld or a lay-off."
      : "You may take the top card only if you play it at once in a new meld, not as a lay-off.",
    "Going out": OUT_WHEN_EMPTY,
    "Card values": faceValues(1),
    Scoring: [
      "Each card earns its value for whoever plays it.",
      "If you go out, you also collect the value of all the cards that the others hold.",
      "They lose nothing.",
    ],
    "When the stock runs out": [
      "You must take the top discard if you are allowed to.",
      "If not, the hand ends and everyone loses the value of the cards that they hold.",
    ],
    Winning: winning(terms, "highest", { hasFloor: true }),
  },
  advice: [
    "Meld early, and shed court cards that fit nothing.",
    "Watch what the others take, and don't feed them.",
    "In a close call, keep cards that can grow into a run.",
    "A meld that opens lay-offs for others may be worth holding back, and so may going out.",
    "When a hand won't come together, cut its value.",
  ],
});

/** @type {Writer} */
export function basic(terms) {
  const { seats, options } = terms;
  const wilds = [options.jokers && "jokers", options.wild_deuces && "twos"].filter(Boolean);
  const aces = options.ace_high ? ACES_EITHER : ACES_LOW;
  return {
    aim: "Be the first to play all your cards. Those that you are left with count against you.",
    examples: [A_SET, A_RUN],
    topics: {
      "The deal": deal({
        seats,
        cards: seats === 2 ? 10 : seats < 5 ? 7 : 6,
        jokers: options.jokers,
      }),
      Melds: [SETS_AND_RUNS, options.round_the_corner ? ROUND_THE_CORNER : aces],
      "Wild cards": wilds.length > 0 && [
        `${capital(listed(wilds))} are wild.`,
        FEW_WILDS,
        options.wild_deuces &&
          "A two plays as itself in its own place in a run, and in a set of twos.",
        "A wild card stays where it was laid.",
      ],
      "A turn": TABLING_TURN,
      "The discard pile": ["You may always take the top card.", noThrowback()],
      "Going out": OUT_WHEN_EMPTY,
      "Card values": [wilds.length > 0 && `${capital(listed(wilds))} are worth 15.`, faceValues(1)],
      Scoring: [
        "When a hand ends, everyone adds the value of the cards that they hold to their total.",
        options.rummy_bonus &&
          "If you go out in the same turn as you first meld or lay off, the others' points double.",
      ],
      "When the stock runs out": RESHUFFLES,
      Winning: winning(terms, "lowest"),
    },
    advice: [
      options.rummy_bonus
        ? "Hold your melds back only when you are close to going out in one turn."
        : "Meld early: cards on the table cannot count against you.",
      "Look for lay-offs on every meld, not only your own.",
      "When somebody is close to going out, throw your highest loose cards.",
    ],
  };
}

/** @type {Writer} */
export function fiveHundred(terms) {
  const { seats, options } = terms;
  const { jokers, round_the_corner: wraps } = options;
  const packs = seats < 5 ? 1 : 2;
  return {
    aim: "Score the cards that you meld, less those that you hold. Dig in the pile for more.",
    examples: [A_SET, A_RUN],
    topics: {
      "The deal": deal({ seats, cards: seats === 2 ? 13 : 7, packs, jokers }),
      Melds: [SETS_AND_RUNS, wraps ? ROUND_THE_CORNER : ACES_EITHER],
      "Wild cards": jokers > 0 && [
        "Jokers are wild.",
        FEW_WILDS,
        "A joker stays where it was laid.",
      ],
      "A turn": TABLING_TURN,
      "The discard pile": [
        "You may always take the top card.",
        noThrowback(packs),
        "You may also take a deeper card, with all those above it, if you play it at once.",
      ],
      "Going out": OUT_WHEN_EMPTY,
      "Card values": [
        jokers > 0 && "Jokers are worth 15.",
        faceValues(15),
        wraps
          ? "An ace keeps its value in any run."
          : "In a run like AS 2S 3S, the ace is worth only 1.",
      ],
      Scoring:
        "You score the cards that you played, on anyone's melds, less those that you still hold.",
      "When the stock runs out": "Take from the discard pile, or pass to end the hand.",
      Winning: winning(terms, "highest"),
    },
    advice: [
      "Dig deep in the pile early in a hand, while there is time to play what you pick up.",
      "Before you discard, see whether your card makes a meld with those in the pile.",
      "When somebody is close to going out, meld all that you can and shed your aces.",
    ],
  };
}

// Kalooki.

/** @import { Writer } from "../types.js" */

import {
  A_RUN,
  A_SET,
  FEW_WILDS,
  RESHUFFLES,
  SETS_AND_RUNS,
  deal,
  faceValues,
  noThrowback,
  outlasting,
  rejoining,
} from "../phrases.js";

/** @type {Writer} */
export const kalooki = (terms) => ({
  aim: "Go down with your first melds, then be the first to play all your cards.",
  examples: [A_SET, A_RUN],
  topics: {
    "Which game": "This is the British game, not the Jamaican one with contracts.",
    "The deal": deal({ seats: terms.seats, cards: 13, packs: 2, jokers: 2 }),
    Melds: [
      SETS_AND_RUNS,
      "An ace is high, as in QS KS AS, and never comes before a two.",
      "Jokers are wild.",
      FEW_WILDS,
    ],
    "Going down": terms.options.first_meld
      ? [
          "Your first melds go down together.",
          `They must be worth ${terms.options.first_meld} or more.`,
          "For this, a joker is worth the card that it stands for.",
        ]
      : "Your first melds go down together, whatever they are worth.",
    "A turn": [
      "Draw a card.",
      "Once you are down, meld as much as you like, and lay off on anyone's melds.",
      "End by discarding one card, so you must always keep one.",
    ],
    "The discard pile": [
      "Until you are down, you may take the top card only to go down with it at once.",
      "After that you may always take it.",
      noThrowback(2),
    ],
    "Freeing a joker": [
      "Once you are down, you may take a joker out of a meld.",
      "Give the card that it stands for in a run, or both cards that a set of three lacks.",
      "You must play the joker at once, in a new meld or a lay-off.",
    ],
    "Card values": ["Jokers in your hand are worth 15.", faceValues(11)],
    Scoring: [
      "The hand ends when somebody discards their last card.",
      "Everyone adds the value of the cards that they hold to their total.",
    ],
    "When the stock runs out": RESHUFFLES,
    Rejoining: rejoining(terms),
    Winning: outlasting(terms),
  },
  advice: [
    terms.options.first_meld > 0 &&
      "Keep high cards that can meld until you are down. Then shed them.",
    "Go down as soon as you can, since you cannot lay off before that.",
    "Don't be caught with a joker in your hand.",
  ],
});

// Indian Rummy.

/** @import { Writer } from "../types.js" */

import {
  ACES_EITHER,
  RESHUFFLES,
  SETS_AND_RUNS,
  deal,
  faceValues,
  figure,
  outlasting,
  rejoining,
} from "../phrases.js";

/** @param {number} points */
const cost = (points) => (points ? figure(points) : "nothing");

/** @type {Writer} */
export const indian = (terms) => ({
  aim: "Arrange all 13 of your cards into groups, with two runs among them, and declare.",
  examples: [
    ["4H 5H 6H", "A pure run"],
    ["9S JK JS", "A run with a wild card"],
    ["QC QD QH", "A set"],
  ],
  topics: {
    "The deal": [
      deal({ seats: terms.seats, cards: 13, packs: 2, jokers: 2 }),
      "One more card, the cut, is shown and set aside.",
    ],
    "Wild cards": [
      "The jokers are wild, and so is every card of the cut's rank.",
      "If a joker is cut, the aces are wild.",
      "A wild card of a rank may also play as itself.",
    ],
    Groups: [
      SETS_AND_RUNS,
      ACES_EITHER,
      "Wild cards may stand in for all but one card of a group.",
      "A run in which none stands in is pure.",
      "Groups stay in your hand until somebody declares.",
    ],
    "A turn": [
      "Draw from the stock or take the top discard. Then discard one card.",
      "You may not take a wild card that somebody threw.",
      "You may not throw back the discard that you have just taken, unless you hold its twin.",
    ],
    Declaring: [
      "Declare as you discard when your other 13 cards are all in groups.",
      "You need two runs, and one of them must be pure.",
      "Spare wild cards need no group.",
    ],
    Dropping: [
      "Instead of drawing, you may leave the hand.",
      `A drop costs ${cost(terms.options.first_drop)} before your first draw.`,
      `A later drop costs ${cost(terms.options.middle_drop)}.`,
      "If only one player is left in the hand, they pay nothing.",
    ],
    "Card values": ["Wild cards are worth nothing.", faceValues(10)],
    Scoring: [
      "The declarer pays nothing, and the others pay for their cards that are in no group.",
      "With no second run, only the pure run is spared.",
      "With no pure run, every card counts.",
      "No hand counts more than 80.",
      "A player who has not yet drawn pays half.",
      "A loser pays at least 2.",
    ],
    "When the stock runs out": [RESHUFFLES, "Everyone who has not dropped then pays their count."],
    Rejoining: rejoining(terms),
    Winning: outlasting(terms),
  },
  advice: [
    "Make a pure run first. Without one, every card counts against you.",
    "Spend wild cards on your second run, and then on your highest cards.",
    "With no pure run in sight and no wild card, an early drop may be the cheapest way out.",
  ],
});

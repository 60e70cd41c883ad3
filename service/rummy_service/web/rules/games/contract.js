// Contract Rummy.

/** @import { Writer } from "../types.js" */

import { duration } from "../../lib/time.js";
import {
  ACES_EITHER,
  A_RUN,
  A_SET,
  FEW_WILDS,
  RESHUFFLES,
  deal,
  faceValues,
  noThrowback,
  times,
  winning,
} from "../phrases.js";

const CONTRACTS = [
  "two sets",
  "a set and a run",
  "two runs",
  "three sets",
  "two sets and a run",
  "a set and two runs",
  "three runs that use every card, with no discard",
];

/** @type {Writer} */
export function contract(terms) {
  const { seats, options } = terms;
  const { buys, buy_seconds: seconds } = options;
  const hands = options.hands ?? CONTRACTS.length;
  return {
    aim: "Lay down the melds that each hand asks for, all at once. Then play out your other cards.",
    examples: [A_SET, A_RUN],
    topics: {
      "The deal": [
        deal({ seats, cards: 10, packs: 2, jokers: seats - 1 }),
        hands > 3 && "From hand 4 on, each gets 12 cards.",
      ],
      Melds: [
        "A set is three or more cards of one rank, in any suits.",
        "A run is four or more cards of one suit, in a row.",
        ACES_EITHER.replace("3S", "3S 4S").replace("QS", "JS QS"),
        "Jokers are wild.",
        FEW_WILDS,
      ],
      "The contracts": CONTRACTS.slice(0, hands).map((each, at) => `Hand ${at + 1} needs ${each}.`),
      "A turn": [
        "Take the top discard, or draw from the stock.",
        "Go down if you can, or lay off if you went down in an earlier turn.",
        "Then discard one card.",
        noThrowback(2),
      ],
      "Going down": [
        "Lay the whole contract at once.",
        hands > 2 && "Two runs of one suit may not meet end to end.",
        "From your next turn you may lay off on anyone's melds, but you lay no new ones.",
        "You may then also swap a joker in a run for the card that it stands for.",
      ],
      Buying:
        buys === 0
          ? "Nobody may buy a discard out of turn."
          : [
              "When a player draws from the stock, the others may ask to buy the top discard.",
              `They have ${duration(seconds)} to ask, and whoever threw it may not.`,
              "The nearest to that player's left gets it, with one more card from the stock.",
              buys ? `You may buy ${times(buys)} in a hand.` : "You may buy as often as you like.",
            ],
      "Card values": ["Jokers are worth 15.", faceValues(15)],
      Scoring: [
        "The hand ends when somebody has no cards left.",
        "Everyone adds the value of the cards that they hold to their total.",
      ],
      "When the stock runs out": RESHUFFLES,
      Winning: winning({ ...terms, options: { ...options, hands } }, "lowest"),
    },
    advice: [
      "Keep only what helps this hand's contract, and go down as soon as you can.",
      buys !== 0 &&
        "Buy a card that fills a gap. Each buy leaves you two more cards to get rid of.",
      "Once somebody is down, don't throw cards that fit their melds.",
    ],
  };
}

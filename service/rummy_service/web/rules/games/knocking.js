// The games that end with a knock: Knock Rummy and Gin.

/** @import { Options, Text, Writer } from "../types.js" */

import {
  ACES_LOW,
  A_RUN,
  A_SET,
  SETS_AND_RUNS,
  deal,
  faceValues,
  figure,
  noThrowback,
  winning,
} from "../phrases.js";

const MELDS = [SETS_AND_RUNS, ACES_LOW, "Melds stay in your hand until somebody knocks."];
const TURN = ["Draw from the stock or take the top discard. Then discard one card.", noThrowback()];
const COUNT = "Your count is the value of your cards that are in no meld.";

/** @type {Writer} */
export function knock(terms) {
  const { seats, options } = terms;
  const others = seats === 2 ? "the other player" : "each other player";
  return {
    aim: "Build melds in your hand, and knock when you think that your loose cards count least.",
    examples: [A_SET, A_RUN],
    topics: {
      "The deal": deal({ seats, cards: seats === 2 ? 10 : seats < 5 ? 7 : 6 }),
      Melds: MELDS,
      "A turn": TURN,
      Knocking: [
        COUNT,
        "Knock as you discard to end the hand, whatever your count.",
        options.first_round
          ? "Nobody may knock in their first turn of a hand."
          : "You may knock even in your first turn.",
        "Nothing is laid off.",
      ],
      "Card values": faceValues(1),
      Scoring: [
        `The lowest count collects the difference from ${others}.`,
        "The knocker wins a tie.",
        seats > 2 && "In a tie among the others, the nearest to the knocker's left wins.",
        "A beaten knocker pays the winner 10 more.",
        `A knocker with a count of 0 collects 25 more from ${others}.`,
      ],
      "When the stock runs out": "The hand ends with no score.",
      Winning: winning(terms, "highest"),
    },
    advice: [
      "Throw high cards that fit nothing, since anybody may knock soon.",
      "A middling count can win early in a hand. Later you need a low one.",
      "Watch what the others take, and don't feed them.",
    ],
  };
}

/** @param {number} points */
const bonus = (points) => (points ? `a bonus of ${figure(points)}` : "no bonus");

/** @type {(options: Options) => Text} */
function limit({ oklahoma, knock_limit: most }) {
  if (oklahoma)
    return [
      "The first upcard of each hand sets the limit.",
      "You may knock as you discard if your count is then no more than that card's value.",
      "If it is an ace, you may knock only with gin.",
    ];
  return most
    ? `You may knock as you discard if your count is then ${most} or less.`
    : "You may knock only with gin, as you discard.";
}

/** @type {Writer} */
export function gin(terms) {
  const { seats, options } = terms;
  const { box_bonus: box, game_bonus: game, big_gin_bonus: big } = options;
  const needsGin = !options.oklahoma && !options.knock_limit;
  return {
    aim: "Build melds in your hand, and knock before your opponent does.",
    examples: [A_SET, A_RUN],
    topics: {
      "The deal": [
        deal({ seats, cards: 10 }),
        "The non-dealer may take the first upcard or pass, and then the dealer may.",
        "If both pass, the non-dealer draws from the stock.",
      ],
      Melds: MELDS,
      "A turn": TURN,
      Knocking: [
        COUNT,
        "Those cards are your deadwood, and to have none is gin.",
        limit(options),
        needsGin
          ? "Nothing is laid off."
          : "Unless you have gin, your opponent then lays off what they can on your melds.",
      ],
      "Big Gin": big !== null && [
        "If all eleven of your cards are in melds after your draw, you may knock with no discard.",
        `Big Gin earns your opponent's count and ${bonus(big)}, in place of what gin earns.`,
      ],
      "Card values": faceValues(1),
      Scoring: [
        `Gin earns your opponent's count and ${bonus(options.gin_bonus)}.`,
        !needsGin && [
          "Any other knock earns the difference between the counts.",
          "But if your opponent is level or lower, they undercut you.",
          `An undercut earns them the difference and ${bonus(options.undercut_bonus)}.`,
        ],
        options.oklahoma &&
          "If the first upcard is a spade, the hand's points double, bonus and all.",
      ],
      "When the stock runs out":
        "A discard that leaves two cards in it ends the hand with no score.",
      Winning: winning(terms, "highest"),
      "Final bonuses": box + game > 0 && [
        box > 0 && `Each player adds ${figure(box)} for each hand that they won.`,
        game > 0 &&
          `The winner adds ${figure(game)}, or ${figure(2 * game)} if the loser won no hand.`,
        "Bonuses are added once the winner is settled, so they never change who wins.",
      ],
    },
    advice: [
      "Take a discard only if it makes a meld, since it shows your opponent what you collect.",
      "Keep cards that can meld in several ways, like 7H 8H 8S.",
      needsGin
        ? "A run can grow at both ends, so it is a better way to gin than a set."
        : "Knock early if you can. Late in a hand, a high count risks an undercut.",
    ],
  };
}

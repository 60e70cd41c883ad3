// The games in which melds of one rank grow to seven cards: Canasta, and Hand and Foot.

/** @import { Terms, Text, Writer } from "../types.js" */

import { deal, listed, some, winning } from "../phrases.js";

/** @type {[string, string][]} */
const EXAMPLES = [
  ["7C 7D 7S", "A meld: one rank"],
  ["KC KD KH KS KS 2D JK", "Seven, two of them wild"],
];

const CARD_VALUES = [
  "Jokers are worth 50.",
  "Aces and twos are worth 20.",
  "Kings down to eights are worth 10.",
  "Sevens down to fours, and black threes, are worth 5.",
];

const RED_THREES = "A red three is laid out for you, and replaced unless it came with the pile.";
const BLOCKED = "Nobody can take it while a wild card or a three is on top.";
const STACKS = [
  "Each meld is a stack, with a star for each wild card.",
  "At seven cards it turns red if it is clean, and black if it is dirty.",
];

/** Partners meld and score as one, so the text speaks of their side. @param {Terms} terms */
const subjects = ({ hasPartners }) =>
  hasPartners
    ? { you: "your side", youAre: "your side is", youHave: "your side has", your: "your side's" }
    : { you: "you", youAre: "you are", youHave: "you have", your: "your" };

/** @type {(terms: Terms) => Text} */
const sides = ({ seats, hasPartners }) =>
  hasPartners
    ? [
        seats === 4
          ? "Those who sit opposite are partners."
          : "They play as two sides of three, in alternate seats.",
        "Partners share their melds and their score.",
      ]
    : "Each plays alone.";

/** @type {(terms: Terms) => Text} */
const asking = ({ seats, options }) =>
  options.ask_partner && [
    "You must keep two cards until your partner has said yes in this turn.",
    "You may ask once in your turn, before or after drawing.",
    seats > 4 && "The next partner on your left answers.",
    "Silence is a yes, and a yes does not oblige you to go out.",
  ];

/** @type {Writer} */
export function canasta(terms) {
  const { seats, hasPartners, options } = terms;
  const { you, youAre, youHave, your } = subjects(terms);
  const needed = options.canastas ?? (seats === 2 ? 2 : 1);
  const cards = seats === 2 ? 15 : seats === 3 ? 13 : 11;
  return {
    aim: "Build melds of one rank, grow them to seven cards, and fight for the discard pile.",
    examples: EXAMPLES,
    topics: {
      "Which game": "This is classic Canasta, not the modern American game.",
      "The deal": [deal({ seats, cards, packs: 2, jokers: 4 }), sides(terms)],
      Melds: [
        "A meld is three or more cards of one rank.",
        "Jokers and twos are wild.",
        "A meld needs two natural cards, and may have three wild ones at most.",
        `Only one of ${your} melds may be of each rank.`,
        "Seven cards make a canasta, which is clean with no wild card and otherwise dirty.",
      ],
      "A turn": [
        `Draw ${some(seats === 2 ? 2 : 1, "card")} from the stock, or take the discard pile.`,
        `Meld as much as you like, and lay off on ${your} own melds.`,
        "End by discarding one card.",
      ],
      "Going down": [
        `Until ${youAre} down, melds must be laid together and be worth 50 or more.`,
        "That rises to 90 with a total of 1,500, and to 120 with 3,000.",
        "With a total below zero it is 15.",
        "There is no minimum if you go out with them after drawing from the stock.",
      ],
      "The discard pile": [
        "You may take the whole pile if you play its top card at once.",
        BLOCKED,
        `It is frozen while it holds a wild card or a red three, and until ${youAre} down.`,
        "Then the top card must go with two natural cards of its rank from your hand.",
      ],
      Threes: [
        RED_THREES,
        `Each earns 100, or 200 if ${youHave} all four.`,
        `They cost as much if ${youAre} not down when the hand ends.`,
        "Black threes may be melded only as you go out.",
      ],
      "Going out": [
        `You may go out once ${youHave} ${some(needed, "canasta")}.`,
        "Until then no play may leave you with fewer than two cards.",
        hasPartners && !options.ask_partner && "You need not ask your partner.",
      ],
      "Asking your partner": asking(terms),
      "Card values": CARD_VALUES,
      Scoring: [
        `The cards that ${you} melded count for you, and those still held count against you.`,
        "A clean canasta adds 500, and a dirty one 300.",
        "Going out adds 100.",
        "It adds 200 if you lay your whole hand in one turn, with a canasta of your own" +
          (hasPartners ? " and nothing on your partner's melds." : "."),
      ],
      "When the stock runs out": [
        "Take the pile, or pass to end the hand.",
        `You must take it if it is not frozen and its top card fits one of ${your} melds.`,
      ],
      Winning: winning(terms, "highest"),
      "On the table": [
        STACKS,
        "A pile that is frozen for you has a blue edge.",
        "A card that lies across it freezes it for all.",
      ],
    },
    advice: [
      "Keep pairs in your hand, since they take a frozen pile.",
      "Go down with as few cards as you can, and save wild cards to finish canastas.",
      "A black three is a safe discard: the next player cannot take the pile.",
    ],
  };
}

const MINIMUMS = [50, 90, 120, 150];

/** What the first melds must be worth, in the hands that the game can have.
 * @param {number | null} hands */
const minimums = (hands) =>
  MINIMUMS.slice(0, hands ?? undefined).map((points, at) =>
    at === MINIMUMS.length - 1 && hands !== MINIMUMS.length
      ? `${points} from hand ${at + 1} on`
      : `${points} in hand ${at + 1}`,
  );

/** @type {Writer} */
export function handAndFoot(terms) {
  const { seats, hasPartners, options } = terms;
  const { you, youAre, youHave, your } = subjects(terms);
  const books = [
    options.clean_books && some(options.clean_books, "clean book"),
    options.dirty_books && some(options.dirty_books, "dirty book"),
  ].filter(Boolean);
  return {
    aim: "Play out your hand and then your foot, and close books of seven cards of one rank.",
    examples: EXAMPLES,
    topics: {
      "The deal": [
        deal({ seats, cards: 11, packs: seats + 1, jokers: 2 * (seats + 1) }),
        "Each player also gets a foot of 11 cards, which stays face down.",
        sides(terms),
      ],
      Melds: [
        "A meld is three to seven cards of one rank.",
        "Jokers and twos are wild.",
        options.three_wilds
          ? "A meld needs more natural cards than wild ones, so a book may have three wild cards."
          : "A meld needs two natural cards for each wild one, so a book may have two wild cards.",
        "Seven cards close a book, which is clean with no wild card and otherwise dirty.",
        `Only then may ${you} start another meld of that rank.`,
      ],
      "A turn": [
        "Draw two cards from the stock, or take from the discard pile.",
        `Meld as much as you like, and lay off on ${your} own melds.`,
        "End by discarding one card.",
      ],
      "Going down": [
        `Until ${youAre} down, melds must be laid together.`,
        `They must be worth at least ${listed(minimums(options.hands))}.`,
      ],
      "The discard pile": [
        "You may take its top seven cards, or all of a smaller pile.",
        "You must play the top card at once, with two natural cards of its rank from your hand.",
        BLOCKED,
      ],
      Threes: [
        RED_THREES,
        `Each earns 100, or costs 100 if ${youAre} not down when the hand ends.`,
        "Black threes are never melded.",
      ],
      "The foot": [
        "You pick it up as soon as your hand is empty.",
        "If you emptied your hand without discarding, your turn goes on.",
      ],
      "Going out": [
        hasPartners
          ? "You go out from your foot, and everyone on your side must have picked up theirs."
          : "You go out from your foot.",
        books.length ? `You may go out once ${youHave} ${listed(books)}.` : "No books are needed.",
        (hasPartners || books.length > 0) &&
          "Until you may go out, you must keep two cards of your foot.",
        hasPartners && !options.ask_partner && "You need not ask your partner.",
      ],
      "Asking your partner": asking(terms),
      "Card values": CARD_VALUES,
      Scoring: [
        `The cards that ${you} melded count for you, and those still held count against you.`,
        "So does a foot that was never picked up, with each red three in it at 100.",
        "A clean book adds 500, and a dirty one 300.",
        "Going out adds 100.",
      ],
      "When the stock runs out":
        "The hand ends when a turn would start with fewer than two cards in it.",
      Winning: winning(terms, "highest"),
      "On the table": [
        STACKS,
        "A blue +11 beside a player is a foot that they have yet to pick up.",
      ],
    },
    advice: [
      "Get into your foot early, since a foot that is left counts against you.",
      options.clean_books > 0 && "Keep wild cards out of the melds that you need for clean books.",
      "Throw black threes first. They never meld, and they block the pile.",
    ],
  };
}

// Conquian.

/** @import { Writer } from "../types.js" */

import { A_SET, deal, winning } from "../phrases.js";

/** @type {Writer} */
export const conquian = (terms) => ({
  aim: "Be the first to meld eleven cards: your ten, and one more.",
  examples: [A_SET, ["6H 7H JH QH", "A run: one suit, in a row"]],
  topics: {
    "The deal": [
      deal({ seats: terms.seats, cards: 10 }),
      "It has 40 cards, with no eights, nines or tens.",
    ],
    Melds: [
      "A set is three or four cards of one rank.",
      "A run is three to eight cards of one suit, in a row.",
      "The ace is low, and the jack comes next to the seven.",
      "Each player has their own melds.",
    ],
    "A turn": [
      "No card is ever drawn into your hand.",
      "Turn up the top card of the stock, and use it or pass it to your opponent.",
      "If a card comes to you from them, use it, or bury it by turning up the next.",
    ],
    "Using a card": [
      "Meld it at once, with any cards from your hand.",
      "You may rearrange your melds, if every card in them ends up in a meld.",
      "With 5H 6H 7H JH melded and JC JS in hand, 4H gives you 4H 5H 6H 7H and JH JC JS.",
      "Nothing is melded at any other time.",
    ],
    Discarding: [
      "After using a card you discard one, which is on offer to your opponent.",
      "With ten cards melded and none in hand, you play on.",
    ],
    Forcing: [
      "You may force a card on your opponent if it extends one of their melds as it lies.",
      "That is the card on offer, or one from your hand in place of a discard.",
      "They must use it and then discard, which may break up their hand.",
      "They cannot force it back.",
    ],
    Scoring: [
      "The first to meld eleven cards wins the hand.",
      "That earns 1 point, and 1 more for each drawn hand since the last that was won.",
    ],
    "When the stock runs out":
      "A player who would have to turn up a card passes, and the hand is drawn.",
    Winning: winning(terms, "highest"),
    "On the table": [
      "Tap the card on offer to try it in your melds.",
      "To rearrange them, drag cards, or select them and tap + or New meld.",
      "Nothing is sent until you press Confirm, and Undo and Start again take you back.",
    ],
  },
  advice: [
    "Long runs and sets of four have cards to spare for new melds.",
    "Before you pass a card, see whether it can be forced back on you.",
    "Count the cards that have been buried, and don't wait for one of them.",
  ],
});

// The cards that each event moves into or out of a seat's hand. The check of the cards and the web
// table both read this. A deal and a reshuffle replace whole piles, so they are not transfers.
// Nor is a card on offer, which goes from the stock to the pile to a meld without entering a hand.

/** @import { Json } from "../types.js" */
/**
 * @typedef {object} Transfer
 * @property {number} seat
 * @property {string[]} gives The cards that leave the hand. Everyone sees them.
 * @property {"pile" | "meld" | "red_threes"} [target]
 * @property {string[]} takes The cards that join the hand face up, from the pile or from a meld.
 * @property {"pile" | "meld" | "stock" | "foot"} [source]
 *   The stock gives its top card, and a foot all its cards. Only the seat sees those.
 */

/** @type {Record<string, (data: Json) => Partial<Transfer>>} */
const TRANSFERS = {
  stock_drawn: () => ({ source: "stock" }),
  foot_taken: () => ({ source: "foot" }),
  discard_taken: ({ cards }) => ({ takes: cards, source: "pile" }),
  discarded: ({ card }) => ({ gives: [card], target: "pile" }),
  knocked: ({ card }) => ({ gives: [card], target: "pile" }),
  declared: ({ card }) => ({ gives: [card], target: "pile" }),
  melded: ({ cards }) => ({ gives: cards, target: "meld" }),
  laid_off: ({ cards }) => ({ gives: cards, target: "meld" }),
  arranged: ({ cards }) => ({ gives: cards, target: "meld" }),
  forced: ({ card, from_hand }) => ({ gives: from_hand ? [card] : [], target: "pile" }),
  joker_swapped: ({ card }) => ({ gives: [card], target: "meld", takes: ["JK"], source: "meld" }),
  joker_freed: ({ cards }) => ({ gives: cards, target: "meld", takes: ["JK"], source: "meld" }),
  red_three_laid: ({ card, replaced }) => ({
    gives: [card],
    target: "red_threes",
    source: replaced ? "stock" : undefined,
  }),
};

/** @type {(event: { type: string, data: Json }) => Transfer | undefined} */
export function transferIn({ type, data }) {
  if (!Object.hasOwn(TRANSFERS, type)) return undefined;
  return { seat: data.seat, gives: [], takes: [], ...TRANSFERS[type](data) };
}

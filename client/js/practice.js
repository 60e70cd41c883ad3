// Stacks the deck of a practice game, so that a test of an app knows every card that matters.

/** @import { PracticeDeal } from "./declarations/practice.js" */
/** @import { Rules } from "./proof/rulesets.js" */

import { Problem } from "./errors.js";
import { spelled, without } from "./proof/cards.js";
import { isCovered, newestOf } from "./proof/rulesets.js";
import { dealtAfter, packOf } from "./proof/shuffle.js";

/** Steps of this size visit every card of any pack once, and put unrelated cards side by side. */
const STRIDE = 23;

const FIELDS = ["hands", "upcard", "stock", "feet", "cut", "options", "dealer", "hand"];

/** @param {string} detail */
const refusal = (detail) => new Problem("invalid_request", detail);

/**
 * Returns the `practice` of a request for a table, whose deck deals these cards.
 * @param {string} ruleset
 * @param {PracticeDeal} deal
 */
export function practiceDeal(ruleset, deal) {
  const newest = newestOf(ruleset);
  if (!newest) throw refusal(`There is no ruleset "${ruleset}".`);
  const { seats: allowed, rules } = newest;
  const unknown = Object.keys(deal ?? {}).find((name) => !FIELDS.includes(name));
  if (unknown) throw refusal(`A deal takes ${FIELDS.join(", ")}, and not "${unknown}".`);
  const seats = Array.isArray(deal?.hands) ? deal.hands.length : 0;
  if (!allowed.includes(seats))
    throw refusal(`"hands" needs one for each seat: ${allowed.join(" or ")} in ${ruleset}.`);
  const { hands, options, dealer = seats - 1, hand = 1 } = deal;
  if (!Number.isInteger(dealer) || dealer < 0 || dealer >= seats)
    throw refusal(`"dealer" must be a seat from 0 to ${seats - 1}.`);
  if (!Number.isInteger(hand) || hand < 1) throw refusal(`"hand" is a hand's number, from 1.`);
  if (!Array.isArray(deal.feet ?? [])) throw refusal(`"feet" is a list, with one for each seat.`);
  const eliminated = hands.flatMap((cards, seat) => (cards === null ? [seat] : []));
  if (eliminated.length && hand === 1)
    throw refusal(`A null in "hands" is a seat that is out. For any cards at all, give [].`);
  const dealing = rules({ seats, hand, options: options ?? {} });
  const places = layOut(deal, dealing, dealtAfter(dealer, seats, eliminated));
  return { dealer, decks: [filled(places, packOf(dealing.deck, dealing.ranks))] };
}

/**
 * Puts the named cards in the order of the deal. Any other place is left undefined.
 * @param {PracticeDeal} deal
 * @param {Rules} rules
 * @param {number[]} order The seats, as they are dealt to.
 */
function layOut({ hands, feet = [], upcard, cut, stock }, rules, order) {
  const turned = cardsIn(upcard);
  if (rules.arranges && turned.length)
    throw refusal(`These rules have no upcard. The first card to be turned is the top of "stock".`);
  /** @param {string} card */
  const getsCovered = (card) => Boolean(rules.builds) && isCovered(card);
  const [covered, top] = [turned.slice(0, -1), turned.at(-1)];
  if (top && getsCovered(top))
    throw refusal(`${top} would be covered. In "upcard", name the card that covers it too.`);
  if (!covered.every(getsCovered)) throw refusal(`"upcard" must be one card.`);
  const cuts = cardsIn(cut);
  if (cuts.length > (rules.cuts ? 1 : 0))
    throw refusal(rules.cuts ? `"cut" must be one card.` : "These rules cut no card.");
  return [
    ...singly("hand", hands, rules.each, order),
    ...singly("foot", feet, rules.foot ?? 0, order),
    ...covered,
    ...(rules.arranges ? [] : [top]),
    ...(rules.cuts ? [cuts.at(0)] : []),
    ...cardsIn(stock),
  ];
}

/**
 * @param {string} name What a player calls one of these piles.
 * @param {PracticeDeal["hands"]} bySeat
 * @param {number} size
 * @param {number[]} order
 */
function singly(name, bySeat, size, order) {
  const piles = Array.from(bySeat, cardsIn);
  for (const [seat, { length }] of piles.entries()) {
    const room = order.includes(seat) ? size : 0;
    if (length > room)
      throw refusal(`Seat ${seat} is dealt a ${name} of ${room} cards, and you named ${length}.`);
  }
  return Array.from({ length: size }, (_, round) =>
    order.map((seat) => piles[seat]?.at(round)),
  ).flat();
}

/**
 * Fills the open places. Wild cards and red threes are used last, because they can move the cards
 * that were named: a red three is replaced from the stock, and a wild upcard is covered from it.
 * @param {(string | undefined)[]} places
 * @param {string[]} pack
 */
function filled(places, pack) {
  const size = pack.length;
  let rest = pack.map((_, index) => pack[(index * STRIDE) % size]);
  for (const card of places.filter((each) => each !== undefined)) {
    const copies = pack.filter((each) => each === card).length;
    if (!copies) throw refusal(`"${card}" is not a card of this pack.`);
    const left = without(rest, [card]);
    if (!left) throw refusal(`${card} is named too often: the pack has ${copies}.`);
    rest = left;
  }
  if (places.length > size) throw refusal("The stock does not hold that many cards.");
  rest.sort((a, b) => Number(isCovered(a)) - Number(isCovered(b)));
  let used = 0;
  return Array.from({ length: size }, (_, index) => places[index] ?? rest[used++]);
}

/**
 * @param {string | readonly string[] | null | undefined} cards
 * @returns {string[]}
 */
function cardsIn(cards) {
  const named = typeof cards === "string" ? cards.split(/[\s,]+/).filter(Boolean) : (cards ?? []);
  if (!Array.isArray(named)) throw refusal(`${JSON.stringify(cards)} is not a list of cards.`);
  return spelled(named);
}

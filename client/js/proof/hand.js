// Deals a finished hand again from its seed, and follows every card through the hand.

/** @import { GameEvent, Json } from "../types.js" */
/** @import { Rules } from "./rulesets.js" */
/** @import { Source } from "./shuffle.js" */
/** @import { Transfer } from "./transfers.js" */
/**
 * @typedef {{ hands: string[][], pile: string[], stock: string[], melds: string[][],
 *   meldsBySeat: string[][][], reshuffles: number, cut?: string, feet?: string[][] }} Cards
 */
/** @typedef {{ lastDealer?: number, eliminated: number[] }} SoFar */
/** @typedef {{ open: string, hands: string[][] }} Layout */

import { RANKS, areSame, sorted, without } from "./cards.js";
import { demand } from "./fault.js";
import { dealingOf, isCovered, isRedThree, wildsBy } from "./rulesets.js";
import { dealt, dealtAfter, dice, packOf, shuffled } from "./shuffle.js";
import { cardsFingerprint } from "./fingerprints.js";
import { transferIn } from "./transfers.js";

/**
 * Returns where the cards are after each event. A seat's newest card is the last in its hand.
 * @param {GameEvent[]} events From `hand_dealt` to `hand_ended`.
 * @param {Source} source
 * @param {Json} setup
 * @param {SoFar} soFar
 * @returns {Promise<Layout[]>}
 */
export async function followHand(events, source, setup, soFar) {
  const rules = /** @type {Rules} */ (dealingOf(setup, source.hand));
  const cards = await deal(events[0], source, setup, rules, soFar);
  const layouts = [];
  let isOut = false;
  for (const event of events) {
    demand(
      !isOut || ["went_away", "hand_ended"].includes(event.type),
      "illegal_move",
      event.seq,
      `A seat had gone out, and play went on at event ${event.seq}.`,
    );
    const text = `The cards at event ${event.seq} are not those that the shuffle gives.`;
    demand(await moveCards(cards, event, source), "wrong_deal", event.seq, text);
    const { hands, pile, melds, stock, cut } = cards;
    // Where melds are arranged an empty hand may play on, so `Turns` tells who is out.
    isOut =
      !rules.arranges &&
      hands.some(
        (hand, seat) =>
          !hand.length && !cards.feet?.[seat].length && !soFar.eliminated.includes(seat),
      );
    const open = cardsFingerprint({
      pile,
      melds,
      counts: hands.map(({ length }) => length),
      stock: stock.length,
      cut,
      wilds: wildsBy(cut),
    });
    layouts.push({ open, hands: [...hands] });
  }
  return layouts;
}

/**
 * @type {(event: GameEvent, source: Source, setup: Json, due: Rules, soFar: SoFar) =>
 *   Promise<Cards>}
 */
async function deal({ seq, data }, source, setup, due, { lastDealer, eliminated }) {
  const { seats, practice } = setup;
  const { hand } = source;
  const [each, cuts] = [Math.max(...data.card_counts), Boolean(data.cut)];
  const { foot_count: foot = 0, covered = [], sides = [], ranks = RANKS } = data;
  const hasUpcard = !due.arranges;
  const size =
    (seats - eliminated.length) * (each + foot) +
    covered.length +
    Number(hasUpcard) +
    Number(cuts) +
    data.stock_count;
  const isEven =
    String(data.card_counts) ===
    String(Array.from({ length: seats }, (_, seat) => (eliminated.includes(seat) ? 0 : each)));
  const isDue =
    due.each === each &&
    due.deck === size &&
    (due.ranks ?? RANKS) === ranks &&
    Boolean(due.cuts) === cuts &&
    (due.foot ?? 0) === foot;
  demand(
    isEven && isDue,
    "wrong_deal",
    seq,
    `Hand ${hand} was dealt with the wrong number of cards.`,
  );
  // Check the upcard, because turning one card more or fewer would shift every later draw.
  const isTurnedRightly =
    hasUpcard === (data.upcard !== null) &&
    (due.builds ? covered.every(isCovered) && !isCovered(data.upcard) : !covered.length);
  demand(isTurnedRightly, "wrong_deal", seq, `Hand ${hand} has the wrong upcard.`);
  const alternate = [0, 1].map((side) =>
    [...Array(seats).keys()].filter((seat) => seat % 2 === side),
  );
  demand(
    JSON.stringify(sides) === JSON.stringify(due.partners ? alternate : []),
    "wrong_deal",
    seq,
    `Hand ${hand} has the wrong partners.`,
  );

  const dealer =
    lastDealer === undefined
      ? (practice?.dealer ?? (await (await dice(source, "dealer"))(seats)))
      : dealtAfter(lastDealer, seats, eliminated)[0];
  demand(data.dealer === dealer, "wrong_deal", seq, `Hand ${hand} has the wrong dealer.`);

  const stacked = practice?.decks?.[hand - 1];
  const pack = packOf(size, ranks);
  const rest = stacked ? without(pack, stacked) : await shuffled(pack, source, "deck");
  demand(
    rest,
    "wrong_deal",
    seq,
    `The practice deck of hand ${hand} has cards that the pack does not.`,
  );
  return {
    ...dealt([...(stacked ?? []), ...rest], {
      seats,
      dealer,
      each,
      cuts,
      eliminated,
      foot,
      covered: covered.length,
      hasUpcard,
    }),
    melds: [],
    meldsBySeat: Array(seats).fill([]),
    reshuffles: 0,
  };
}

/**
 * Applies one event to `cards`. Returns false if the cards are not where the event says. A seat's
 * hand is replaced, never mutated, because earlier layouts share it.
 * @type {(cards: Cards, event: GameEvent, source: Source) => Promise<boolean>}
 */
async function moveCards(cards, { type, data }, source) {
  const { hands, pile, stock, feet } = cards;
  const transfer = transferIn({ type, data });
  if (transfer) {
    const [kept, taken] = [without(hands[transfer.seat], transfer.gives), take(cards, transfer)];
    if (!kept || !taken) return false;
    hands[transfer.seat] = [...kept, ...taken];
    return type === "arranged" ? arrange(cards, data) : give(cards, transfer, { type, data });
  }
  switch (type) {
    case "hand_dealt":
      return (
        String([data.covered ?? [], data.upcard ?? []].flat()) === String(pile) &&
        data.cut === cards.cut
      );
    case "card_turned":
      pile.push(data.card);
      return stock.shift() === data.card;
    case "big_gin_shown":
      return areSame(hands[data.seat], data.melds.flat());
    case "stock_reshuffled":
      // An early reshuffle would let the operator swap a stock that it dislikes.
      if (stock.length > 0) return false;
      cards.stock = await shuffled(
        pile.splice(0, pile.length - 1),
        source,
        `reshuffle-${++cards.reshuffles}`,
      );
      return cards.stock.length === data.stock_count;
    case "hand_ended": {
      const laidOpen = data.showdown?.map((/** @type {Json} */ each) =>
        sorted([...each.melds.flat(), ...each.laid_off, ...each.deadwood]),
      );
      if (JSON.stringify(data.feet_left ?? []) !== JSON.stringify(feet?.map(sorted) ?? []))
        return false;
      return [data.cards_left, laidOpen ?? data.cards_left].every(
        (left) => JSON.stringify(left) === JSON.stringify(hands.map(sorted)),
      );
    }
    default:
      return true;
  }
}

/**
 * Removes the cards that the seat takes from their source, and returns them. Null if they are not
 * there. A meld's cards are left to `give`, which remakes the meld.
 * @type {(cards: Cards, transfer: Transfer) => string[] | null}
 */
function take({ hands, pile, stock, feet }, { seat, takes, source }) {
  switch (source) {
    case "stock":
      return stock.length ? stock.splice(0, 1) : null;
    case "foot":
      return feet?.[seat]?.length && !hands[seat].length ? feet.splice(seat, 1, [])[0] : null;
    case "pile":
      return takes.length && String(pile.splice(-takes.length)) === String(takes) ? takes : null;
    default:
      return takes;
  }
}

/**
 * Lays a seat's melds anew, and lists the table's by seat. Returns false unless they hold exactly
 * what it had melded, the card on offer and the cards that it gives.
 * @type {(cards: Cards, arranged: Json) => boolean}
 */
function arrange(cards, { seat, card, cards: given, melds }) {
  const due = [...cards.meldsBySeat[seat].flat(), card, ...given];
  cards.meldsBySeat[seat] = melds;
  cards.melds = cards.meldsBySeat.flat();
  return cards.pile.pop() === card && areSame(due, melds.flat());
}

/**
 * Puts the cards that the seat gives on their target. Returns false if the event misstates that.
 * @type {(cards: Cards, transfer: Transfer, event: { type: string, data: Json }) => boolean}
 */
function give({ hands, pile, melds }, { seat, gives, takes, target }, { type, data }) {
  if (target === "meld") {
    const isInPlace =
      type === "melded" ? data.meld === melds.length + 1 : data.meld <= melds.length;
    const rest = without(melds[data.meld - 1] ?? [], takes);
    if (!isInPlace || !rest) return false;
    melds[data.meld - 1] = data.result;
    return areSame([...rest, ...gives], data.result);
  }
  if (target === "pile") {
    pile.push(...gives);
    if (type === "forced") return pile.at(-1) === data.card;
    // A knock or a declaration shows melds, which the seat must hold.
    return without(hands[seat], data.melds?.flat() ?? []) !== null;
  }
  return target !== "red_threes" || gives.every(isRedThree);
}

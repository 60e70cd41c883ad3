// A player's melds while they are being rearranged, with every step that led there. The game has
// one pack, so a card's name tells it from all others.

import { sorted } from "../lib/cards.js";

/** @typedef {string[][]} Melds */

const SHORTEST = 3;

/** @param {Melds} melds */
const spelt = (melds) => String(melds.map((meld) => meld.toSorted().join(" ")).sort());

/** Whether these are the same melds, in any order. @type {(one: Melds, other: Melds) => boolean} */
export const areSame = (one, other) => spelt(one) === spelt(other);

export class Draft {
  /** @type {Melds[]} */
  #steps = [];

  /** @param {Melds} lying The melds as they lie on the table. */
  constructor(lying) {
    this.lying = lying;
  }

  get melds() {
    return this.#steps.at(-1) ?? this.lying;
  }

  get isBegun() {
    return this.#steps.length > 0;
  }

  /** The cards in the draft that are not on the table yet. */
  get added() {
    return this.melds.flat().filter((card) => !this.lying.flat().includes(card));
  }

  /** @param {Melds} melds */
  set(melds) {
    const tidy = melds.filter(({ length }) => length).map((meld) => sorted(meld, "rank"));
    if (areSame(tidy, this.lying)) this.#steps = [];
    else if (!areSame(tidy, this.melds)) this.#steps.push(tidy);
  }

  /**
   * Moves cards to the meld at `place`, or past the last to a new one.
   * @type {(cards: string[], place: number) => void}
   */
  move(cards, place) {
    const melds = [...this.#without(cards), []];
    melds[Math.min(place, melds.length - 1)].push(...cards);
    this.set(melds);
  }

  /** @param {string[]} cards */
  takeBack(cards) {
    this.set(this.#without(cards));
  }

  undo() {
    this.#steps.pop();
  }

  startAgain() {
    this.#steps = [];
  }

  /** @param {string[]} cards */
  #without(cards) {
    return this.melds.map((meld) => meld.filter((card) => !cards.includes(card)));
  }
}

/**
 * Says why some cards are no meld. This only words a fault: `legal` decides what may be sent.
 * @param {string[]} cards In order of rank.
 * @param {string} ranks The pack's ranks, in order.
 */
export function faultOf(cards, ranks) {
  const shown = cards.length > 5 ? `${cards[0]} to ${cards.at(-1)}` : cards.join(" ");
  const areAlike = (/** @type {number} */ part) => cards.every((x) => x[part] === cards[0][part]);
  if (!areAlike(0) && !areAlike(1)) return `${shown} is neither a set nor a run.`;
  const places = cards.map((card) => ranks.indexOf(card[0]));
  const gaps = [...ranks.slice(places[0], places.at(-1))]
    .map((rank) => rank + cards[0][1])
    .filter((card) => !cards.includes(card));
  if (gaps.length) return `${shown} ${gaps.length > 2 ? "has gaps" : `lacks ${gaps.join(" ")}`}.`;
  const short = SHORTEST - cards.length;
  return short > 0 ? `${shown} needs ${short > 1 ? "two more cards" : "one more card"}.` : null;
}

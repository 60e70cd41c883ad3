// The fair deal of docs/ledger.md: from a hand's seed to its cards.

/** @typedef {{ game: string, hand: number, seed: string, entropy: string[] }} Source */

import { PACK, RANKS } from "./cards.js";
import { ascii, fromHex, sha256 } from "./crypto.js";

/**
 * Whole packs of those ranks, and then jokers.
 * @param {number} size
 * @returns {string[]}
 */
export function packOf(size, ranks = RANKS) {
  const pack = PACK.filter(([rank]) => ranks.includes(rank));
  return [
    ...Array(Math.floor(size / pack.length))
      .fill(pack)
      .flat(),
    ...Array(size % pack.length).fill("JK"),
  ];
}

/**
 * Returns `below(m)`, which draws a random integer under `m`. Each hand and purpose has its own
 * sequence.
 * @param {Source} source
 * @param {string} purpose
 */
export async function dice({ game, hand, seed, entropy }, purpose) {
  const mix = await sha256(ascii(entropy.join(":")));
  const key = await crypto.subtle.importKey(
    "raw",
    fromHex(seed),
    { name: "HMAC", hash: "SHA-256" },
    false,
    ["sign"],
  );
  let [words, used, blocks] = [new DataView(new ArrayBuffer(0)), 0, 0];
  return async (/** @type {number} */ bound) => {
    for (;;) {
      if (used === words.byteLength) {
        words = new DataView(
          await crypto.subtle.sign(
            "HMAC",
            key,
            ascii(`${game}:${hand}:${purpose}:${mix}:${blocks++}`),
          ),
        );
        used = 0;
      }
      const word = words.getUint32(used);
      used += 4;
      if (word < 2 ** 32 - (2 ** 32 % bound)) return word % bound;
    }
  };
}

/** @type {(cards: string[], source: Source, purpose: string) => Promise<string[]>} */
export async function shuffled(cards, source, purpose) {
  const [deck, below] = [[...cards], await dice(source, purpose)];
  for (let place = deck.length - 1; place > 0; place--) {
    const other = await below(place + 1);
    [deck[place], deck[other]] = [deck[other], deck[place]];
  }
  return deck;
}

/**
 * @param {string[]} deck
 * @param {{ seats: number, dealer: number, each: number, cuts?: boolean, eliminated?: number[],
 *   foot?: number, covered?: number, hasUpcard?: boolean }} deal
 */
export function dealt(
  deck,
  { seats, dealer, each, cuts = false, eliminated = [], foot = 0, covered = 0, hasUpcard = true },
) {
  const order = dealtAfter(dealer, seats, eliminated);
  /** @param {string[]} cards */
  const singly = (cards) =>
    Array.from({ length: seats }, (_, seat) =>
      cards.filter((__, index) => order[index % order.length] === seat),
    );
  const [feetAt, size] = [order.length * each, order.length * (each + foot)];
  const turned = size + covered + Number(hasUpcard);
  const piles = { pile: deck.slice(size, turned), stock: deck.slice(turned + Number(cuts)) };
  return {
    hands: singly(deck.slice(0, feetAt)),
    ...piles,
    ...(cuts && { cut: deck[turned] }),
    ...(foot > 0 && { feet: singly(deck.slice(feetAt, size)) }),
  };
}

/** @type {(dealer: number, seats: number, eliminated: number[]) => number[]} */
export const dealtAfter = (dealer, seats, eliminated) =>
  Array.from({ length: seats }, (_, step) => (dealer + 1 + step) % seats).filter(
    (seat) => !eliminated.includes(seat),
  );

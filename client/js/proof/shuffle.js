// The fair deal of docs/ledger.md: from a hand's seed to its cards.

/** @import { Json } from "../types.js" */
/** @typedef {{ game: string, hand: number, seed: string, entropy: string[] }} Source */

import { PACK } from "./cards.js";
import { ascii, fromHex, sha256 } from "./crypto.js";

/**
 * For each ruleset and revision: the cards that a seat is dealt, and the size of the deck.
 * Another size gives another shuffle, so an operator who was free to name it could pick a deal.
 * @type {Record<string, (seats: number, hand: number) => [number, number]>}
 */
const SIZES = {
  "straight 1": () => [7, 52],
  "basic 1": (seats) => [seats === 2 ? 10 : seats <= 4 ? 7 : 6, 52],
  "knock 1": (seats) => [seats === 2 ? 10 : seats <= 4 ? 7 : 6, 52],
  "five_hundred 1": (seats) => [seats === 2 ? 13 : 7, seats >= 5 ? 104 : 52],
  "contract 1": (seats, hand) => [hand <= 3 ? 10 : 12, 104 + seats - 1],
  "gin 1": () => [10, 52],
};

/** @type {(setup: Json, hand: number) => [number, number] | undefined} */
export const sizesOf = ({ ruleset, revision, seats }, hand) => SIZES[`${ruleset} ${revision}`]?.(seats, hand);

/**
 * @param {number} size
 * @returns {string[]}
 */
export const packOf = (size) => [...Array(Math.floor(size / 52)).fill(PACK).flat(), ...Array(size % 52).fill("JK")];

/**
 * Gives `below(m)` for one purpose of one hand.
 * @param {Source} source
 * @param {string} purpose
 */
export async function dice({ game, hand, seed, entropy }, purpose) {
  const mix = await sha256(ascii(entropy.join(":")));
  const key = await crypto.subtle.importKey("raw", fromHex(seed), { name: "HMAC", hash: "SHA-256" }, false, ["sign"]);
  let [words, used, blocks] = [new DataView(new ArrayBuffer(0)), 0, 0];
  return async (/** @type {number} */ bound) => {
    for (;;) {
      if (used === words.byteLength) {
        words = new DataView(await crypto.subtle.sign("HMAC", key, ascii(`${game}:${hand}:${purpose}:${mix}:${blocks++}`)));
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
 * @param {{ seats: number, dealer: number, each: number }} deal
 */
export function dealt(deck, { seats, dealer, each }) {
  const hands = Array.from({ length: seats }, () => /** @type {string[]} */ ([]));
  deck.slice(0, seats * each).forEach((card, index) => hands[(dealer + 1 + index) % seats].push(card));
  return { hands, pile: [deck[seats * each]], stock: deck.slice(seats * each + 1) };
}

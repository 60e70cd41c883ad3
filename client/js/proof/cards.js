// Cards as the ledger writes them.

export const RANKS = "A23456789TJQK";

export const PACK = [..."CDHS"].flatMap((suit) => [...RANKS].map((rank) => rank + suit));

/** @type {Record<string, string>} */
const SUIT_SIGNS = { "♣": "C", "♦": "D", "♥": "H", "♠": "S" };

/** @param {string} card */
const place = (card) => (card === "JK" ? PACK.length : PACK.indexOf(card));

/** @param {string[]} cards */
export const sorted = (cards) => [...cards].sort((a, b) => place(a) - place(b));

/** @type {(a: string[], b: string[]) => boolean} */
export const areSame = (a, b) => String(sorted(a)) === String(sorted(b));

/**
 * Removes the earliest copy of each of `gone`. Null if one of them is not there.
 * @type {(cards: string[], gone: string[]) => string[] | null}
 */
export function without(cards, gone) {
  const rest = [...cards];
  for (const card of gone) {
    if (!rest.includes(card)) return null;
    rest.splice(rest.indexOf(card), 1);
  }
  return rest;
}

/**
 * A command or a practice deck, with `7h`, `10H` and `7♥` written as the server writes them.
 * @param {any} value
 * @returns {any}
 */
export function spelled(value) {
  if (Array.isArray(value)) return value.map(spelled);
  if (value && typeof value === "object") {
    return Object.fromEntries(Object.entries(value).map(([name, each]) => [name, spelled(each)]));
  }
  if (typeof value !== "string") return value;
  const card = value
    .trim()
    .toUpperCase()
    .replace("10", "T")
    .replace(/[♣♦♥♠]\p{Mn}?/u, (sign) => SUIT_SIGNS[sign[0]]);
  return place(card) < 0 ? value : card;
}

// Names the groups that a player makes in a hand whose melds are held, and not laid. The names are
// only a guide: the server scores the best arrangement of the cards, however they are grouped.

/** @import { View } from "../types.js" */

const [LADDER, SHORTEST] = ["A23456789TJQK", 3];

/**
 * Whether these cards lie within one run of that length.
 * @type {(cards: string[], length: number, mayAceBeHigh: boolean) => boolean}
 */
function fitARun(cards, length, mayAceBeHigh) {
  if (length > LADDER.length || new Set(cards).size < cards.length) return false;
  if (cards.some((card) => card === "JK" || card[1] !== cards[0][1])) return false;
  const low = cards.map((card) => LADDER.indexOf(card[0]));
  const readings = mayAceBeHigh ? [low, low.map((rung) => rung || LADDER.length)] : [low];
  return readings.some((rungs) => Math.max(...rungs) - Math.min(...rungs) < length);
}

/**
 * Returns the kind of meld that the cards make, in any order, or null if they make none.
 * @type {(cards: string[], view: Pick<View, "commands" | "wilds">) => string | null}
 */
export function meldKind(cards, { commands, wilds }) {
  // The rules allow declaring only with aces low or high, and knocking only with aces low.
  const declares = commands.includes("declare");
  const naturals = cards.filter((card) => !wilds.includes(card));
  if (cards.length < SHORTEST) return null;
  if (declares && fitARun(cards, cards.length, true)) return "Pure run";
  if (fitARun(naturals, cards.length, declares)) return "Run";
  const isOneRank = naturals.every((card) => card[0] === naturals[0][0]);
  return isOneRank && new Set(naturals).size === naturals.length ? "Set" : null;
}

/** @param {Pick<View, "commands">} view */
export const holdsMelds = ({ commands }) =>
  commands.includes("knock") || commands.includes("declare");

// Short summaries of what a view shows. The same summaries can be built from the record, so that
// the two can be compared.

/** @import { Occupant, Fingerprint, View } from "../types.js" */

import { sorted } from "./cards.js";

/**
 * @param {{ status: string, hand: number, seats: (Occupant | null)[], scores: number[],
 *   winners: number[] }} table
 */
export function tableFingerprint({ status, hand, seats, scores, winners }) {
  const who = seats.map(
    (seat) => `${seat?.player ?? seat?.bot ?? ""}${seat?.key ? `/${seat.key.slice(0, 16)}` : ""}`,
  );
  return `${status}, hand ${hand}; seats ${who}; scores ${scores}; winners ${winners}`;
}

/**
 * Bots get a separate fingerprint, because a player's id may look like a bot's level.
 * @param {(Occupant | null)[]} seats
 */
export const botsFingerprint = (seats) => seats.map((seat) => seat?.bot ?? "").join();

/**
 * @param {{ pile: string[], melds: string[][], counts: number[], stock: number, cut?: string,
 *   wilds?: string[] }} cards
 */
export const cardsFingerprint = ({ pile, melds, counts, stock, cut, wilds }) =>
  `pile ${pile.join(" ")}; melds ${melds.map((meld) => meld.join(" "))}; ` +
  `holding ${counts}; stock ${stock}${cut ? `; cut ${cut}; wild ${wilds}` : ""}`;

/** @param {string[]} cards */
export const handFingerprint = (cards) => sorted(cards).join(" ");

/**
 * @param {View} view
 * @returns {Fingerprint}
 */
export function fingerprintOf({
  seq,
  status,
  hand,
  seats,
  winners,
  you,
  melds,
  discard_pile: pile,
  stock_count: stock,
  cut,
  wilds,
}) {
  /** @type {(items: View[], name: string) => any[]} */
  const all = (items, name) => items.map((item) => item[name]);
  return {
    seq,
    seat: you?.seat ?? null,
    table: tableFingerprint({ status, hand, seats, scores: all(seats, "score"), winners }),
    bots: botsFingerprint(seats),
    cards: cardsFingerprint({
      pile,
      melds: all(melds, "cards"),
      counts: all(seats, "card_count"),
      stock,
      cut,
      wilds,
    }),
    hand: handFingerprint(you?.cards ?? []),
  };
}

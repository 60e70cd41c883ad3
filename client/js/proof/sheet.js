// Builds a hand's score sheet, using only its hashed events.

/** @import { GameEvent, Sheet } from "../types.js" */

import { isMove, isWhole } from "./shapes.js";

/**
 * @param {GameEvent[]} events The hand's events, up to its `hand_ended`.
 * @returns {Sheet | null}
 */
export function sheetOf(events) {
  const ended = events.at(-1);
  if (!ended || !isWhole(ended)) return null;
  const {
    reason,
    cards_left: cardsLeft,
    showdown,
    points,
    scores,
    eliminated = [],
    rejoined = [],
    feet_left: feetLeft = [],
    bonuses = [],
  } = ended.data;
  const moves = events.filter((event) => isMove(event) && isWhole(event)).map(({ data }) => data);
  const tabled = moves
    .filter((move) => move.points && move.cards)
    .map((move) => ({ seat: move.seat, cards: move.cards, points: move.points }));
  const dropped = events
    .filter((event) => event.type === "dropped" && isWhole(event))
    .map(({ data }) => data.seat);
  const sides =
    events.find((event) => event.type === "hand_dealt" && isWhole(event))?.data.sides ?? [];
  return {
    dropped,
    eliminated,
    rejoined,
    reason,
    lastMover: moves.at(-1)?.seat ?? null,
    tabled,
    cardsLeft,
    feetLeft,
    bonuses,
    sides,
    showdown,
    points,
    scores,
  };
}

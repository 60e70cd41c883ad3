// The board's text about a view, in the notation that `prose` renders.

/** @import { View } from "../types.js" */

import { counted } from "../lib/time.js";

/** @param {number} points */
export const minus = (points) => String(points).replace("-", "−");

/** @param {View} view */
export function progress(view) {
  const { hand, options, lowest_wins: lowestWins, practice } = view;
  const { hands, target } = options;
  const end = target && !practice && `${lowestWins ? "limit" : "to"} ${target}`;
  return [
    `hand ${hand}${hands ? ` of ${hands}` : ""}`,
    view.stake !== null && `worth ${view.stake}`,
    view.doubled && "doubled",
    end,
    lowestWins && "low wins",
    practice && "practice",
  ]
    .filter(Boolean)
    .join(" · ");
}

/** @param {View} view */
export const doubling = ({ doubled }) =>
  doubled ? "The upcard was a spade, so this hand counts double." : "";

/**
 * Gives null where nobody buys, or where there is no limit.
 * @type {(view: View, seat: number) => string | null}
 */
export function buysLeft({ options: { buys: allowed }, seats }, seat) {
  if (typeof allowed !== "number") return null;
  const left = allowed - seats[seat].buys;
  return `${left ? counted(left, "buy") : "no buys"} left`;
}

/** @param {View} view */
export function goal(view) {
  const { goal: text, you, seats, melds_belong_to_sides: isBySide } = view;
  if (view.stake !== null) return `Meld eleven cards to win ${counted(view.stake, "point")}.`;
  if (you && !isBySide && seats[you.seat].down) return "You are down. Now get rid of your cards.";
  return text;
}

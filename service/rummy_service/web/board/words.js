// The board's text about a view, in the notation that `prose` renders.

/** @import { View } from "../types.js" */

import { counted } from "../lib/time.js";
import { hasOffers } from "./offer.js";

/** @param {number} points */
export const minus = (points) => String(points).replace("-", "−");

/**
 * What a hand with a card on offer is worth. Only the goal says so, once drawn hands add to it.
 * @param {View} view
 */
const worth = (view) => Number(/worth (\d+)/.exec(view.goal)?.[1] ?? 1);

/** @param {View} view */
export function progress(view) {
  const { hand, options, lowest_wins: lowestWins, practice } = view;
  const { hands, target } = options;
  const end = target && !practice && `${lowestWins ? "limit" : "to"} ${target}`;
  return [
    `hand ${hand}${hands ? ` of ${hands}` : ""}`,
    hasOffers(view) && `worth ${worth(view)}`,
    end,
    lowestWins && "low wins",
    practice && "practice",
  ]
    .filter(Boolean)
    .join(" · ");
}

/** @param {View} view */
export function goal(view) {
  const { goal: text, you, seats, melds_belong_to_sides: isBySide } = view;
  if (hasOffers(view)) return `Meld eleven cards to win ${counted(worth(view), "point")}.`;
  if (you && !isBySide && seats[you.seat].down) return "You are down. Now get rid of your cards.";
  return text;
}

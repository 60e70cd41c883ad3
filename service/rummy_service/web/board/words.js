// The board's text about a view, in the notation that `prose` renders.

/** @import { View } from "../types.js" */

/** @param {number} points */
export const minus = (points) => String(points).replace("-", "−");

/** @param {View} view */
export function progress({ hand, options: { hands, target }, lowest_wins: lowestWins, practice }) {
  const end = target && !practice && `${lowestWins ? "limit" : "to"} ${target}`;
  return [
    `hand ${hand}${hands ? ` of ${hands}` : ""}`,
    end,
    lowestWins && "low wins",
    practice && "practice",
  ]
    .filter(Boolean)
    .join(" · ");
}

/** @param {View} view */
export function goal({ goal: text, you, seats, melds_belong_to_sides: isBySide }) {
  if (you && !isBySide && seats[you.seat].down) return "You are down. Now get rid of your cards.";
  return text;
}

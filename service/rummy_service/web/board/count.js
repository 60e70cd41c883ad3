// The count of a hand, in games where melds are held and not laid.

/** @import { View } from "../types.js" */

/**
 * After the draw, the count leaves out the card to be thrown.
 * @param {View} view
 * @param {string} [thrown] The card that the player has picked, if it is the only one.
 */
export function ownCount({ you }, thrown) {
  if (typeof you?.deadwood !== "number") return "";
  const left = you.deadwood_without ?? {};
  if (thrown && thrown in left) return `Your count is ${left[thrown]} without that card. `;
  const counts = Object.values(left);
  const throwsNothing = you.legal.some((each) => each.type === "knock" && !each.card);
  return counts.length && !throwsNothing
    ? `Your count is ${Math.min(...counts)} after the best discard. `
    : `Your count is ${you.deadwood}. `;
}

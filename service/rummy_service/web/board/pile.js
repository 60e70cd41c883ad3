// The discard pile, with the terms on which it can be taken.

/** @import { Child, View } from "../types.js" */

import { cardFace, cardName } from "../lib/cards.js";
import { h } from "../lib/dom.js";

const FROZEN = "It is frozen, so taking it needs two natural cards of the top card's rank.";

/** Whether a card freezes a pile that holds it. @type {(card: string, view: View) => boolean} */
export const freezes = (card, { wilds }) => wilds.includes(card) || /3[DH]/.test(card);

/**
 * What limits the taking of a pile that goes whole or in a block, as a label and as a sentence.
 * @type {(view: View) => [label: string, why: string] | []}
 */
function restriction({ discard_pile: cards, pile_take_count: taken, wilds }) {
  const top = cards.at(-1);
  if (!top || taken === null) return [];
  if (wilds.includes(top)) return ["Blocked", "Nobody can take it while a wild card is on top."];
  if (top[0] === "3") return ["Blocked", "Nobody can take it while a three is on top."];
  return taken < cards.length ? [`Top ${taken}`, `Only its top ${taken} cards are taken.`] : [];
}

/**
 * Draws the whole discard pile if cards may be taken from deep in it, and otherwise only the top.
 * @type {(view: View, isLive: boolean) => Child}
 */
export function pile(view, isLive) {
  const { length } = view.discard_pile;
  const cards = view.discard_pile.slice(view.pile_is_spread ? 0 : -1);
  const own = (/** @type {number} */ count) =>
    isLive && { "data-spot": "pile", "data-count": count, "data-key": `pile-${count}` };
  const tag = isLive ? "button" : "span";
  const isFrozen = length > 0 && view.pile_is_frozen;
  const freezer = isFrozen && view.discard_pile.slice(0, -1).find((card) => freezes(card, view));
  const [label, why] = restriction(view);
  const terms = [why, isFrozen && FROZEN, freezer && `It holds the ${cardName(freezer)}.`]
    .filter(Boolean)
    .join(" ");
  const faces = cards.map((card, index) => {
    const wild = view.wilds.includes(card) && "wild";
    return cardFace(card, tag, {
      class: wild,
      "aria-label": `Discard pile: ${cardName(card)}${wild && card !== "JK" ? ", wild" : ""}`,
      title: terms || null,
      ...own(cards.length - index),
    });
  });
  return [
    h(
      "span",
      { class: ["fan", freezer && "over-a-freezer"] },
      faces.length
        ? faces
        : h(tag, {
            class: "card gap",
            "aria-label": "Discard pile: empty",
            role: !isLive && "img",
            ...own(1),
          }),
    ),
    view.pile_take_count !== null &&
      h(
        "span",
        { class: ["caption", isFrozen && "frozen"] },
        label && h("b", { class: ["restriction", label === "Blocked" && "blocked"] }, label),
        `${isFrozen ? "Frozen" : "Pile"} ${length}`,
      ),
  ];
}

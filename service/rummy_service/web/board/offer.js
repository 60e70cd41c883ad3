// The middle of a table that is played from a card on offer: that card, the buried ones, and each
// seat's own melds.

/** @import { Child, View } from "../types.js" */
/**
 * @typedef {{ cards: string[], isWrong: boolean }[]} Drafted
 *   The player's melds as they would lie, while they are being rearranged.
 */

import { cardFace, cardName, cardRow } from "../lib/cards.js";
import { h } from "../lib/dom.js";
import { counted } from "../lib/time.js";

const TO_WIN = 11;

/** @param {Pick<View, "commands">} view */
export const hasOffers = ({ commands }) => commands.includes("arrange");

/** @type {(view: View, seat: number | undefined) => string[][]} */
export const meldsOf = ({ melds }, seat) =>
  melds.flatMap(({ owner, cards }) => (owner === seat ? [cards] : []));

/** @param {View} view */
export function buried({ discard_pile: pile, on_offer: offer }) {
  const count = pile.length - Number(Boolean(offer));
  return h(
    "figure",
    { class: "buried" },
    h("span", {
      class: ["card", count ? "back" : "gap"],
      role: "img",
      "aria-label": `${counted(count, "card")} buried, and out of play`,
    }),
    h("figcaption", { "aria-hidden": true }, `Buried ${count}`),
  );
}

/** @type {(view: View, isLive: boolean) => Child} */
export function offerSlot({ on_offer: card, phase }, isLive) {
  const own = isLive && { "data-spot": "pile", "data-count": 1, "data-key": "pile-1" };
  const [tag, state] = [
    /** @type {"button" | "span"} */ (isLive ? "button" : "span"),
    phase === "forced" ? "Forced" : "On offer",
  ];
  return [
    h(
      "span",
      { class: "fan" },
      card
        ? cardFace(card, tag, {
            class: ["offered", phase === "forced" && "forced"],
            "aria-label": `${state}: ${cardName(card)}`,
            ...own,
          })
        : h(tag, {
            class: "card gap",
            "aria-label": "No card is on offer",
            role: !isLive && "img",
            ...own,
          }),
    ),
    h("span", { class: "caption", "aria-hidden": true }, card && state),
  ];
}

/** @type {(view: View, names: string[], isLive: boolean) => Child} */
export function whoseOffer({ on_offer: card, phase, turn, you }, names, isLive) {
  if (!card || turn === null) return null;
  return h(
    "strong",
    { class: ["whose", "clipped", phase === "forced" && "forced"] },
    phase === "forced" ? "Forced on " : "Offered to ",
    isLive && turn === you?.seat ? "you" : h("bdi", {}, names[turn]),
  );
}

/** @type {(drafted: Drafted) => Child} */
function ownMelds(drafted) {
  /** @type {(place: number, text: string, name: string) => HTMLElement} */
  const slot = (place, text, name) =>
    h(
      "button",
      {
        type: "button",
        class: "slot",
        "data-key": `slot-${place}`,
        "aria-label": name,
        "data-home": place === drafted.length,
      },
      text,
    );
  /** @type {(place: number, look: unknown, ...children: Child[]) => HTMLElement} */
  const item = (place, look, ...children) =>
    h("li", { class: ["meld", look], "data-spot": "draft", "data-place": place }, children);
  return [
    drafted.map(({ cards, isWrong }, place) =>
      item(
        place,
        isWrong && "wrong",
        h(
          "span",
          { class: "fan" },
          cards.map((card) =>
            cardFace(card, "button", { "data-key": `laid-${card}`, "data-card": card }),
          ),
        ),
        slot(place, "+", `Add to ${cards.map(cardName).join(", ")}`),
      ),
    ),
    item(drafted.length, "new", slot(drafted.length, "New meld", "New meld")),
  ];
}

/**
 * Draws each seat's melds, with the player's own nearest to their hand.
 * @type {(view: View, names: string[], from: number | undefined, drafted?: Drafted) => Child}
 */
export const seatsMelds = (view, names, from, drafted) =>
  view.seats
    .toSorted((a, b) => Number(a.seat === from) - Number(b.seat === from))
    .map(({ seat }) => {
      const own = seat === from && drafted;
      const [lying, title] = [meldsOf(view, seat), own ? "Your melds" : names[seat]];
      const [count, planned] = [lying.flat().length, own && own.flatMap(({ cards }) => cards)];
      return h(
        "li",
        {
          class: ["side-melds", own ? "yours" : "theirs"],
          "aria-label": title,
          "data-spot": drafted && (own ? "draft" : "theirs"),
          "data-melds-of": seat,
          "data-repeats": Boolean(own),
        },
        h(
          "p",
          {},
          h("bdi", { class: "clipped" }, title),
          h("span", {}, `${count} of ${TO_WIN} melded`),
          planned && planned.length > count && h("b", {}, `${planned.length} in this draft`),
        ),
        h(
          "ul",
          {},
          own ? ownMelds(own) : lying.map((cards) => h("li", { class: "meld" }, cardRow(cards))),
        ),
      );
    });

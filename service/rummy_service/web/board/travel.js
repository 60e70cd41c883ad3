// Animates cards across the table, so that players see who took what.

/** @import { Board } from "./board.js" */
/** @import { GameEvent } from "../types.js" */
/**
 * @typedef {{ cards: (string | null)[], from: string, to: string }} Trip
 *   The places are selectors, or `seat`. A null card is face down.
 */

import { transferIn } from "/client/proof/transfers.js";
import { cardBack, cardFace } from "../lib/cards.js";

const [TRIP_MS, APART_MS, MOST_SHOWN, WIDTH] = [420, 60, 8, 56];
const [STOCK, PILE] = [".stock .card", ".pile .card:last-child"];

/** @type {(event: GameEvent) => Trip[]} */
function tripsOf(event) {
  if (event.type === "stock_reshuffled")
    return [{ cards: [null, null, null], from: PILE, to: STOCK }];
  if (event.type === "card_turned") return [{ cards: [event.data.card], from: STOCK, to: PILE }];
  if (event.type === "arranged") {
    const to = `[data-melds-of="${event.data.seat}"]`;
    return [
      { cards: [event.data.card], from: PILE, to },
      { cards: event.data.cards, from: "seat", to },
    ];
  }
  if (event.type === "hand_dealt") {
    return event.data.card_counts.flatMap((count, seat) =>
      count ? [{ cards: [null, null], from: STOCK, to: `[data-seat="${seat}"]` }] : [],
    );
  }
  const { gives = [], target, takes = [], source } = transferIn(event) ?? {};
  const meld = "meld" in event.data ? `[data-meld="${event.data.meld}"]` : "";
  const places = { stock: STOCK, pile: PILE, meld, red_threes: ".melds" };
  /** @type {Trip[]} */
  const trips = target ? [{ cards: gives, from: "seat", to: places[target] }] : [];
  // A foot lies at its own seat, so it has nowhere to travel.
  if (!source || source === "foot") return trips;
  const { card = null } = /** @type {{ private?: { card?: string } }} */ (event).private ?? {};
  return [
    ...trips,
    { cards: source === "stock" ? [card] : takes, from: places[source], to: "seat" },
  ];
}

/**
 * Called once the board shows the event's outcome.
 * @param {Board} board
 * @param {GameEvent} event
 * @param {number | undefined} own The seat whose cards are in front.
 */
export function travel({ root, hand }, event, own) {
  if (document.hidden || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const seat = "seat" in event.data ? event.data.seat : undefined;
  /** @type {(place: string, card: string | null) => Element | null} */
  const find = (place, card) => {
    if (place !== "seat") return root.querySelector(place);
    if (seat !== own) return root.querySelector(`[data-seat="${seat}"]`);
    const copies = hand.element.querySelectorAll(`.fresh[data-key^="${card}"]`);
    return copies[copies.length - 1] ?? hand.element;
  };
  for (const { cards, from, to } of tripsOf(event)) {
    for (const [index, card] of cards.slice(0, MOST_SHOWN).entries()) {
      const [start, end] = [find(from, card), find(to, card)];
      if (start && end) fly(root, card ? cardFace(card) : cardBack(), start, end, index * APART_MS);
    }
  }
}

/**
 * @type {(root: HTMLElement, card: HTMLElement, from: Element, to: Element, delay: number) => void}
 */
function fly(root, card, from, to, delay) {
  const at = (/** @type {Element} */ place) => {
    const { left, top, width, height } = place.getBoundingClientRect();
    const scale = place.matches(".card") ? height / (1.4 * WIDTH) : 0.7;
    const x = left + width / 2 - WIDTH / 2;
    const y = top + height / 2 - 0.7 * WIDTH;
    return `translate(${x}px, ${y}px) scale(${scale})`;
  };
  card.classList.add("travelling");
  card.ariaHidden = "true";
  root.append(card);
  const start = at(from);
  let end = at(to);
  const frames = () => [
    { transform: start, opacity: 1 },
    { transform: end, opacity: 1, offset: 0.85 },
    { transform: end, opacity: 0 },
  ];
  const trip = card.animate(frames(), {
    duration: TRIP_MS,
    delay,
    easing: "ease-out",
    fill: "both",
  });
  trip.addEventListener("finish", () => card.remove());
  // A card's place in the hand can move while it flies there, as when a second card is drawn.
  const aim = () => {
    if (!card.isConnected || !to.isConnected) return;
    const before = end;
    end = at(to);
    // New keyframes hold an animation up, so it would never end if each frame gave it some.
    if (end !== before) /** @type {KeyframeEffect} */ (trip.effect).setKeyframes(frames());
    requestAnimationFrame(aim);
  };
  if (to.matches(".hand .card")) requestAnimationFrame(aim);
}

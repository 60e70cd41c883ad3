// Animates cards across the table, so that players see who took what.

/** @import { Board } from "./board.js" */
/** @import { ForEach, GameEvent } from "../types.js" */
/**
 * @typedef {{ cards: (string | null)[], from: string, to: string }} Trip
 *   The places are selectors, or `seat`. A null card is face down.
 */

import { cardBack, cardFace } from "../lib/cards.js";

const [TRIP_MS, APART_MS, MOST_SHOWN, WIDTH] = [420, 60, 8, 56];
const [STOCK, PILE] = [".stock .card", ".pile .card:last-child"];

const stay = () => [];
/** @type {(event: { data: { card: string } }) => Trip[]} */
const thrown = ({ data }) => [{ cards: [data.card], from: "seat", to: PILE }];
/** @type {(event: { data: { cards: string[], meld: number } }) => Trip[]} */
const tabled = ({ data }) => [{ cards: data.cards, from: "seat", to: `[data-meld="${data.meld}"]` }];
/** @type {(cards: string[], meld: number) => Trip[]} */
const swapped = (cards, meld) => [...tabled({ data: { cards, meld } }), { cards: ["JK"], from: `[data-meld="${meld}"]`, to: "seat" }];

/** @type {ForEach<GameEvent, void, Trip[]>} */
const TRIPS = {
  stock_drawn: (event) => [{ cards: [event.private?.card ?? null], from: STOCK, to: "seat" }],
  discard_taken: ({ data }) => [{ cards: data.cards, from: PILE, to: "seat" }],
  discarded: thrown,
  knocked: thrown,
  declared: thrown,
  melded: tabled,
  laid_off: tabled,
  joker_swapped: ({ data }) => swapped([data.card], data.meld),
  joker_freed: ({ data }) => swapped(data.cards, data.meld),
  hand_dealt: ({ data }) => data.card_counts.flatMap((count, seat) => (count ? [{ cards: [null, null], from: STOCK, to: `[data-seat="${seat}"]` }] : [])),
  red_three_laid: ({ data, private: own }) => [{ cards: [data.card], from: "seat", to: ".melds" }, ...(data.replaced ? [{ cards: [own?.card ?? null], from: STOCK, to: "seat" }] : [])],
  stock_reshuffled: () => [{ cards: [null, null, null], from: PILE, to: STOCK }],
  game_created: stay, seat_taken: stay, entropy_revealed: stay, seat_left: stay, seat_freed: stay, game_cancelled: stay,
  dropped: stay, passed: stay, discard_declined: stay, buy_asked: stay, went_down: stay, resigned: stay, went_away: stay,
  returned: stay, clock_restarted: stay, game_stopped: stay, foot_taken: stay, hand_ended: stay, game_ended: stay,
};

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
    return hand.element.querySelector(`.fresh[data-key^="${card}"]`) ?? hand.element;
  };
  for (const { cards, from, to } of TRIPS[event.type]?.(/** @type {never} */ (event)) ?? []) {
    for (const [index, card] of cards.slice(0, MOST_SHOWN).entries()) {
      const [start, end] = [find(from, card), find(to, card)];
      if (start && end) fly(root, card ? cardFace(card) : cardBack(), start, end, index * APART_MS);
    }
  }
}

/** @type {(root: HTMLElement, card: HTMLElement, from: Element, to: Element, delay: number) => void} */
function fly(root, card, from, to, delay) {
  const at = (/** @type {Element} */ place) => {
    const { left, top, width, height } = place.getBoundingClientRect();
    const scale = place.matches(".card") ? height / (1.4 * WIDTH) : 0.7;
    return `translate(${left + width / 2 - WIDTH / 2}px, ${top + height / 2 - 0.7 * WIDTH}px) scale(${scale})`;
  };
  card.classList.add("travelling");
  card.ariaHidden = "true";
  root.append(card);
  const frames = [{ transform: at(from), opacity: 1 }, { transform: at(to), opacity: 1, offset: 0.85 }, { transform: at(to), opacity: 0 }];
  card.animate(frames, { duration: TRIP_MS, delay, easing: "ease-out", fill: "both" }).addEventListener("finish", () => card.remove());
}

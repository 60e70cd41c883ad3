// Applies one event to a view, so that moves can be shown one at a time. It never adds legal moves:
// only the server offers those.

/** @import { Api, ForEach, GameEvent, View } from "../types.js" */

import { without } from "../lib/cards.js";

const BOOK = 7;

/** @type {(view: View, seat: number) => View["seats"]} */
const sideOf = ({ sides, seats }, seat) => (sides.find((side) => side.includes(seat)) ?? []).map((each) => seats[each]);

/** @type {(view: View, seat: number, cards: (string | undefined)[]) => void} */
function gain({ seats, you }, seat, cards) {
  seats[seat].card_count += cards.length;
  if (you?.seat === seat) you.cards.push(...cards.flatMap((card) => card ?? []));
}

/** @type {(view: View, seat: number, cards: string[]) => void} */
function shed({ seats, you }, seat, cards) {
  seats[seat].card_count -= cards.length;
  if (you?.seat === seat) you.cards = without(you.cards, cards) ?? you.cards;
}

/** @type {(event: { data: { seat: number, card: string } }, view: View) => void} */
function thrown({ data }, view) {
  shed(view, data.seat, [data.card]);
  view.discard_pile.push(data.card);
  view.pile_is_frozen ||= view.melds_belong_to_sides && view.wilds.includes(data.card);
}

/** @type {(event: Api["MeldedEvent"] | Api["LaidOffEvent"], view: View) => void} */
function tabled({ data: { seat, cards, meld, kind, result, points } }, view) {
  shed(view, seat, cards);
  for (const each of sideOf(view, seat)) each.hand_points += points;
  const isBook = view.melds_belong_to_sides && result.length >= BOOK;
  const book = !isBook ? null : result.some((card) => view.wilds.includes(card)) ? "dirty" : "clean";
  view.melds[meld - 1] = { id: meld, kind, owner: view.melds[meld - 1]?.owner ?? seat, cards: result, laid_by: [], stands_for: [], book };
}

/** @type {(view: View, given: string[], swap: { seat: number, meld: number, result: string[] }) => void} */
function swapped(view, given, { seat, meld, result }) {
  shed(view, seat, given);
  gain(view, seat, ["JK"]);
  view.melds[meld - 1].cards = result;
}

/** @type {(view: View, scores: number[]) => void} */
const scored = ({ seats }, scores) => seats.forEach((seat) => Object.assign(seat, { score: scores[seat.seat], hand_points: 0 }));

const nothing = () => {};

/** @type {ForEach<GameEvent, View, unknown>} */
const CHANGES = {
  hand_dealt({ data, private: own }, view) {
    Object.assign(view, { hand: data.hand, dealer: data.dealer, stock_count: data.stock_count, discard_pile: [...(data.covered ?? []), data.upcard], melds: [] });
    for (const seat of view.seats) Object.assign(seat, { card_count: data.card_counts[seat.seat], down: false, dropped: false, red_threes: [], foot_count: data.foot_count ?? 0 });
    if (view.you) Object.assign(view.you, { cards: own?.cards ?? [], melds: null, deadwood: null });
  },
  stock_drawn({ data, private: own }, view) {
    view.stock_count -= 1;
    gain(view, data.seat, [own?.card]);
  },
  discard_taken({ data }, view) {
    view.discard_pile.length -= data.cards.length;
    gain(view, data.seat, data.cards);
  },
  discarded: thrown,
  knocked: thrown,
  declared: thrown,
  melded: tabled,
  laid_off: tabled,
  joker_swapped: ({ data }, view) => swapped(view, [data.card], data),
  joker_freed: ({ data }, view) => swapped(view, data.cards, data),
  red_three_laid({ data, private: own }, view) {
    shed(view, data.seat, [data.card]);
    view.seats[data.seat].red_threes.push(data.card);
    view.stock_count -= Number(data.replaced);
    if (data.replaced) gain(view, data.seat, [own?.card]);
  },
  foot_taken({ data, private: own }, view) {
    gain(view, data.seat, own?.cards ?? Array(view.seats[data.seat].foot_count));
    view.seats[data.seat].foot_count = 0;
  },
  went_down: ({ data }, view) => sideOf(view, data.seat).forEach((seat) => Object.assign(seat, { down: true, first_meld: null })),
  dropped: ({ data }, view) => (view.seats[data.seat].dropped = true),
  resigned: ({ data }, view) => (view.seats[data.seat].resigned = true),
  went_away: ({ data }, view) => (view.seats[data.seat].away = true),
  returned: ({ data }, view) => (view.seats[data.seat].away = false),
  stock_reshuffled: ({ data }, view) => Object.assign(view, { stock_count: data.stock_count, discard_pile: view.discard_pile.slice(-1) }),
  game_stopped: ({ data }, view) => (view.stopped_by = data.by),
  hand_ended({ data }, view) {
    scored(view, data.scores);
    for (const seat of data.eliminated ?? []) view.seats[seat].eliminated = true;
  },
  game_ended({ data }, view) {
    scored(view, data.scores);
    Object.assign(view, { status: "finished", winners: data.winners });
  },
  passed: nothing, discard_declined: nothing, buy_asked: nothing, clock_restarted: nothing,
  game_created: nothing, seat_taken: nothing, entropy_revealed: nothing, seat_left: nothing, seat_freed: nothing, game_cancelled: nothing,
};

/**
 * Whether the event is another seat's answer to a buy that this seat can still answer.
 * @type {(event: GameEvent, seat: number) => boolean}
 */
export const leavesTheOfferOpen = ({ type, data }, seat) => (type === "passed" || type === "buy_asked") && data.next.phase === "buy" && data.next.to_act.includes(seat);

/** @type {(before: View, event: GameEvent) => View} */
export function advance(before, event) {
  const view = structuredClone({ ...before, seq: event.seq });
  if (view.you && !leavesTheOfferOpen(event, view.you.seat)) view.you.legal = [];
  if ("next" in event.data) Object.assign(view, event.data.next);
  CHANGES[event.type]?.(/** @type {never} */ (event), view);
  return view;
}

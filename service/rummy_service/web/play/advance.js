// Applies one event to a view, so that moves can be shown one at a time. It never adds legal moves:
// only the server offers those.

/** @import { Api, ForEach, GameEvent, View } from "../types.js" */
/** @import { Transfer } from "/client/proof/transfers.js" */

import { transferIn } from "/client/proof/transfers.js";
import { hasOffers, meldsOf } from "../board/offer.js";
import { freezes } from "../board/pile.js";
import { without } from "../lib/cards.js";

const BOOK = 7;
const WITH_AN_OFFER = ["draw", "turned", "forced"];

/** @type {(view: View, seat: number) => View["seats"]} */
const sideOf = ({ sides, seats }, seat) =>
  (sides.find((side) => side.includes(seat)) ?? []).map((each) => seats[each]);

/**
 * Moves cards into and out of a seat's hand. The event's own change then remakes any meld.
 * @type {(view: View, transfer: Transfer, own?: { card?: string, cards?: string[] }
 *   | null) => void}
 */
function moveCards(view, { seat, gives, target, takes, source }, own) {
  const [mover, { you }] = [view.seats[seat], view];
  mover.card_count += takes.length - gives.length;
  if (source === "pile") view.discard_pile.length -= takes.length;
  if (source === "stock") {
    view.stock_count -= 1;
    mover.card_count += 1;
  }
  if (source === "foot") {
    mover.card_count += mover.foot_count;
    mover.foot_count = 0;
  }
  if (target === "red_threes") mover.red_threes.push(...gives);
  if (target === "pile") view.discard_pile.push(...gives);
  if (you?.seat === seat) {
    const faceDown = own?.cards ?? (own?.card ? [own.card] : []);
    you.cards = [...(without(you.cards, gives) ?? you.cards), ...takes, ...faceDown];
  }
}

/** @type {(event: Api["MeldedEvent"] | Api["LaidOffEvent"], view: View) => void} */
function tabled({ data: { seat, meld, kind, result, points } }, view) {
  for (const each of sideOf(view, seat)) each.hand_points += points;
  const isBook = view.melds_belong_to_sides && result.length >= BOOK;
  const book = !isBook
    ? null
    : result.some((card) => view.wilds.includes(card))
      ? "dirty"
      : "clean";
  view.melds[meld - 1] = {
    id: meld,
    kind,
    owner: view.melds[meld - 1]?.owner ?? seat,
    cards: result,
    laid_by: [],
    stands_for: [],
    book,
  };
}

/** @type {(event: { data: { meld: number, result: string[] } }, view: View) => void} */
function swapped({ data }, view) {
  view.melds[data.meld - 1].cards = data.result;
}

/** @type {(event: Api["ArrangedEvent"], view: View) => void} */
function arranged({ data }, view) {
  view.discard_pile.pop();
  view.melds = view.seats
    .flatMap(({ seat }) =>
      (seat === data.seat ? data.melds : meldsOf(view, seat)).map((cards) => ({ seat, cards })),
    )
    .map(({ seat, cards }, place) => ({
      id: place + 1,
      kind: cards[0][0] === cards[1][0] ? "set" : "run",
      owner: seat,
      cards,
      laid_by: [],
      stands_for: [],
      book: null,
    }));
}

/** @type {(view: View, scores: number[]) => void} */
const scored = ({ seats }, scores) =>
  seats.forEach((seat) => Object.assign(seat, { score: scores[seat.seat], hand_points: 0 }));

/** Brings the terms for taking the pile up to date with its cards. @param {View} view */
function restatePile(view) {
  const { discard_pile: pile, you, seats } = view;
  view.pile_take_count = Math.min(pile.length, view.pile_take_limit ?? Infinity);
  view.pile_is_frozen =
    view.pile_is_always_frozen ||
    Boolean(you && !seats[you.seat].down) ||
    pile.some((card) => freezes(card, view));
}

const nothing = () => {};

/**
 * What each event changes, besides the cards that it transfers.
 * @type {ForEach<GameEvent, View, unknown>}
 */
const CHANGES = {
  hand_dealt({ data, private: own }, view) {
    Object.assign(view, {
      hand: data.hand,
      dealer: data.dealer,
      stock_count: data.stock_count,
      discard_pile: [...(data.covered ?? []), ...(data.upcard ? [data.upcard] : [])],
      melds: [],
    });
    for (const seat of view.seats)
      Object.assign(seat, {
        card_count: data.card_counts[seat.seat],
        down: false,
        buys: 0,
        dropped: false,
        red_threes: [],
        foot_count: data.foot_count ?? 0,
      });
    if (view.you) Object.assign(view.you, { cards: own?.cards ?? [], melds: null, deadwood: null });
  },
  discard_taken({ data }, view) {
    if (data.seat !== data.next.turn) view.seats[data.seat].buys += 1;
  },
  melded: tabled,
  laid_off: tabled,
  arranged,
  card_turned({ data }, view) {
    view.stock_count -= 1;
    view.discard_pile.push(data.card);
  },
  partner_asked: (_, view) => (view.permission = "asked"),
  partner_answered: ({ data }, view) => (view.permission = data.allow ? "given" : "refused"),
  joker_swapped: swapped,
  joker_freed: swapped,
  went_down: ({ data }, view) =>
    sideOf(view, data.seat).forEach((seat) =>
      Object.assign(seat, { down: true, first_meld: null }),
    ),
  dropped: ({ data }, view) => (view.seats[data.seat].dropped = true),
  resigned: ({ data }, view) => (view.seats[data.seat].resigned = true),
  went_away: ({ data }, view) => (view.seats[data.seat].away = true),
  returned: ({ data }, view) => (view.seats[data.seat].away = false),
  stock_reshuffled: ({ data }, view) =>
    Object.assign(view, {
      stock_count: data.stock_count,
      discard_pile: view.discard_pile.slice(-1),
    }),
  game_stopped: ({ data }, view) => (view.stopped_by = data.by),
  hand_ended({ data }, view) {
    scored(view, data.scores);
    for (const seat of data.eliminated ?? []) view.seats[seat].eliminated = true;
    for (const seat of data.rejoined ?? []) view.seats[seat].rejoins_left -= 1;
  },
  game_ended({ data }, view) {
    scored(view, data.scores);
    Object.assign(view, { status: "finished", winners: data.winners });
  },
  stock_drawn: nothing,
  discarded: nothing,
  forced: nothing,
  knocked: nothing,
  big_gin_shown: nothing,
  declared: nothing,
  red_three_laid: nothing,
  foot_taken: nothing,
  passed: nothing,
  discard_declined: nothing,
  buy_asked: nothing,
  clock_restarted: nothing,
  game_created: nothing,
  seat_taken: nothing,
  entropy_revealed: nothing,
  seat_left: nothing,
  seat_freed: nothing,
  game_cancelled: nothing,
};

/**
 * Whether the event is another seat's answer to a buy that this seat can still answer.
 * @type {(event: GameEvent, seat: number) => boolean}
 */
export const leavesTheOfferOpen = ({ type, data }, seat) =>
  (type === "passed" || type === "buy_asked") &&
  data.next.phase === "buy" &&
  data.next.to_act.includes(seat);

/** @type {(before: View, event: GameEvent) => View} */
export function advance(before, event) {
  const view = structuredClone({ ...before, seq: event.seq });
  if (view.you && !leavesTheOfferOpen(event, view.you.seat)) view.you.legal = [];
  if ("next" in event.data) Object.assign(view, event.data.next);
  const transfer = transferIn(event);
  if (transfer) moveCards(view, transfer, "private" in event ? event.private : null);
  CHANGES[event.type]?.(/** @type {never} */ (event), view);
  if (view.permission && view.turn !== before.turn) view.permission = "not_asked";
  if (view.pile_take_count !== null) restatePile(view);
  if (hasOffers(view))
    view.on_offer = (WITH_AN_OFFER.includes(view.phase ?? "") && view.discard_pile.at(-1)) || null;
  return view;
}

/** @param {View} view */
const booksIn = ({ melds }) => String(melds.flatMap(({ book }) => book ?? []));

/** The moves whose whole effect on the table `advance` knows. */
const PLAIN_MOVES = ["stock_drawn", "discard_taken", "discarded", "melded", "laid_off"];

/**
 * Applies other seats' moves to the latest view, which saves asking the server for the next. It
 * gives null if only the server can say how things stand, as when a clock starts.
 * @type {(before: View, events: GameEvent[]) => View | null}
 */
export function advanceWithoutView(before, events) {
  const own = before.you?.seat ?? -1;
  const arePlain = events.every(
    ({ type, data }) => PLAIN_MOVES.includes(type) && !("seat" in data && data.seat === own),
  );
  if (!arePlain || before.phase === "buy") return null;
  const view = events.reduce(advance, before);
  // A new book, or a wild card on a clean one, changes the goal, which only the server can word.
  if (view.to_act.includes(own) || booksIn(view) !== booksIn(before)) return null;
  if (!events.some(({ type }) => type === "discarded")) return view;
  const startsClock = view.turn_seconds && view.to_act.some((seat) => !view.seats[seat].bot);
  return startsClock ? null : { ...view, deadline: null };
}

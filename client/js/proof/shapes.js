// Validates the fields of each event, so that the other checks can rely on them.

/** @import { GameEvent, Receipt } from "../types.js" */
/** @typedef {(value: any) => boolean} Test */

/** @type {(pattern: RegExp) => Test} */
const like = (pattern) => (value) => typeof value === "string" && pattern.test(value);
/** @type {(test: Test) => Test} */
const listOf = (test) => (value) => Array.isArray(value) && value.every(test);
/** @type {(test: Test) => Test} */
const optional = (test) => (value) => value === undefined || test(value);
/** @type {(test: Test) => Test} */
const nullable = (test) => (value) => value === null || test(value);
/** @type {(fields: Record<string, Test>) => Test} */
const having = (fields) => (value) =>
  value !== null &&
  typeof value === "object" &&
  !Array.isArray(value) &&
  Object.entries(fields).every(([name, test]) => test(value[name]));

const whole = Number.isSafeInteger;
/** @type {Test} */
const count = (value) => whole(value) && value >= 0;
/** @type {Test} */
const place = (value) => whole(value) && value >= 1;
/** @type {Test} */
const flag = (value) => typeof value === "boolean";
const word = like(/^/);
const at = like(/^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z$/);
const hash = like(/^[0-9a-f]{64}$/);
const signature = like(/^[0-9a-f]{128}$/);
const card = like(/^([A2-9TJQK][CDHS]|JK)$/);
const cards = listOf(card);
const melds = listOf(cards);
const next = having({ turn: nullable(count), phase: nullable(word), to_act: listOf(count) });
const signed = optional(having({ seq: place, command: having({ type: word }), signature }));
const move = {
  seat: count,
  by: like(/^(player|bot|clock)$/),
  signed,
  bot: optional(having({ level: word })),
};
const tabling = {
  ...move,
  meld: place,
  cards,
  kind: word,
  result: cards,
  points: whole,
  stands_for: optional(listOf(word)),
};

/** @type {Record<string, Record<string, Test>>} */
const EVENTS = {
  game_created: {
    format: place,
    ruleset: word,
    revision: count,
    seats: (value) => place(value) && value <= 100,
    options: having({}),
    commitment: hash,
    host: word,
    visibility: word,
    turn_seconds: nullable(place),
    practice: nullable(having({ dealer: optional(nullable(count)), decks: optional(melds) })),
    hints: optional(flag),
    rated: optional(flag),
    players: optional(listOf(nullable(word))),
    played_as: optional(having({ hand: place, scores: listOf(whole) })),
    extended: optional(flag),
  },
  seat_taken: {
    seat: count,
    player: nullable(word),
    bot: nullable(word),
    entropy: like(/^[0-9a-f]{0,64}$/),
    key: optional(hash),
    seal: optional(hash),
  },
  entropy_revealed: { seat: count, entropy: hash, signed },
  seat_left: { seat: count, player: word },
  seat_freed: { seat: count, by: like(/^(host|clock|player)$/) },
  game_cancelled: { by: word, withheld: optional(listOf(count)) },
  hand_dealt: {
    hand: place,
    dealer: count,
    upcard: nullable(card),
    card_counts: listOf(count),
    stock_count: count,
    next,
    cut: optional(card),
    covered: optional(cards),
    foot_count: optional(count),
    sides: optional(listOf(listOf(count))),
    ranks: optional(word),
  },
  red_three_laid: { seat: count, card, replaced: flag, next },
  foot_taken: { seat: count },
  stock_drawn: { ...move, next },
  card_turned: { ...move, card, next },
  arranged: { ...move, card, cards, melds, next },
  forced: { ...move, card, from_hand: flag, next },
  discard_taken: { ...move, cards, next },
  melded: tabling,
  laid_off: { ...tabling, end: optional(word) },
  discarded: { ...move, card, next },
  knocked: { ...move, card, melds, next },
  big_gin_shown: { ...move, melds, next },
  declared: { ...move, card, melds, next },
  dropped: { ...move, points: whole, next },
  passed: { ...move, next },
  discard_declined: { ...move, next },
  buy_asked: { ...move, next },
  partner_asked: { ...move, next },
  partner_answered: { ...move, allow: flag, next },
  went_down: { ...move, melds },
  joker_swapped: { ...move, meld: place, card, result: cards },
  joker_freed: { ...move, meld: place, cards, result: cards },
  resigned: move,
  went_away: { seat: count },
  returned: move,
  clock_restarted: { since: at },
  game_stopped: { by: like(/^(host|operator|clock)$/) },
  stock_reshuffled: { stock_count: count },
  hand_ended: {
    hand: place,
    reason: word,
    cards_left: melds,
    points: listOf(whole),
    scores: listOf(whole),
    seed: hash,
    next,
    showdown: optional(
      listOf(having({ melds, laid_off: cards, deadwood: cards, count: optional(count) })),
    ),
    eliminated: optional(listOf(count)),
    rejoined: optional(listOf(count)),
    feet_left: optional(melds),
    bonuses: optional(
      listOf(having({ seat: count, reason: word, points: whole, card: optional(card) })),
    ),
  },
  game_ended: { scores: listOf(whole), winners: listOf(count) },
};

export const isKey = hash;

/** Ids are restricted because they become parts of URLs and file names. */
export const isId = like(/^\w{1,64}$/);

export const isTournament = like(/^t[0-9a-f]{16}$/);

/** A player with a token, which must be fit for a header. @param {any} player */
export const isPlayer = (player) => isId(player?.id) && like(/^[!-~]+$/)(player.token);

export const isEvent = /** @type {(value: any) => value is GameEvent} */ (
  having({
    game: word,
    seq: place,
    last: place,
    at,
    type: word,
    data: having({}),
    prev: hash,
    hash,
    text: optional(word),
  })
);

export const isReceipt = /** @type {(value: any) => value is Receipt} */ (
  having({ game: isId, seq: place, hash, key: hash, signature })
);

export const isEndorsement = having({ old: hash, new: hash, signature });

export const isView = having({
  id: word,
  seq: place,
  status: word,
  hand: count,
  seats: listOf(
    having({ player: nullable(word), bot: nullable(word), card_count: count, score: whole }),
  ),
  stock_count: count,
  discard_pile: cards,
  melds: listOf(having({ cards })),
  you: nullable(having({ seat: count, cards, legal: listOf(having({ type: word })) })),
  winners: listOf(count),
});

export const isFeed = having({
  items: listOf(having({ type: word, player: isId, game: isId })),
  next: like(/./),
});

/**
 * Whether this client knows the event's type and all its fields. One from a later release may mean
 * anything, so it neither passes nor fails.
 * @param {GameEvent} event
 */
export const isKnown = ({ type, data }) =>
  Object.hasOwn(EVENTS, type) &&
  Object.keys(data).every((name) => Object.hasOwn(EVENTS[type], name));

/**
 * Whether the event's fields are valid. Only a practice game may have `played_as`, which starts at
 * a later hand. In any other game that would let the operator pick a deal.
 * @param {GameEvent} event
 */
export const isWhole = ({ type, data }) =>
  Object.hasOwn(EVENTS, type) &&
  having(EVENTS[type])(data) &&
  (!data.played_as || Boolean(data.practice));

/** @param {GameEvent} event */
export const isMove = ({ type }) => Object.hasOwn(EVENTS, type) && EVENTS[type].by === move.by;

/**
 * Whether the clock resigned an absent seat. That happens between two hands, in the batch of
 * whichever move ended the earlier hand.
 * @param {GameEvent} event
 */
export const isGivenUpOn = ({ type, data }) => type === "resigned" && data.by === "clock";

/** @param {GameEvent | undefined} event */
export const isLast = (event) => event?.type === "game_ended" || event?.type === "game_cancelled";

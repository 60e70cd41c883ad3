// What may be said of a hand in which nothing was found wrong.
// A claim is true only if a dishonest operator could not have brought it about.

/** @import { Check, GameEvent, Verdict } from "../types.js" */
/** @import { Lobby } from "./lobby.js" */
/**
 * @typedef {object} Standing
 * @property {Lobby} lobby
 * @property {number | null} seat
 * @property {boolean} satHere Whether this client made the seat's key and entropy.
 * @property {boolean} hasResigned Whether this client sent a resignation.
 * @property {number} receiptsReach The newest event that a trusted receipt covers.
 * @property {boolean} hasUnexpectedKey
 * @property {GameEvent[]} unsignedResignations Those of signed seats.
 */

import { isGivenUpOn, isMove } from "./shapes.js";
import { dealingOf } from "./rulesets.js";

const ELSEWHERE = "A dispute or rummy verify checks";

/** @param {number[]} seats */
const named = (seats) => seats.map((seat) => `seat ${seat}`).join(" and ");

/** @param {Lobby} lobby */
const plainSeats = ({ seats }) => seats.flatMap((each, seat) => (each?.player && !each.key ? [seat] : []));

/**
 * @param {GameEvent[]} events The hand's, up to its `hand_ended`.
 * @param {Standing} standing
 * @returns {{ verdict: Verdict, checks: Check[] }}
 */
export function claimsOf(events, standing) {
  const end = /** @type {GameEvent} */ (events.at(-1)).seq;
  const moves = events.filter((event) => isMove(event) && !isGivenUpOn(event));
  const unsigned = standing.unsignedResignations.filter(({ seq }) => seq < end);
  const [record, deal] = [ofRecord(end, standing), ofDeal(standing)];
  /** @type {Check[]} */
  const checks = [
    { topic: "record", ...record },
    { topic: "deal", ...deal },
    { topic: "movers", ...ofMovers(moves, unsigned, standing) },
    { topic: "score", ok: null, text: `The scores add up. That the rules allow each move and give these points is the server's word. ${ELSEWHERE} it.` },
  ];
  if (moves.some(({ data }) => data.by !== "player")) {
    checks.push({ topic: "bots", ok: null, text: `That the bots and the clock played as they should is the server's word. ${ELSEWHERE} it.` });
  }
  checks.push(...ofAbsence(events, standing.lobby).map((text) => ({ topic: "absence", ok: null, text })));
  return { verdict: record.ok && deal.ok && !unsigned.length ? "proved" : "unproved", checks };
}

/** @type {(events: GameEvent[], lobby: Lobby) => string[]} */
function ofAbsence(events, { givenUp }) {
  return [
    ...givenUp.map((seat) => `That the player invited to seat ${seat} declined, or that the host freed it, is the server's word.`),
    ...events.filter(isGivenUpOn).map(({ data }) => `That seat ${data.seat} was away long enough to be resigned is the server's word.`),
    ...events.filter(({ type }) => type === "game_stopped").map(({ data }) => `That it was the ${data.by} who stopped the game is the server's word.`),
  ];
}

/** @type {(end: number, standing: Standing) => Omit<Check, "topic">} */
function ofRecord(end, { receiptsReach, hasUnexpectedKey }) {
  if (receiptsReach >= end) return { ok: true, text: "The record is unbroken, and you hold the server's receipt for it." };
  const why = hasUnexpectedKey
    ? "its receipts are signed with a key that is not known as this server's, so they prove nothing"
    : "you hold no receipt for it, so the server could still change it";
  return { ok: null, text: `The record is unbroken, but ${why}.` };
}

/** @type {(standing: Standing) => Omit<Check, "topic">} */
function ofDeal({ lobby, seat, satHere }) {
  /** @param {string} why */
  const unproved = (why) => ({ ok: null, text: `Every card follows from the seed, but that it was a fair one is the server's word: ${why}.` });
  if (lobby.setup.practice) return { ok: null, text: "Every card is where it should be, but this is a practice game, whose host may stack the deck." };
  if (seat === null) return unproved("you have no seat here");
  if (!lobby.seats[seat]?.key) return unproved("your seat is not signed, so the server saw your randomness in time to choose its own");
  if (!satHere) return unproved("your seat's key was not made here");
  if (!dealingOf(lobby.setup, 1)) return unproved("this client does not know how many cards these rules deal");
  const others = plainSeats(lobby);
  const butNot = others.length ? ` That proves nothing to ${named(others)}, who did not sign.` : "";
  return { ok: true, text: `Your own sealed randomness went into the shuffle, and every card that you were shown follows from it.${butNot}` };
}

/** @type {(moves: GameEvent[], unsigned: GameEvent[], standing: Standing) => Omit<Check, "topic">} */
function ofMovers(moves, unsigned, { lobby, seat: own, satHere, hasResigned }) {
  const plain = plainSeats(lobby);
  const keys = lobby.seats.flatMap((each, seat) => (each?.key ? [`seat ${seat} has ${each.key.slice(0, 8)}`] : []));
  const byClock = lobby.seats.flatMap((_, seat) => {
    const count = new Set(moves.filter(({ data }) => data.by === "clock" && data.seat === seat).map(({ last }) => last)).size;
    return count ? [`The clock made ${count} ${count > 1 ? "moves" : "move"} for seat ${seat}, at times that are the server's word.`] : [];
  });
  const doubts = [
    plain.length && `Moves of ${named(plain)} are not signed, so who made them is the server's word.`,
    ...unsigned.map(({ data: { seat } }) =>
      (seat === own && hasResigned ? "You resigned without a signature." : `That seat ${seat} resigned is the server's word: it is not signed.`)),
    own !== null && !plain.includes(own) && !satHere && "This client cannot tell that your seat's key is yours.",
    !plain.length && !keys.length && "Only bots played.",
  ].filter(Boolean);
  const said = doubts.length ? doubts : ["Every move that a person made is signed."];
  const text = [...said, ...byClock, keys.length && `Keys, for their players to compare: ${keys.join(", ")}.`].filter(Boolean).join(" ");
  return { ok: doubts.length ? null : true, text };
}

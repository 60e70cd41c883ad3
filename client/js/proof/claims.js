// Decides what the report may claim about each hand. A claim is marked true only if a dishonest
// operator could not have faked it.

/** @import { Check, Claims, Finding, GameEvent, Topic } from "../types.js" */
/** @import { Lobby } from "./lobby.js" */
/**
 * @typedef {object} Standing
 * @property {Lobby} lobby
 * @property {number | null} seat
 * @property {boolean} satHere Whether this client made the seat's entropy.
 * @property {boolean} isOwnReveal Whether the seat's reveal is signed with a key of the player's.
 * @property {boolean} hasResigned Whether this client sent a resignation.
 * @property {number} cancelledBefore
 *   How many earlier tables were cancelled after this player revealed.
 * @property {number} receiptsReach The newest event that a trusted receipt covers.
 * @property {boolean} hasUnexpectedKey
 * @property {GameEvent[]} unsignedResignations
 */

import { isGivenUpOn, isMove } from "./shapes.js";

/**
 * The topics of `rummy verify`, in its order. Each has its wording in a caveat, and the codes of
 * its findings.
 * @type {Record<Topic, { name: string, codes: string[] }>}
 */
const TOPICS = {
  deal: {
    name: "that the deal was fair",
    codes: ["broken_commitment", "wrong_deal", "wrong_setup", "wrong_seat"],
  },
  score: { name: "the points", codes: ["wrong_score"] },
  moves: {
    name: "that each move was legal",
    codes: ["illegal_move", "early_clock", "out_of_place"],
  },
  movers: { name: "who made every move", codes: ["bad_signature", "wrong_mover", "wrong_move"] },
  bots: { name: "that the bots played fairly", codes: [] },
  record: { name: "that the record is final", codes: [] },
};

/** @type {Record<"score" | "moves", Omit<Check, "topic">>} */
const OF_RULES = {
  score: {
    ok: null,
    text:
      "The scores add up, and any winners follow from them. " +
      "That the cards give these points is the server's word.",
  },
  moves: {
    ok: null,
    text:
      "The turns went in order, and no hand ended early. " +
      "That the rules allow each move is the server's word.",
  },
};
const topics = /** @type {Topic[]} */ (Object.keys(TOPICS));

/** @param {number[]} seats */
const named = (seats) => seats.map((seat) => `seat ${seat}`).join(" and ");

/** @param {Lobby} lobby */
const plainSeats = ({ seats }) =>
  seats.flatMap((each, seat) => (each?.player && !each.key ? [seat] : []));

/** @type {(verdict: Claims["verdict"], checks: Check[]) => Claims} */
function withCaveat(verdict, checks) {
  const open = checks.filter(({ ok }) => ok === null).map(({ topic }) => TOPICS[topic].name);
  return { verdict, caveat: `Not checked: ${new Intl.ListFormat("en").format(open)}.`, checks };
}

/** @type {(verdict: "unproved" | "unchecked", text: string) => Claims} */
export const nothingClaimed = (verdict, text) =>
  withCaveat(
    verdict,
    topics.map((topic) => ({ topic, ok: null, text })),
  );

/**
 * The claims when there are findings. Once the server is caught, no topic counts as proved.
 * @type {(findings: Finding[]) => Claims}
 */
export function claimsDespite(findings) {
  /** @param {Finding} finding */
  const topicOf = (finding) =>
    topics.find((topic) => TOPICS[topic].codes.includes(finding?.code)) ?? "record";
  return withCaveat(
    "failed",
    topics.map((topic) => {
      const own = findings.filter((each) => topicOf(each) === topic).map((each) => each?.text);
      return own.length
        ? { topic, ok: false, text: own.join(" ") }
        : { topic, ok: null, text: "Unknown: the game failed another check." };
    }),
  );
}

/**
 * The claims when there are no findings. The verdict is `proved` if the deal was fair for this
 * seat, a receipt covers it, the seat played its own turns, and nothing unsigned cut the game
 * short.
 * @param {GameEvent[]} events One or more finished hands, up to the next deal.
 * @param {Standing} standing
 * @returns {Claims}
 */
export function claimsOf(events, standing) {
  const { lobby, seat } = standing;
  const end = /** @type {GameEvent} */ (events.findLast(({ type }) => type === "hand_ended")).last;
  const moves = events.filter((event) => isMove(event) && !isGivenUpOn(event));
  const interruptions = [
    ...standing.unsignedResignations.filter(({ seq }) => seq <= events[events.length - 1].seq),
    ...events.filter(({ type }) => type === "game_stopped"),
  ];
  const found = {
    deal: ofDeal(standing),
    ...OF_RULES,
    movers: ofMovers(moves, interruptions, standing),
    bots: ofBots(moves, lobby),
    record: ofRecord(end, standing),
  };
  // Silence is a usual way to decline a buy or to let a partner go out, and costs no turn.
  const lostTurn = moves.some(
    ({ type, data }) =>
      data.by === "clock" &&
      data.seat === seat &&
      type !== "partner_answered" &&
      !(type === "passed" && data.next.phase === "buy"),
  );
  const doubt =
    dealInDoubt(standing) ||
    (!found.record.ok && "you hold no receipt that is known to be this server's") ||
    (interruptions.length > 0 && "the game was cut short, and no player signed for that") ||
    (lostTurn && "the clock played a turn of yours");
  const claims = withCaveat(
    doubt ? "unproved" : "proved",
    topics.map((topic) => ({ topic, ...found[topic] })),
  );
  return doubt ? { ...claims, doubt: `${doubt[0].toUpperCase()}${doubt.slice(1)}.` } : claims;
}

/** @type {(moves: GameEvent[], lobby: Lobby) => Omit<Check, "topic">} */
function ofBots(moves, { seats }) {
  if (moves.some(({ data }) => data.by !== "player")) {
    return {
      ok: null,
      text: "That the bots and the clock played as they should is the server's word.",
    };
  }
  const people = named(seats.flatMap((each, seat) => (each?.player ? [seat] : [])));
  return {
    ok: true,
    text: `No bot moved. The record says that a person played as ${people}.`,
  };
}

/** @type {(end: number, standing: Standing) => Omit<Check, "topic">} */
function ofRecord(end, { receiptsReach, hasUnexpectedKey }) {
  if (receiptsReach >= end)
    return { ok: true, text: "The record is unbroken, and you hold the server's receipt for it." };
  const why = hasUnexpectedKey
    ? "its receipts are signed with a key that is not known as this server's, so they prove nothing"
    : "you hold no receipt for it, so the server could still change it";
  return { ok: null, text: `The record is unbroken, but ${why}.` };
}

/**
 * Why the deal is not proved fair for this seat, or null if it is.
 * @param {Standing} standing
 */
function dealInDoubt({ lobby, seat, satHere, isOwnReveal, cancelledBefore }) {
  if (lobby.setup.practice) return "this is a practice game, whose host may stack the deck";
  if (seat === null) return "you have no seat here";
  if (!lobby.seats[seat]?.key)
    return "your seat is not signed, so the server saw your randomness in time to choose its own";
  if (!satHere && !isOwnReveal) return "this device does not have your seat's key";
  if (!cancelledBefore) return null;
  const tables = cancelledBefore === 1 ? "1 table was" : `${cancelledBefore} tables were`;
  return `before this one, ${tables} cancelled after you had added to the shuffle`;
}

/** @type {(standing: Standing) => Omit<Check, "topic">} */
function ofDeal(standing) {
  const [{ lobby, satHere }, doubt] = [standing, dealInDoubt(standing)];
  if (doubt) {
    const text = lobby.setup.practice
      ? `Every card is where it should be, but ${doubt}.`
      : "Every card follows from the seed, " +
        `but that it was a fair one is the server's word: ${doubt}.`;
    return { ok: null, text };
  }
  const others = plainSeats(lobby);
  const butNot = others.length ? ` That proves nothing to ${named(others)}, who did not sign.` : "";
  const elsewhere = satHere
    ? ""
    : " Your key signed for it on the device where you sat down, which alone saw the lobby " +
      "and any tables that were cancelled before it.";
  return {
    ok: true,
    text:
      "Your own sealed randomness went into the shuffle, " +
      `and every card that you were shown follows from it.${elsewhere}${butNot}`,
  };
}

/**
 * @type {(moves: GameEvent[], interruptions: GameEvent[], standing: Standing) => Omit<Check,
 *   "topic">}
 */
function ofMovers(moves, interruptions, standing) {
  const { lobby, seat: own, satHere, isOwnReveal, hasResigned } = standing;
  const plain = plainSeats(lobby);
  const keys = lobby.seats.flatMap((each, seat) =>
    each?.key ? [`seat ${seat} has ${each.key.slice(0, 8)}`] : [],
  );
  const byClock = lobby.seats.flatMap((_, seat) => {
    const count = new Set(
      moves.filter(({ data }) => data.by === "clock" && data.seat === seat).map(({ last }) => last),
    ).size;
    return count
      ? [
          `The clock made ${count} ${count > 1 ? "moves" : "move"} for seat ${seat}, ` +
            "whose silence is the server's word.",
        ]
      : [];
  });
  /** @param {GameEvent} event */
  function interruption({ type, data: { seat, by } }) {
    if (type === "game_stopped") {
      // A game's host may be a tournament, and "organiser" fits both.
      const who = by === "host" ? "organiser" : by;
      return `That it was the ${who} who stopped the game is the server's word.`;
    }
    if (by === "clock")
      return `That seat ${seat} was away long enough to be resigned is the server's word.`;
    return seat === own && hasResigned
      ? "You resigned without a signature."
      : `That seat ${seat} resigned is the server's word: it is not signed.`;
  }
  const doubts = [
    plain.length &&
      `Moves of ${named(plain)} are not signed, so who made them is the server's word.`,
    ...byClock,
    ...interruptions.map(interruption),
    own !== null &&
      !plain.includes(own) &&
      !satHere &&
      !isOwnReveal &&
      "This client cannot tell that your seat's key is yours.",
    !plain.length && !keys.length && "Only bots played.",
  ].filter(Boolean);
  const text = [
    ...(doubts.length ? doubts : ["Every move that a person made is signed."]),
    ...lobby.givenUp.map(
      (seat) => `The place of the player first invited to seat ${seat} was freed.`,
    ),
    keys.length && `Keys, for their players to compare: ${keys.join(", ")}.`,
  ]
    .filter(Boolean)
    .join(" ");
  return { ok: doubts.length ? null : true, text };
}

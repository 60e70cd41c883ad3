// The table that a player asked for or was shown, against the one in the record.

/** @import { GameEvent, Json, Kept, View } from "../types.js" */
/** @import { Lobby } from "./lobby.js" */

import { spelled, without } from "./cards.js";
import { canonical } from "./crypto.js";
import { demand } from "./fault.js";
import { seatOf } from "./lobby.js";

const SHARED_TURN_SECONDS = 120;

/** @type {Record<string, string>} */
const TERMS = {
  practice: "practice deck",
  format: "record format",
  ruleset: "ruleset",
  revision: "revision of the rules",
  seats: "number of seats",
  options: "choice of options",
  bots: "choice of bots",
  turn_seconds: "clock",
  visibility: "visibility",
  hints: "rule on hints",
  rated: "rule on ratings",
  players: "list of invited players",
  host: "host",
  commitment: "commitment to the shuffle",
};

/** @param {Json | null | undefined} practice */
export const practiceOf = (practice) => (practice ? { dealer: practice.dealer ?? null, decks: spelled(practice.decks ?? []) } : null);

/**
 * Open seats at the end may be listed or left out.
 * @param {(string | null)[]} [players]
 */
export const playersOf = (players = []) => players.slice(0, players.findLastIndex(Boolean) + 1);

/** @param {Json | undefined} ruleset */
const defaultsOf = (ruleset) => Object.fromEntries(Object.entries(ruleset?.options ?? {}).map(([name, option]) => [name, option.default]));

/**
 * A request for a game, with all that it leaves unsaid filled in.
 * @param {Json} request
 * @param {Json | undefined} ruleset As `/v1/rulesets` lists it.
 * @param {string} host
 */
export function setupAsked(request, ruleset, host) {
  const { bots = [], hints = false, rated = false, seats = ruleset?.seats.default ?? 4, practice } = request;
  const { turn_seconds: turnSeconds = seats - bots.length >= 2 ? SHARED_TURN_SECONDS : null } = request;
  return {
    format: 2,
    ruleset: request.ruleset,
    seats,
    options: { ...defaultsOf(ruleset), ...request.options },
    bots,
    turn_seconds: turnSeconds,
    visibility: practice ? "private" : request.visibility ?? "private",
    hints,
    rated,
    players: playersOf(request.players),
    host,
    practice: practiceOf(practice),
  };
}

/** @param {View} view */
export function setupShown({ format, ruleset, revision, seats, options, turn_seconds, visibility, rated, host, commitment, practice }) {
  return { format, ruleset, revision, seats: seats.length, options, turn_seconds, visibility, rated, host, commitment, practice: practiceOf(practice) };
}

/** @type {(created: Json, bots: string[]) => Json} */
const withDefaults = (created, bots) =>
  ({ hints: false, rated: false, ...created, bots, players: playersOf(created.players), practice: practiceOf(created.practice) });

/** @param {GameEvent[]} events */
export function setupRecorded(events) {
  const [{ data, last }] = events;
  return withDefaults(data, events.slice(0, last).flatMap((event) => (event.type === "seat_taken" ? event.data.bot : [])));
}

/**
 * The terms of a game's rematch. It has a new shuffle, and the newest format and revision of the rules.
 * @param {GameEvent[]} events
 * @param {View} view Its last.
 * @param {Json | undefined} listed Its ruleset, which may have gained options since.
 */
export function setupAgain(events, view, listed) {
  const { ruleset, seats, options: stated, turn_seconds, visibility, hints, rated, host, practice } = setupRecorded(events);
  const options = { ...defaultsOf(listed), ...stated };
  /** @type {Json[]} */
  const sitters = view.seats;
  const bots = sitters.flatMap(({ bot }) => bot ?? []);
  const players = playersOf(sitters.map((each) => each.player ?? each.reserved_for));
  return { format: 2, ruleset, seats, options, turn_seconds, visibility, hints, rated, host, practice, bots, players };
}

/**
 * The first term of `wanted` that `found` does not have, in a player's words.
 * @type {(wanted: Json, found: Json) => string | undefined}
 */
export function firstDifference(wanted, found) {
  const name = Object.keys(TERMS).find((each) => each in wanted && canonical(wanted[each]) !== canonical(found[each]));
  return name && TERMS[name];
}

/** @type {(lobby: Lobby, kept: Kept) => void} */
export function checkSetup({ setup, firstBots, laterBots }, { asked, offered, addedBots }) {
  const recorded = withDefaults(setup, firstBots);
  demand(!setup.practice || (asked?.practice !== null && offered?.practice !== null), "wrong_setup", 1,
    "The deck is stacked for practice, and you did not agree to a practice game.");
  const [notAsked, notShown] = [firstDifference(asked ?? {}, recorded), firstDifference(offered ?? {}, recorded)];
  demand(!notAsked, "wrong_setup", 1, `The game's ${notAsked} is not the one that you asked for.`);
  demand(!notShown, "wrong_setup", 1, `The game's ${notShown} is not the one that you were shown.`);
  demand(!addedBots || without(addedBots, laterBots), "wrong_setup", 1, "A bot that you did not ask for has taken a seat.");
}

/**
 * Whether the player's seat is one that this client sat down in.
 * @type {(lobby: Lobby, kept: Kept) => boolean}
 */
export function checkOwnSeat({ seats }, { player, sittings }) {
  const own = seats[seatOf(seats, player) ?? -1];
  if (!own || !sittings.length) return false;
  const isOurs = sittings.some(({ key, seal, entropy }) => own.key === key && own.seal === seal && (key || own.entropy === entropy));
  demand(isOurs, "wrong_seat", 1, own.key
    ? "Your seat does not have the key and the sealed randomness that you sat down with."
    : "Your own randomness was left out of the shuffle.");
  return true;
}

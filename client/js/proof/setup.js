// Compares the table that a player asked for, or was shown, with the one in the record.

/** @import { Change, GameEvent, Json, Kept, Known, Occupant, View } from "../types.js" */
/** @import { Lobby } from "./lobby.js" */

import { spelled } from "./cards.js";
import { canonical } from "./crypto.js";
import { demand } from "./fault.js";
import { seatOf } from "./lobby.js";
import { newestOf, rulesetOf } from "./rulesets.js";

const SHARED_TURN_SECONDS = 120;

/** @type {Record<string, string>} */
const TERMS = {
  practice: "practice deck",
  played_as: "choice of the hand to practise",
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
export const practiceOf = (practice) =>
  practice ? { dealer: practice.dealer ?? null, decks: spelled(practice.decks ?? []) } : null;

/**
 * Drops open seats from the end of the list, because a request may list them or leave them out.
 * @param {(string | null)[]} [players]
 */
export const playersOf = (players = []) => players.slice(0, players.findLastIndex(Boolean) + 1);

/**
 * Returns the default seats and options of the view's revision. Defaults that this client does not
 * know are taken from the view, and such a game is never proved.
 * @type {(ruleset: string, view: View) => { seats: number, options: Json }}
 */
function usualFor(ruleset, { revision, seats, options }) {
  const known = rulesetOf({ ruleset, revision });
  const nearestToFour = known?.seats.findLast((count) => count <= 4) ?? known?.seats[0];
  return { seats: nearestToFour ?? seats?.length, options: { ...options, ...known?.defaults } };
}

/**
 * Leaves out each of `options` that is at its default and that the table does not state. A game
 * that uses none of a later revision's options gets the earlier one, which lacks them.
 * @type {(options: Json | undefined, view: View) => Json}
 */
export function optionsToState(options, view) {
  const defaults = newestOf(view.ruleset)?.defaults ?? {};
  return Object.fromEntries(
    Object.entries(options ?? {}).filter(
      ([name, value]) => name in { ...view.options } || value !== defaults[name],
    ),
  );
}

/**
 * Names the options that were asked for, and that neither the table nor this client has. Each may
 * be at its default or may have been dropped, and the client cannot tell which.
 * @type {(request: Json, view: View) => string[]}
 */
export function unknownOptions({ ruleset, options }, view) {
  const known = { ...newestOf(ruleset)?.defaults, ...view.options };
  return Object.keys(options ?? {}).filter(
    (name) => options[name] !== undefined && !(name in known),
  );
}

/**
 * Returns the setup that a request asks for, with every default filled in.
 * @param {Json} asked
 * @param {View} view The server's answer.
 * @param {string} host
 */
export function setupAsked(asked, view, host) {
  /** @type {Json} The request as it was sent, without undefined fields. */
  const request = JSON.parse(JSON.stringify(asked));
  // Practising a past hand takes its deck, seats and options from the server's answer. That is
  // safe, because a deal from a stacked deck is never called fair.
  const isPast = Boolean(request.practice?.from);
  const usual = isPast
    ? { seats: view.seats?.length, options: view.options }
    : usualFor(request.ruleset, view);
  const [seats, practice] = [
    request.seats ?? usual.seats,
    isPast ? (view.practice ?? {}) : request.practice,
  ];
  const options = { ...usual.options, ...optionsToState(request.options, view) };
  for (const name of unknownOptions(request, view)) delete options[name];
  const { bots = [], hints = false, rated = false } = request;
  const { turn_seconds: turnSeconds = seats - bots.length >= 2 ? SHARED_TURN_SECONDS : null } =
    request;
  return {
    format: 2,
    ruleset: request.ruleset,
    seats,
    options,
    bots,
    turn_seconds: turnSeconds,
    visibility: practice ? "private" : (request.visibility ?? "private"),
    hints,
    rated,
    players: playersOf(request.players),
    host,
    practice: practiceOf(practice),
    ...(!isPast && { played_as: null }),
  };
}

/** @param {View} view */
export function setupShown({
  format,
  ruleset,
  revision,
  seats,
  options,
  turn_seconds,
  visibility,
  rated,
  host,
  commitment,
  practice,
}) {
  return {
    format,
    ruleset,
    revision,
    seats: seats.length,
    options,
    turn_seconds,
    visibility,
    rated,
    host,
    commitment,
    practice: practiceOf(practice),
  };
}

/** @type {(created: Json, bots: string[]) => Json} */
const withDefaults = (created, bots) => ({
  hints: false,
  rated: false,
  played_as: null,
  ...created,
  bots,
  players: playersOf(created.players),
  practice: practiceOf(created.practice),
});

/** @param {GameEvent[]} events */
export function setupRecorded(events) {
  const [{ data, last }] = events;
  return withDefaults(
    data,
    events.slice(0, last).flatMap((event) => (event.type === "seat_taken" ? event.data.bot : [])),
  );
}

/**
 * Returns the terms that a rematch must have. They leave out the commitment and the revision,
 * because a rematch has a new shuffle, and the newest format and rules.
 * @param {GameEvent[]} events
 * @param {View} view The last view of the old game.
 * @param {View} offered The view of the rematch. Its ruleset may have gained options.
 */
export function setupAgain(events, view, offered) {
  const {
    ruleset,
    seats,
    options: stated,
    turn_seconds,
    visibility,
    hints,
    rated,
    host,
    practice,
    played_as,
  } = setupRecorded(events);
  const options = { ...usualFor(ruleset, offered).options, ...stated };
  /** @type {Json[]} */
  const sitters = view.seats;
  const bots = sitters.flatMap(({ bot }) => bot ?? []);
  const players = playersOf(sitters.map((each) => each.player ?? each.reserved_for));
  return {
    format: 2,
    ruleset,
    seats,
    options,
    turn_seconds,
    visibility,
    hints,
    rated,
    host,
    practice,
    played_as,
    bots,
    players,
  };
}

/**
 * Names the first term of `wanted` that differs in `found`, in words for a player.
 * @type {(wanted: Json, found: Json) => string | undefined}
 */
export function firstDifference(wanted, found) {
  const name = Object.keys(TERMS).find(
    (each) => each in wanted && canonical(wanted[each]) !== canonical(found[each]),
  );
  return name && TERMS[name];
}

/** @type {(lobby: Lobby, kept: Kept) => void} */
export function checkSetup({ setup, firstBots }, { asked, offered }) {
  const recorded = withDefaults(setup, firstBots);
  demand(
    !setup.practice || (asked?.practice !== null && offered?.practice !== null),
    "wrong_setup",
    1,
    "The deck is stacked for practice, and you did not agree to a practice game.",
  );
  const [notAsked, notShown] = [
    firstDifference(asked ?? {}, recorded),
    firstDifference(offered ?? {}, recorded),
  ];
  demand(!notAsked, "wrong_setup", 1, `The game's ${notAsked} is not the one that you asked for.`);
  demand(!notShown, "wrong_setup", 1, `The game's ${notShown} is not the one that you were shown.`);
}

/**
 * The seats that this player was shown a bot in, and that have another occupant now.
 * @type {(lobby: Lobby, kept: Kept) => number[]}
 */
function replacedBots({ seats }, { shown }) {
  /** @type {(now: Occupant, seat: number) => boolean} */
  const hadAnotherBot = (now, seat) =>
    shown.some(({ bots }) => ![undefined, "", now.bot].includes(bots?.split(",")[seat]));
  return seats.flatMap((now, seat) => (now && hadAnotherBot(now, seat) ? [seat] : []));
}

/**
 * Returns the host's changes in the record that this player has not agreed to. A host must agree to
 * every change. A guest is asked only about bots that they saw and that have since been replaced.
 * These are not findings, because the host may have made them on another device.
 * @type {(lobby: Lobby, kept: Kept) => Change[]}
 */
export function unknownChanges(lobby, kept) {
  const { addedBots, freedSeats = [] } = kept;
  const replaced = replacedBots(lobby, kept);
  const hostsChanges = lobby.hostsChanges.filter(
    ({ seat, bot }) => addedBots || (!bot && replaced.includes(seat)),
  );
  const wishes = [...(addedBots ?? []), ...freedSeats];
  return hostsChanges.flatMap(({ seat, bot }) => {
    const place = wishes.indexOf(bot ?? seat);
    if (place >= 0) wishes.splice(place, 1);
    const text = bot ? `A bot was given seat ${seat}.` : `Seat ${seat} was freed.`;
    return place >= 0 ? [] : [{ seat, bot, text }];
  });
}

/**
 * Whether the player's seat has revealed under one of their keys. A device signs a reveal only for
 * entropy that it sealed itself, at a lobby that it has checked. The key alone would show nothing,
 * because anybody can put a public key in a seat.
 * @type {(lobby: Lobby, kept: Known) => boolean}
 */
export function hasOwnReveal({ seats }, { player, ownKeys = [] }) {
  const own = seats[seatOf(seats, player) ?? -1];
  return Boolean(own?.key && own.hasRevealed && ownKeys.includes(own.key));
}

/**
 * Checks the record against each time that this client sat down. Returns whether the player's
 * current seat was taken here, and not on another device.
 * @type {(lobby: Lobby, kept: Kept, eventsRead: number) => boolean}
 */
export function checkOwnSeat({ seats, arrivals }, { player, sittings }, eventsRead) {
  const own = seats[seatOf(seats, player) ?? -1];
  /** @type {(each: Occupant, sitting: Kept["sittings"][0]) => boolean} */
  const isFrom = (each, { key, seal, entropy }) =>
    each.player === player &&
    each.key === key &&
    each.seal === seal &&
    Boolean(key || each.entropy === entropy);
  for (const sitting of sittings) {
    const arrival = arrivals.find((each) => isFrom(each, sitting));
    const { acceptedAt = Infinity, seat = arrival?.seat } = sitting;
    demand(
      arrival || acceptedAt > eventsRead,
      "wrong_seat",
      1,
      own?.key
        ? "Your seat does not have the key and the sealed randomness that you sat down with."
        : "Your own randomness was left out of the shuffle.",
    );
    demand(
      !arrival || arrival.seat === seat,
      "wrong_seat",
      1,
      "You were given another seat than the one that you chose.",
    );
  }
  return Boolean(own && sittings.some((sitting) => isFrom(own, sitting)));
}

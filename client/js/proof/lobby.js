// Tracks and checks who sits where, and what each seat adds to the shuffle.

/** @import { GameEvent, Json, Occupant } from "../types.js" */

import { sealOf } from "./crypto.js";
import { demand } from "./fault.js";
import { dealingOf } from "./rulesets.js";
import { isTournament } from "./shapes.js";

export class Lobby {
  /** The bots that were seated when the table was created. @type {string[]} */
  firstBots = [];
  /**
   * The host's later changes. Each one seated a `bot` or, if it has none, freed the seat.
   * @type {{ seat: number, bot?: string }[]}
   */
  hostsChanges = [];
  /** Everybody who has sat down. @type {(Occupant & { seat: number })[]} */
  arrivals = [];
  /** Seats that were reserved for somebody, and then freed. @type {number[]} */
  givenUp = [];
  /** The last `seq` of the batch that filled the table, or 0 until it is full. */
  filledAt = 0;

  /** @param {GameEvent} created */
  constructor({ data, last }) {
    /** @type {Json} */
    this.setup = data;
    /**
     * The array is replaced, never mutated, so that callers can keep an earlier seating.
     * @type {(Occupant | null)[]}
     */
    this.seats = Array(data.seats).fill(null);
    /** The player for whom each seat is reserved. @type {(string | null)[]} */
    this.reserved = this.seats.map((_, seat) => data.players?.[seat] ?? null);
    this.firstBatch = last;
  }

  get isReady() {
    return this.seats.every((seat) => seat && (!seat.key || seat.hasRevealed));
  }

  get entropy() {
    return this.seats.map((seat) => seat?.entropy ?? "");
  }

  /** @param {GameEvent} event */
  take({ seq, last, data: { seat, player, bot, entropy, key, seal } }) {
    const isFirst = seq <= this.firstBatch;
    const open = this.reserved.flatMap((holder, number) =>
      holder || this.seats[number] ? [] : number,
    );
    // Work out which seat is due. A table of only bots is dealt in its first batch, so that batch
    // has more events after the seats.
    const due = !isFirst
      ? this.#seatFor(player)
      : last > this.seats.length + 1
        ? seq - 2
        : open.at(seq - last - 1);
    // Rules that this client does not know may have partners.
    const rules = dealingOf(this.setup, 1);
    const mayChoose = !isFirst && (!rules || rules.partners) && open.includes(due ?? -1);
    const isDue = seat === due || (mayChoose && open.includes(seat));
    const isOneNewcomer =
      player === null
        ? bot !== null
        : bot === null && !isFirst && seatOf(this.seats, player) === null;
    const isFree = this.seats[seat] === null && [null, player].includes(this.reserved[seat]);
    demand(
      isDue && isFree && isOneNewcomer,
      "wrong_seat",
      seq,
      `The seat at event ${seq} could not be taken.`,
    );
    demand(
      bot === null || !(entropy || key || seal),
      "wrong_seat",
      seq,
      `The bot in seat ${seat} adds randomness of its own, ` +
        "which lets the server choose the shuffle.",
    );
    demand(
      key ? seal && !entropy && this.setup.format > 1 : !seal,
      "wrong_seat",
      seq,
      `Seat ${seat} is not properly sealed.`,
    );
    demand(
      bot === null || isFirst || this.setup.host !== "server",
      "wrong_seat",
      seq,
      "A quick match has no host to seat a bot.",
    );
    demand(
      isFirst || !isTournament(this.setup.host) || (player && this.reserved[seat] === player),
      "wrong_seat",
      seq,
      `The tournament gave seat ${seat} to another.`,
    );
    if (bot !== null && isFirst) this.firstBots.push(bot);
    if (bot !== null && !isFirst) this.hostsChanges.push({ seat, bot });
    this.arrivals.push({ seat, player, bot, entropy, key, seal });
    this.seats = this.seats.with(seat, { player, bot, entropy, key, seal });
    if (!this.seats.includes(null)) this.filledAt = last;
  }

  /**
   * Returns the player's reserved seat, or else the lowest seat that is open to anyone.
   * @param {string | null} player
   */
  #seatFor(player) {
    const [own, open] = [player, null].map((holder) =>
      this.seats.findIndex((each, seat) => !each && this.reserved[seat] === holder),
    );
    return own < 0 ? open : own;
  }

  /** @param {GameEvent} event */
  free({ seq, data: { seat, by } }) {
    demand(!this.filledAt, "wrong_seat", seq, "A seat changed hands after the table was full.");
    const [occupant, invited] = [this.seats[seat], this.reserved[seat]];
    const isMatch = this.setup.host === "server";
    const mayFree =
      by === "host"
        ? !isMatch && !isTournament(this.setup.host) && (occupant || invited)
        : by === "clock"
          ? isMatch && occupant
          : invited && !occupant;
    demand(
      mayFree,
      "wrong_seat",
      seq,
      `At event ${seq} the ${by} freed seat ${seat}, and had no right to.`,
    );
    if (by === "host") this.hostsChanges.push({ seat });
    if (invited) this.givenUp.push(seat);
    this.seats = this.seats.with(seat, null);
    this.reserved[seat] = null;
  }

  /** @param {GameEvent} event */
  leave({ seq, data: { seat, player } }) {
    demand(!this.filledAt, "wrong_seat", seq, "A seat changed hands after the table was full.");
    demand(
      this.seats[seat]?.player === player,
      "wrong_seat",
      seq,
      `Seat ${seat} was left by somebody who was not in it.`,
    );
    this.seats = this.seats.with(seat, null);
  }

  /** @param {GameEvent} event */
  async reveal({ game, seq, data: { seat, entropy } }) {
    const occupant = this.seats[seat];
    demand(
      this.filledAt && occupant?.key && !occupant.hasRevealed,
      "bad_signature",
      seq,
      `Seat ${seat} revealed when it could not.`,
    );
    demand(
      occupant.seal === (await sealOf(game, occupant.key, entropy)),
      "bad_signature",
      seq,
      `Seat ${seat} revealed other randomness than it had sealed.`,
    );
    this.seats = this.seats.with(seat, { ...occupant, entropy, hasRevealed: true });
  }
}

/** @type {(seats: (Occupant | null)[], player: string | undefined) => number | null} */
export function seatOf(seats, player) {
  const seat = seats.findIndex((each) => each !== null && each.player === player);
  return seat < 0 ? null : seat;
}

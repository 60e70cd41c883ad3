// Checks who made each move. A player with a key must sign each move, and the signature must be
// fresh.

/** @import { GameEvent, Json, Occupant } from "../types.js" */
/** @import { Lobby } from "./lobby.js" */
/** @import { Step } from "./timeline.js" */

import { eventsCaused } from "./commands.js";
import { isSigned, moveText } from "./crypto.js";
import { demand } from "./fault.js";
import { isGivenUpOn, isMove } from "./shapes.js";

export class Movers {
  /**
   * The newest event that changed what players are asked to do. A move must sign this event or a
   * later one.
   */
  #askedAt = 0;
  /** The end of each seat's last signed batch. @type {Map<number, number>} */
  #signedThrough = new Map();
  /** The draws that are still due in the current buy, as "type seat by". @type {string[]} */
  #owed = [];
  /** @type {Set<number>} */
  #resigned = new Set();

  /**
   * @param {Lobby} lobby
   * @param {GameEvent[]} chain
   */
  constructor(lobby, chain) {
    this.lobby = lobby;
    this.chain = chain;
  }

  /** What a checkpoint keeps. */
  save() {
    return {
      askedAt: this.#askedAt,
      signedThrough: [...this.#signedThrough],
      owed: this.#owed,
      resigned: [...this.#resigned],
    };
  }

  /** @param {Json} saved */
  restore(saved) {
    this.#askedAt = saved.askedAt;
    this.#signedThrough = new Map(saved.signedThrough);
    this.#owed = saved.owed;
    this.#resigned = new Set(saved.resigned);
  }

  /** @param {Step[]} batch */
  async check(batch) {
    const vouched = await this.#vouchedFor(batch);
    for (const [index, event] of batch.entries()) {
      demand(
        !event.data.signed || (vouched && !index),
        "bad_signature",
        event.seq,
        `Event ${event.seq} has a signature where none belongs.`,
      );
      if (isMove(event) && !isGivenUpOn(event) && !this.#settlesBuy(event)) {
        this.#checkMover(event, index < vouched || (event.type === "resigned" && !index));
        demand(
          !vouched || index < vouched,
          "bad_signature",
          event.seq,
          `The move at event ${event.seq} was added to a signed one.`,
        );
      }
      this.#note(event);
    }
  }

  /**
   * Checks the batch's signature, and returns how many of its events that covers.
   * @param {GameEvent[]} batch
   */
  async #vouchedFor(batch) {
    const {
      seq,
      last,
      type,
      data: { seat, by, signed },
    } = batch[0];
    const key = this.lobby.seats[seat]?.key;
    if (!key || !(type === "entropy_revealed" || (by === "player" && signed))) return 0;
    const text = `Seat ${seat} did not sign the move at event ${seq}.`;
    const head = signed?.seq < seq ? this.chain[signed.seq - 1] : undefined;
    demand(
      head && (await isSigned(key, signed.signature, moveText(head, seat, signed.command))),
      "bad_signature",
      seq,
      text,
    );

    const oldest = Math.max(
      this.#signedThrough.get(seat) ?? 0,
      type === "resigned" || type === "returned" ? 0 : this.#askedAt,
    );
    demand(
      head.seq === head.last && head.seq >= oldest,
      "bad_signature",
      seq,
      `The move at event ${seq} uses a signature that seat ${seat} gave for an earlier moment.`,
    );
    this.#signedThrough.set(seat, last);

    const caused = eventsCaused(signed.command, batch, this.lobby.setup);
    const isOwn = batch.slice(0, caused).every(({ data }) => data.seat === seat && data.by === by);
    demand(
      caused && isOwn,
      "bad_signature",
      seq,
      `The move at event ${seq} is not the one that seat ${seat} signed.`,
    );
    return caused;
  }

  /**
   * @param {Step} event
   * @param {boolean} isCovered Whether the event is covered by a signature or needs none.
   */
  #checkMover({ seq, type, before, data: { seat, by } }, isCovered) {
    const occupant = /** @type {Occupant} */ (this.lobby.seats[seat]);
    const isBots = occupant.bot !== null || this.#resigned.has(seat);
    const hasClock =
      this.lobby.setup.turn_seconds !== null || (type === "passed" && before.phase === "buy");
    const mayMove =
      by === "clock" ? hasClock : (by === "bot") === isBots && !(isBots && type === "resigned");
    demand(
      mayMove,
      "wrong_mover",
      seq,
      `At event ${seq} the ${by} moved for seat ${seat}, and had no right to.`,
    );
    demand(
      by !== "player" || !occupant.key || isCovered,
      "bad_signature",
      seq,
      `Seat ${seat} did not sign the move at event ${seq}.`,
    );
  }

  /**
   * Whether the event is a draw that settles a buy. Such a draw needs no signature, because the
   * request behind it was checked in its own batch.
   * @param {GameEvent} event
   */
  #settlesBuy({ type, data: { seat, by } }) {
    const place = this.#owed.indexOf(`${type} ${seat} ${by}`);
    if (place >= 0) this.#owed.splice(place, 1);
    return place >= 0;
  }

  /** @param {Step} event */
  #note({ seq, type, before, after, data: { seat, by } }) {
    const hasMovedOn = after.turn !== before.turn || after.phase !== before.phase;
    if (type === "seat_taken" || hasMovedOn || (by === "clock" && seat === before.turn))
      this.#askedAt = seq;
    if (hasMovedOn) this.#owed = [];
    if (type === "buy_asked") this.#owed.push(`discard_taken ${seat} ${by}`);
    if (type === "buy_asked" || type === "discard_declined")
      this.#owed.push(`stock_drawn ${seat} ${by}`);
    if (type === "resigned") this.#resigned.add(seat);
  }
}

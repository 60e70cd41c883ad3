// Who is away, and what that lets the clock and the host do. How long it took is not asked here.

/** @import { GameEvent } from "../types.js" */
/** @import { Lobby } from "./lobby.js" */

import { demand } from "./fault.js";
import { seatOf } from "./lobby.js";

const MISSED_TO_BE_AWAY = 2;

export class Attendance {
  /** By seat, the turns that the clock has ended in a row. @type {Map<number, number>} */
  #missed = new Map();
  /** @type {Set<number>} */
  #away = new Set();
  /** Those who resigned or are eliminated. @type {Set<number>} */
  #gone = new Set();
  /** @type {number | null} */
  #turn = null;
  #tabledBy = "";

  /** @param {Lobby} lobby */
  constructor(lobby) {
    this.lobby = lobby;
  }

  /** @param {GameEvent} event */
  follow({ seq, type, data: { seat, by, next, reason, eliminated = [] } }) {
    switch (type) {
      case "went_away":
        demand((this.#missed.get(seat) ?? 0) >= MISSED_TO_BE_AWAY && !this.#away.has(seat) && this.lobby.setup.format > 1, "wrong_mover", seq,
          `At event ${seq} seat ${seat} was marked away, and had not missed two turns in a row.`);
        this.#away.add(seat);
        break;
      case "returned":
        demand(by === "player" && this.#away.delete(seat), "wrong_mover", seq, `Seat ${seat} could not return at event ${seq}.`);
        this.#missed.delete(seat);
        break;
      case "resigned":
        demand(by !== "clock" || this.#away.has(seat), "wrong_mover", seq, `At event ${seq} the clock resigned seat ${seat}, who was not away.`);
        this.#leave(seat);
        break;
      case "game_stopped":
        demand(this.#mayStop(by), "wrong_mover", seq, `At event ${seq} the ${by} stopped the game, and had no right to.`);
        break;
      case "melded":
      case "laid_off":
        this.#tabledBy = by;
        break;
      case "discarded":
      case "knocked":
      case "declared":
      case "dropped":
        this.#endTurn(seat, by);
        break;
      case "passed":
        if (seat === this.#turn) this.#endTurn(seat, by);
        break;
      case "hand_ended":
        // Going out with no discard ends a turn too.
        if (reason === "went_out" && this.#turn !== null) this.#endTurn(this.#turn, this.#tabledBy);
        for (const each of eliminated) this.#leave(each);
    }
    if (next) this.#turn = next.turn;
  }

  /**
   * @param {number} seat
   * @param {string} by
   */
  #endTurn(seat, by) {
    this.#missed.set(seat, by === "clock" ? (this.#missed.get(seat) ?? 0) + 1 : 0);
  }

  /** @param {number} seat */
  #leave(seat) {
    this.#away.delete(seat);
    this.#gone.add(seat);
  }

  /** @param {string} by */
  #mayStop(by) {
    const { seats, setup } = this.lobby;
    const people = seats.flatMap((each, seat) => (each?.player && !this.#gone.has(seat) ? [seat] : []));
    const hosts = seatOf(seats, setup.host);
    if (by === "host") return !setup.rated && (hosts === null || people.every((seat) => seat === hosts));
    return by === "operator" || (people.length > 0 && people.every((seat) => this.#away.has(seat)));
  }
}

// Tracks who is away and who can still win, and checks what the clock and the host do about it.

/** @import { Json } from "../types.js" */
/** @import { Lobby } from "./lobby.js" */
/** @import { Step } from "./timeline.js" */

import { demand } from "./fault.js";
import { seatOf } from "./lobby.js";
import { TURN_ENDS } from "./timeline.js";

const MISSED_TO_BE_AWAY = 2;

export class Attendance {
  /** For each seat, how many turns in a row the clock has ended. @type {Map<number, number>} */
  #missed = new Map();
  /** @type {Set<number>} */
  #away = new Set();
  /**
   * For each seat, the turns that it ended itself minus those that the clock ended.
   * @type {Map<number, number>}
   */
  #presence = new Map();
  /** @type {Set<number>} */
  #resigned = new Set();
  /** The seats that each hand put out of the game. @type {number[][]} */
  #eliminated = [];
  /** Each seat, once for every time that it has rejoined. @type {number[]} */
  #rejoined = [];
  /** Empty unless seats play as partners. @type {number[][]} */
  #sides = [];
  #tabledBy = "";

  /** @param {Lobby} lobby */
  constructor(lobby) {
    this.lobby = lobby;
  }

  /** What a checkpoint keeps. */
  save() {
    return {
      missed: [...this.#missed],
      away: [...this.#away],
      presence: [...this.#presence],
      resigned: [...this.#resigned],
      eliminated: this.#eliminated,
      rejoined: this.#rejoined,
      sides: this.#sides,
      tabledBy: this.#tabledBy,
    };
  }

  /** @param {Json} saved */
  restore(saved) {
    this.#missed = new Map(saved.missed);
    this.#away = new Set(saved.away);
    this.#presence = new Map(saved.presence);
    this.#resigned = new Set(saved.resigned);
    this.#eliminated = saved.eliminated;
    this.#rejoined = saved.rejoined;
    this.#sides = saved.sides;
    this.#tabledBy = saved.tabledBy;
  }

  get eliminated() {
    return this.#eliminated.flat();
  }

  /** Whether one side at most can still win. */
  get isUncontested() {
    return new Set(this.contenders.map((seat) => this.#sideOf(seat)[0])).size <= 1;
  }

  /** The seats that have neither resigned nor been eliminated. */
  get contenders() {
    const { eliminated } = this;
    return [...this.lobby.seats.keys()].filter(
      (seat) => !this.#resigned.has(seat) && !eliminated.includes(seat),
    );
  }

  /** @param {number} seat */
  timesRejoined(seat) {
    return this.#rejoined.filter((each) => each === seat).length;
  }

  /** @param {number} seat */
  isAway(seat) {
    return this.#away.has(seat);
  }

  /**
   * Returns the seats that may win. The last side left always may. Otherwise a side may win if one
   * of its players ended at least half of their own turns. If one hand eliminated everyone who was
   * left, those seats are the candidates.
   */
  mayWin() {
    const contenders = this.contenders;
    if (contenders.length && this.isUncontested) return contenders;
    /** @param {number} seat */
    const playedThrough = (seat) =>
      !this.#resigned.has(seat) &&
      ((this.#presence.get(seat) ?? 0) >= 0 || this.lobby.setup.format === 1);
    return (contenders.length ? contenders : (this.#eliminated.at(-1) ?? [])).filter(
      (seat) => !this.#resigned.has(seat) && this.#sideOf(seat).some(playedThrough),
    );
  }

  /** @param {Step} event */
  follow({ seq, type, before: { turn }, after, data }) {
    const { seat, by, reason, eliminated = [], rejoined = [], sides = [] } = data;
    const endsTurn =
      TURN_ENDS.includes(type) ||
      (type === "passed" && seat === turn) ||
      (type === "arranged" && !after.phase);
    if (endsTurn) this.#endTurn(seat, by);
    switch (type) {
      case "hand_dealt":
        this.#sides = sides;
        break;
      case "went_away":
        demand(
          (this.#missed.get(seat) ?? 0) >= MISSED_TO_BE_AWAY &&
            !this.#away.has(seat) &&
            this.lobby.setup.format > 1,
          "wrong_mover",
          seq,
          `At event ${seq} seat ${seat} was marked away, and had not missed two turns in a row.`,
        );
        this.#away.add(seat);
        break;
      case "returned":
        demand(
          by === "player" && this.#away.delete(seat),
          "wrong_mover",
          seq,
          `Seat ${seat} could not return at event ${seq}.`,
        );
        this.#missed.delete(seat);
        break;
      case "resigned":
        demand(
          by !== "clock" || this.#away.has(seat),
          "wrong_mover",
          seq,
          `At event ${seq} the clock resigned seat ${seat}, who was not away.`,
        );
        this.#resigned.add(seat);
        this.#away.delete(seat);
        break;
      case "game_stopped":
        demand(
          this.#mayStop(by),
          "wrong_mover",
          seq,
          `At event ${seq} the ${by} stopped the game, and had no right to.`,
        );
        break;
      case "melded":
      case "laid_off":
        this.#tabledBy = by;
        break;
      case "hand_ended":
        // Going out with no discard ends a turn too.
        if (reason === "went_out" && turn !== null) this.#endTurn(turn, this.#tabledBy);
        this.#eliminated.push(eliminated);
        this.#rejoined.push(...rejoined);
        for (const each of eliminated) this.#away.delete(each);
    }
  }

  /**
   * @param {number} seat
   * @param {string} by
   */
  #endTurn(seat, by) {
    this.#missed.set(seat, by === "clock" ? (this.#missed.get(seat) ?? 0) + 1 : 0);
    this.#presence.set(seat, (this.#presence.get(seat) ?? 0) + (by === "clock" ? -1 : 1));
  }

  /** @param {number} seat */
  #sideOf(seat) {
    return this.#sides.find((side) => side.includes(seat)) ?? [seat];
  }

  /** @param {string} by */
  #mayStop(by) {
    const { seats, setup } = this.lobby;
    const people = this.contenders.filter((seat) => seats[seat]?.player);
    const hosts = seatOf(seats, setup.host);
    if (by === "host")
      return !setup.rated && (hosts === null || people.every((seat) => seat === hosts));
    return by === "operator" || (people.length > 0 && people.every((seat) => this.#away.has(seat)));
  }
}

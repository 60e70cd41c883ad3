// Checks that the game's clock never acted early, by the record's times and by this device's.

/** @import { GameEvent, Instant, Json } from "../types.js" */
/** @import { Attendance } from "./attendance.js" */
/** @import { Step } from "./timeline.js" */
/** @typedef {{ from: number, to: number, seconds: number }} Wait A timeout between two events. */

import { demand } from "./fault.js";
import { optionsOf } from "./rulesets.js";
import { isMove } from "./shapes.js";

const DAY_SECONDS = 24 * 60 * 60;
const SHORTEST_REVEAL_SECONDS = 30;
const LEAST_PATIENCE_SECONDS = 600;
const PATIENCE_TURNS = 5;

// Tolerances for an honest server. Its machines' clocks differ a little, and it does not notice a
// short jump in time.
const SLACK_MS = 2000;
const LEAST_SHARE = 0.98;

/** @returns {Instant} */
export const instantNow = () => ({ wall: Date.now(), monotonic: performance.now() });

export class Clocks {
  /**
   * The timeouts that expired. A restart after downtime only adds time, so it is ignored.
   * @type {Wait[]}
   */
  waits = [];
  /** The event that started the clock which is running. @type {GameEvent | undefined} */
  #started;
  /** The event that started the clock of a partner who is asked. @type {GameEvent | undefined} */
  #asked;
  /** How long the turn's clock stood still for a partner's answer, by the record's times. */
  #stoodStillMs = 0;
  /** By seat, the event that marked it away. @type {Map<number, GameEvent>} */
  #wentAway = new Map();
  /** Whether the turn's clock ran out before a buy. Such a turn gets no more time after the buy. */
  #isOutOfTime = false;

  /** @param {Json} setup */
  constructor(setup) {
    this.setup = setup;
  }

  /** What a checkpoint keeps. */
  save() {
    return {
      started: this.#started,
      asked: this.#asked,
      stoodStillMs: this.#stoodStillMs,
      wentAway: [...this.#wentAway],
      isOutOfTime: this.#isOutOfTime,
    };
  }

  /** @param {Json} saved */
  restore(saved) {
    this.#started = saved.started;
    this.#asked = saved.asked;
    this.#stoodStillMs = saved.stoodStillMs;
    this.#wentAway = new Map(saved.wentAway);
    this.#isOutOfTime = saved.isOutOfTime;
  }

  /**
   * @param {Step} event
   * @param {Attendance} attendance As it stands before the event.
   */
  follow(event, attendance) {
    const { seq, type, at, data, before, after } = event;
    const [start, seconds] = (data.by === "clock" && this.#waitBehind(event, attendance)) || [];
    if (start && seconds) {
      // A jump in the server's time would lengthen the standstill, so `waits` leaves it out.
      const stoodStill = start === this.#started && isMove(event) ? this.#stoodStillMs : 0;
      demand(
        Date.parse(at) - Date.parse(start.at) >= 1000 * seconds + stoodStill,
        "early_clock",
        seq,
        `The clock acted at event ${seq} before its time had run out.`,
      );
      this.waits.push({ from: start.last, to: seq, seconds });
    }
    const isNewTurn = before.turn !== after.turn;
    const isBuyChange = before.phase !== after.phase && [before.phase, after.phase].includes("buy");
    const isBack = type === "returned" && [after.turn, ...after.to_act].includes(data.seat);
    if (isNewTurn) this.#isOutOfTime = false;
    if (type === "discard_declined") this.#isOutOfTime = data.by === "clock";
    if (type === "went_away") this.#wentAway.set(data.seat, event);
    if (isNewTurn || isBuyChange || isBack || type === "seat_taken")
      [this.#started, this.#stoodStillMs] = [event, 0];
    if (type === "partner_asked" || (isBack && after.phase === "ask")) this.#asked = event;
    if (type === "partner_answered" && this.#asked) {
      this.#stoodStillMs = Date.parse(at) - Date.parse(this.#asked.at);
      this.#asked = undefined;
    }
  }

  /**
   * @type {(event: Step, attendance: Attendance) => [GameEvent | undefined, number] | undefined}
   */
  #waitBehind(event, attendance) {
    const { type, data, before } = event;
    const { turn_seconds: turnSeconds, visibility, format } = this.setup;
    if (type === "resigned") {
      return [
        this.#wentAway.get(data.seat),
        Math.max(LEAST_PATIENCE_SECONDS, PATIENCE_TURNS * turnSeconds),
      ];
    }
    if (type === "game_stopped") {
      return [[...this.#wentAway.values()].sort((a, b) => b.seq - a.seq)[0], 7 * DAY_SECONDS];
    }
    if (type === "game_cancelled" && data.withheld?.length && format > 1) {
      const seconds = visibility === "public" ? 0 : (turnSeconds ?? DAY_SECONDS);
      return [this.#started, Math.max(seconds, SHORTEST_REVEAL_SECONDS)];
    }
    if (!isMove(event) || !before.to_act.includes(data.seat) || attendance.isAway(data.seat))
      return undefined;
    if (before.phase === "ask") return [this.#asked, turnSeconds];
    if (before.phase === "buy") return [this.#started, optionsOf(this.setup).buy_seconds];
    return [this.#started, this.#isOutOfTime ? 0 : turnSeconds];
  }
}

/**
 * Checks the timeouts against this device's time. A request cannot be recorded before it is sent.
 * So a timeout that starts after a request cannot expire until its full length after the sending.
 * It is a fault only if both of this device's clocks say so: the wall clock can be put back, and
 * the monotonic one stops while the device sleeps.
 * @param {Wait[]} waits
 * @param {Map<number, Instant>} sentAt By `seq`, when the request that caused that event was sent.
 */
export function checkOwnTime(waits, sentAt) {
  const now = instantNow();
  /** By `seq`, the earliest time at which an event can have been written. */
  let pending = [...sentAt];
  let start = { wall: -Infinity, monotonic: -Infinity };
  for (const { from, to, seconds } of waits.toSorted((a, b) => a.from - b.from)) {
    for (const [, { wall, monotonic }] of pending.filter(([seq]) => seq <= from)) {
      start = { wall: Math.max(start.wall, wall), monotonic: Math.max(start.monotonic, monotonic) };
    }
    const least = 1000 * seconds * LEAST_SHARE;
    const due = { wall: start.wall + least, monotonic: start.monotonic + least };
    pending = [...pending.filter(([seq]) => seq > from), [to, due]];
    demand(
      Math.min(due.wall - now.wall, due.monotonic - now.monotonic) <= SLACK_MS,
      "early_clock",
      to,
      `By this device's own time, the clock acted at event ${to} before its time had run out.`,
    );
  }
}

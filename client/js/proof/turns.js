// Checks whose turn it is, and when a hand must end. It does not check that a meld or a knock is
// legal. A server that could skip a seat or end a hand at will could throw away the deals that it
// dislikes.

/** @import { GameEvent, Json } from "../types.js" */
/** @import { Attendance } from "./attendance.js" */
/** @import { Rules } from "./rulesets.js" */
/** @import { Next, Step } from "./timeline.js" */

import { canonical } from "./crypto.js";
import { demand } from "./fault.js";
import { isMove } from "./shapes.js";
import { dealtAfter } from "./shuffle.js";
import { NOBODY, TURN_ENDS } from "./timeline.js";
import { transferIn } from "./transfers.js";

const TURN_LIMIT = 300;

/** @type {(seat: number, phase: string) => Next} */
const turnOf = (seat, phase) => ({ turn: seat, phase, to_act: [seat] });

/** One hand's turns. */
export class Turns {
  #turnsFinished = 0;
  #reshuffles = 0;
  #drawnInTurn = 0;
  /** The phase in which the seat in turn has asked its partner. @type {string | undefined} */
  #askedIn;
  /** Why the hand must end, if a move has ended it. @type {string | undefined} */
  #endedBy;

  #rules;
  #attendance;
  #seats;
  #dealer;
  #stock;
  /** The seats that are eliminated or have dropped. */
  #out;

  /**
   * @param {GameEvent} dealt
   * @param {Rules} rules
   * @param {Attendance} attendance
   */
  constructor({ data }, rules, attendance) {
    this.#rules = rules;
    this.#attendance = attendance;
    this.#seats = data.card_counts.length;
    this.#dealer = data.dealer;
    this.#stock = data.stock_count;
    this.#out = attendance.eliminated;
  }

  /** What a checkpoint keeps. */
  save() {
    return {
      turnsFinished: this.#turnsFinished,
      reshuffles: this.#reshuffles,
      drawnInTurn: this.#drawnInTurn,
      askedIn: this.#askedIn,
      endedBy: this.#endedBy,
      stock: this.#stock,
      out: this.#out,
    };
  }

  /** @param {Json} saved */
  restore(saved) {
    this.#turnsFinished = saved.turnsFinished;
    this.#reshuffles = saved.reshuffles;
    this.#drawnInTurn = saved.drawnInTurn;
    this.#askedIn = saved.askedIn;
    this.#endedBy = saved.endedBy;
    this.#stock = saved.stock;
    this.#out = saved.out;
  }

  /**
   * @param {Step} event
   * @param {GameEvent} previous
   */
  follow(event, previous) {
    const { seq, type, data } = event;
    if (type === "hand_ended") this.#checkReason(event);
    else if (type === "stock_reshuffled") this.#reshuffle(event);
    else if (data.next || (isMove(event) && type !== "resigned" && type !== "returned")) {
      const allowed = this.#allowedAfter(event, previous).map(canonical);
      demand(
        allowed.includes(canonical(event.after)),
        "illegal_move",
        seq,
        `Event ${seq} is out of turn, or passes the turn to the wrong seat.`,
      );
      this.#note(event);
    }
  }

  /**
   * Called after a batch that did not end the hand. Throws if it should have.
   * @param {Step} event The batch's last event.
   */
  checkMayGoOn({ seq, after }) {
    const isStockOut = this.#isStockOut(after) && !this.#rules.playsOn;
    demand(
      after.to_act.length && !this.#ending && !isStockOut,
      "illegal_move",
      seq,
      `The hand cannot go on as it stands after event ${seq}.`,
    );
  }

  /**
   * Returns the valid values of `next` after the event, or none if it cannot happen now.
   * @type {(event: Step, previous: GameEvent) => Next[]}
   */
  #allowedAfter({ type, last, data, before: now }, previous) {
    const { seat } = data;
    const { draws = 1, events = [], offersUpcard, playsOn, knocksAfterARound } = this.#rules;
    if (type === "hand_dealt")
      return [turnOf(this.#after(this.#dealer)[0], offersUpcard ? "offer" : "draw")];
    if (type === "red_three_laid") return data.replaced || this.#stock ? [now] : [now, NOBODY];
    if (now.phase === "buy") return this.#allowedInBuy(type, seat, now);
    if (now.phase === "ask") return this.#allowedInAsk(type, data, now);
    if (seat !== now.turn) return [];
    if (this.#rules.arranges) return this.#allowedWithAnOffer(type, data, now);
    const [left, ...others] = this.#after(seat).filter((each) => each !== seat);
    switch (`${now.phase} ${type}`) {
      case "offer passed":
        return [turnOf(left, seat === this.#dealer ? "draw" : "offer")];
      case "offer discard_taken":
      case "draw discard_taken":
      case "draw stock_drawn":
        return [turnOf(seat, "play")];
      case "draw passed":
        return playsOn === "until_a_pass" && !this.#stock ? [NOBODY] : [];
      case "draw discard_declined": {
        const asked = [left, ...others].filter((each) => data.next.to_act.includes(each));
        return events.includes(type) && asked.length
          ? [{ ...now, phase: "buy", to_act: asked }]
          : [];
      }
      case "draw dropped":
        return events.includes(type) ? [others.length ? turnOf(left, "draw") : NOBODY] : [];
      case "draw partner_asked":
      case "play partner_asked":
        // Sides alternate, so the next partner is the second seat clockwise.
        return events.includes(type) && !this.#askedIn
          ? [{ ...now, phase: "ask", to_act: others.slice(0, 1) }]
          : [];
      case "play stock_drawn":
        return previous.type === type && previous.last === last && this.#drawnInTurn < draws
          ? [now]
          : [];
      case "play discarded":
        return [turnOf(left, "draw"), NOBODY];
      case "play knocked":
        if (knocksAfterARound && this.#turnsFinished < this.#seats) return [];
        return events.includes(type) ? [NOBODY] : [];
      case "play big_gin_shown":
      case "play declared":
        return events.includes(type) ? [NOBODY] : [];
      default:
        return now.phase === "play" && !data.next ? [now] : [];
    }
  }

  /**
   * Once all have answered, a buyer takes the discard and one card, and the seat in turn draws.
   * @type {(type: string, seat: number, now: Next) => Next[]}
   */
  #allowedInBuy(type, seat, now) {
    if (now.to_act.includes(seat) && (type === "passed" || type === "buy_asked")) {
      return [{ ...now, to_act: now.to_act.filter((each) => each !== seat) }];
    }
    if (now.to_act.length) return [];
    if (seat === now.turn) return type === "stock_drawn" ? [turnOf(seat, "play")] : [];
    return (type === "discard_taken" || type === "stock_drawn") && !this.#drawnInTurn ? [now] : [];
  }

  /**
   * Silence is a yes, so the clock never says no.
   * @type {(type: string, data: Json, now: Next) => Next[]}
   */
  #allowedInAsk(type, { seat, by, allow }, { turn, to_act: asked }) {
    const isAnswer = type === "partner_answered" && asked.includes(seat);
    return isAnswer && (allow || by !== "clock")
      ? [turnOf(Number(turn), String(this.#askedIn))]
      : [];
  }

  /**
   * A seat wins by melding its own number of cards and one more.
   * @type {(type: string, data: Json, now: Next) => Next[]}
   */
  #allowedWithAnOffer(type, { seat, melds, from_hand: isFromHand }, { phase }) {
    const [other] = this.#after(seat);
    switch (`${phase} ${type}`) {
      case "draw card_turned":
        return this.#stock ? [turnOf(seat, "turned")] : [];
      case "draw passed":
        return this.#stock ? [] : [NOBODY];
      case "turned passed":
      case "play discarded":
        return [turnOf(other, "draw")];
      case "draw arranged":
      case "turned arranged":
      case "forced arranged":
        return [melds.flat().length > this.#rules.each ? NOBODY : turnOf(seat, "play")];
      case "draw forced":
      case "turned forced":
      case "play forced":
        return isFromHand === (phase === "play") ? [turnOf(other, "forced")] : [];
      default:
        return [];
    }
  }

  /** @param {Step} event */
  #note({ type, data, before, after }) {
    if (type === "stock_drawn") this.#drawnInTurn++;
    if (type === "card_turned" || transferIn({ type, data })?.source === "stock") this.#stock--;
    if (type === "dropped") this.#out = [...this.#out, data.seat];
    if (type === "partner_asked") this.#askedIn = String(before.phase);
    if (type === "knocked" || type === "big_gin_shown") this.#endedBy = "knock";
    if (type === "declared") this.#endedBy = "declared";
    if (TURN_ENDS.includes(type)) {
      this.#turnsFinished++;
      [this.#drawnInTurn, this.#askedIn] = [0, undefined];
    } else if (!after.phase) this.#endedBy = type === "arranged" ? "went_out" : "stock_empty";
  }

  /** @param {Step} event */
  #reshuffle({ seq, data, before }) {
    demand(
      this.#isStockOut(before) && this.#mayReshuffle,
      "wrong_deal",
      seq,
      `No reshuffle was due at event ${seq}.`,
    );
    this.#reshuffles++;
    this.#stock = data.stock_count;
  }

  /** @param {Step} ended */
  #checkReason({ seq, data, before }) {
    const { reason, hand, points } = data;
    // This client cannot judge whether a seat could play the top discard, so it takes the server's
    // word for that.
    const hasRunOut =
      this.#isStockOut(before) && !this.#mayReshuffle && this.#rules.playsOn !== "until_a_pass";
    const due = this.#hasGoneOut(data)
      ? "went_out"
      : (this.#ending ?? (hasRunOut && "stock_empty"));
    demand(
      reason === "stopped" || reason === due,
      "wrong_score",
      seq,
      "The cards and the moves do not give the reason that is recorded for the end of " +
        `hand ${hand}.`,
    );
    demand(
      reason !== "resigned" || !points.some(Boolean),
      "wrong_score",
      seq,
      `Hand ${hand} ended by a resignation, so it has no score.`,
    );
  }

  /** @param {Json} ended */
  #hasGoneOut({ cards_left: left, feet_left: feet = [] }) {
    if (this.#rules.arranges) return false;
    return this.#after(this.#dealer).some((seat) => !left[seat]?.length && !feet[seat]?.length);
  }

  /** The first reason to end the hand that applies, among those that need no hidden card. */
  get #ending() {
    if (this.#endedBy && this.#endedBy !== "stock_empty") return this.#endedBy;
    if (this.#attendance.isUncontested) return "resigned";
    if (this.#after(this.#dealer).length === 1) return "dropped";
    return this.#turnsFinished >= TURN_LIMIT ? "turn_limit" : this.#endedBy;
  }

  /** @param {Next} now */
  #isStockOut(now) {
    return now.phase === "draw" && this.#stock <= (this.#rules.neverDrawn ?? 0);
  }

  get #mayReshuffle() {
    return this.#reshuffles < (this.#rules.reshuffles ?? 0);
  }

  /**
   * Returns the seats still in the hand, clockwise from the one after `seat`.
   * @param {number} seat
   */
  #after(seat) {
    return dealtAfter(seat, this.#seats, this.#out);
  }
}

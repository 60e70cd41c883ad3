// The whole check. It never throws: whatever it cannot read is a finding.

/** @import { Finding, GameEvent, HandReport, Kept, Receipt, Report } from "../types.js" */
/** @import { Standing } from "./claims.js" */

import { claimsOf } from "./claims.js";
import { canSign, isSigned, receiptText } from "./crypto.js";
import { Fault, demand } from "./fault.js";
import { seatOf } from "./lobby.js";
import { checkPrivateCards, checkReveal, checkSent, checkViews } from "./own.js";
import { GameRecord } from "./record.js";
import { checkOwnSeat, checkSetup } from "./setup.js";
import { isEvent, isLast, isReceipt, isWhole } from "./shapes.js";
import { sheetOf } from "./sheet.js";

const NO_CRYPTO = "Nothing is proved: checking needs a recent browser, on HTTPS or localhost.";

/** @type {(game: string) => Kept} */
export const nothingKept = (game) => ({ game, sittings: [], sent: [], shown: [], receipts: [], findings: [] });

/**
 * Checks a game's events, against as much of a player's evidence as there is.
 * @param {GameEvent[]} events
 * @param {Partial<Kept>} [kept]
 * @param {string[]} [serverKeys] Those whose receipts count.
 */
export function checkGame(events, kept, serverKeys = []) {
  const all = Array.isArray(events) ? events : [];
  const game = kept?.game ?? all[0]?.game;
  return new Checker(game).check(all, { ...nothingKept(game), ...kept }, serverKeys);
}

/** @type {(error: unknown, events: GameEvent[]) => Finding} */
export function findingOf(error, events) {
  const { code, seq, message: text } = error instanceof Fault
    ? error
    : new Fault("malformed", events.length, "Part of the record, or of what was kept of it, is unreadable.");
  const hand = events.slice(0, seq).filter((event) => event?.type === "hand_dealt").length;
  return { code, seq, hand: Math.max(hand, 1), text };
}

/** Follows one growing game, and reads each event once. One check must end before the next begins. */
export class Checker {
  /** @type {Finding | undefined} */
  #fault;
  /** @type {Set<string>} */
  #genuine = new Set();

  /** @param {string} game */
  constructor(game) {
    this.record = new GameRecord(game);
  }

  /**
   * @param {GameEvent[]} events
   * @param {Kept} kept
   * @param {string[]} serverKeys
   * @returns {Promise<Report>}
   */
  async check(events, kept, serverKeys) {
    /** @type {Finding[]} */
    const found = [];
    /** @param {() => unknown} step */
    const attempt = async (step) => {
      try {
        await step();
      } catch (error) {
        found.push(findingOf(error, events));
      }
    };
    const { record } = this;
    await attempt(() => found.push(...kept.findings));
    if (!(await canSign())) record.unchecked = NO_CRYPTO;
    else if (!this.#fault) await record.read(events).catch((error) => (this.#fault = findingOf(error, events)));
    if (this.#fault) found.push(this.#fault);

    const { lobby } = record;
    /** @type {Standing | undefined} */
    let standing;
    /** @type {string[]} */
    let unexpectedKeys = [];
    if (lobby) await attempt(() => checkSetup(lobby, kept));
    // Past a fault the record is unread, and every comparison would only repeat that.
    if (!this.#fault && record.chain.length) {
      await attempt(() => this.#checkReceipts(kept.receipts));
      for (const step of [checkReveal, checkSent, checkViews, checkPrivateCards]) await attempt(() => step(record, kept));
      await attempt(() => {
        unexpectedKeys = [...new Set(kept.receipts.map(({ key }) => key))].filter((key) => !serverKeys.includes(key));
        standing = lobby && {
          lobby,
          seat: seatOf(lobby.seats, kept.player),
          satHere: checkOwnSeat(lobby, kept),
          hasResigned: Boolean(kept.hasResigned),
          receiptsReach: Math.max(0, ...kept.receipts.filter(({ key }) => serverKeys.includes(key)).map(({ seq }) => seq)),
          hasUnexpectedKey: unexpectedKeys.length > 0,
          unsignedResignations: record.chain.filter(({ type, data }) => type === "resigned" && data.by !== "clock" && !data.signed && lobby.seats[data.seat]?.key),
        };
      });
    }
    const findings = found.filter((each, index) => found.findIndex((other) => other?.text === each?.text) === index);
    return { ...this.#report(events.filter(isEvent), findings, standing), unexpectedKeys };
  }

  /** @param {Receipt[]} receipts */
  async #checkReceipts(receipts) {
    for (const receipt of receipts) {
      demand(isReceipt(receipt), "bad_receipt", 1, "The server gave you a receipt that cannot be read.");
      const { game, seq, hash, key, signature } = receipt;
      const name = [game, seq, hash, key, signature].join();
      const isGenuine = this.#genuine.has(name) || (await isSigned(key, signature, receiptText(receipt)));
      demand(isGenuine && game === this.record.game, "bad_receipt", seq, `The receipt for event ${seq} is not the server's signature of this game.`);
      this.#genuine.add(name);
      demand(this.record.chain[seq - 1]?.hash === hash, "contradicted_receipt", seq, `The record no longer matches your receipt for event ${seq}.`);
    }
  }

  /**
   * @param {GameEvent[]} events
   * @param {Finding[]} findings
   * @param {Standing | undefined} standing
   * @returns {Omit<Report, "unexpectedKeys">}
   */
  #report(events, findings, standing) {
    const { unchecked, handsChecked } = this.record;
    const ends = events.flatMap(({ type }, index) => (type === "hand_ended" ? [index + 1] : []));
    /** @type {HandReport[]} */
    const hands = ends.map((end, index) => {
      const own = events.slice(ends[index - 1] ?? 0, end);
      const about = { hand: index + 1, seq: end, sheet: sheetOf(own) };
      // A server that was caught once gets no tick for any hand of the game.
      if (findings.length) return { ...about, verdict: "failed", checks: findings.map((each) => ({ topic: each?.code, ok: false, text: each?.text })) };
      if (standing && index < handsChecked) return { ...about, ...claimsOf(own, standing) };
      return { ...about, verdict: "unchecked", checks: [{ topic: "record", ok: null, text: String(unchecked) }] };
    });
    const isProved = hands.length > 0 && hands.every(({ verdict }) => verdict === "proved");
    const last = events.find((event) => isLast(event) && isWhole(event));
    const stop = events.find((event) => event.type === "game_stopped" && isWhole(event));
    return {
      verdict: findings.length ? "failed" : unchecked ? "unchecked" : isProved ? "proved" : "unproved",
      findings,
      unchecked,
      hands,
      ended: last?.type === "game_ended" ? { scores: last.data.scores, winners: last.data.winners } : null,
      stopped: stop ? { by: stop.data.by } : null,
      cancelled: last?.type === "game_cancelled" ? { by: last.data.by, withheld: last.data.withheld ?? [] } : null,
    };
  }
}

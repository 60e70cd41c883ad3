// Runs every check on a game. It never throws: whatever it cannot read becomes a finding.

/** @import { Claims, Finding, GameEvent, Instant, Kept, Known } from "../types.js" */
/** @import { Receipt, Report } from "../types.js" */
/** @import { Standing } from "./claims.js" */

import { claimsDespite, claimsOf, nothingClaimed } from "./claims.js";
import { checkOwnTime } from "./clocks.js";
import { canSign, isSigned, receiptText } from "./crypto.js";
import { Fault, demand } from "./fault.js";
import { seatOf } from "./lobby.js";
import { checkPrivateCards, checkReveal, checkSent, checkViews } from "./own.js";
import { GameRecord } from "./record.js";
import { checkOwnSeat, checkSetup, hasOwnReveal, unknownChanges } from "./setup.js";
import { isEvent, isLast, isReceipt, isWhole } from "./shapes.js";
import { sheetOf } from "./sheet.js";

const NO_CRYPTO = "Nothing is proved: checking needs a recent browser, on HTTPS or localhost.";

/** @type {(game: string) => Kept} */
export const nothingKept = (game) => ({
  game,
  sittings: [],
  sent: [],
  shown: [],
  receipts: [],
  findings: [],
});

/**
 * Checks a game's events, and compares them with whatever evidence the player has.
 * @param {GameEvent[]} events
 * @param {Partial<Known>} [kept]
 * @param {string[]} [serverKeys] The keys whose receipts are trusted.
 */
export function checkGame(events, kept, serverKeys = []) {
  const all = Array.isArray(events) ? events : [];
  const game = kept?.game ?? all[0]?.game;
  return new Checker(game).check(all, { ...nothingKept(game), ...kept }, serverKeys);
}

/** @type {(error: unknown, events: GameEvent[]) => Finding} */
export function findingOf(error, events) {
  const {
    code,
    seq,
    message: text,
  } = error instanceof Fault
    ? error
    : new Fault(
        "malformed",
        events.length,
        "Part of the record, or of what was kept of it, is unreadable.",
      );
  const deals = events.slice(0, seq).filter((event) => event?.type === "hand_dealt");
  // The events of a resumed game have holes, up to a deal that has been checked.
  const hand = deals.length + (deals.length && !(0 in events) ? deals[0].data.hand - 1 : 0);
  return { code, seq, hand: Math.max(hand, 1), text };
}

/**
 * Checks a game as it grows, and reads each event only once. One check must end before the next
 * begins.
 */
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
   * @param {Known} kept
   * @param {string[]} serverKeys
   * @param {Map<number, Instant>} [sentAt]
   *   By `seq`, when this program sent the request that caused that event.
   * @returns {Promise<Report>}
   */
  async check(events, kept, serverKeys, sentAt = new Map()) {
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
    else if (!this.#fault)
      await record.read(events).catch((error) => (this.#fault = findingOf(error, events)));
    if (this.#fault) found.push(this.#fault);

    const { lobby } = record;
    /** @type {Standing | undefined} */
    let standing;
    /** @type {string[]} */
    let unexpectedKeys = [];
    /** @type {Report["changes"]} */
    let changes = [];
    if (lobby) await attempt(() => checkSetup(lobby, kept));
    // The record is not read past a fault, so comparing the evidence with it would only report that
    // fault again.
    if (!this.#fault && record.chain.length) {
      await attempt(() => this.#checkReceipts(kept.receipts));
      for (const step of [checkReveal, checkSent, checkViews, checkPrivateCards])
        await attempt(() => step(record, kept));
      await attempt(() => checkOwnTime(record.referee?.clocks.waits ?? [], sentAt));
      await attempt(() => {
        const isOwnReveal = Boolean(lobby && hasOwnReveal(lobby, kept));
        changes = lobby && !kept.reveal && !isOwnReveal ? unknownChanges(lobby, kept) : [];
        unexpectedKeys = [...new Set(kept.receipts.map(({ key }) => key))].filter(
          (key) => !serverKeys.includes(key),
        );
        standing = lobby && {
          lobby,
          seat: seatOf(lobby.seats, kept.player),
          satHere: checkOwnSeat(lobby, kept, record.moments.length),
          isOwnReveal,
          cancelledBefore: kept.cancelledBefore?.length ?? 0,
          hasResigned: Boolean(kept.hasResigned),
          receiptsReach: Math.max(
            0,
            ...kept.receipts.filter(({ key }) => serverKeys.includes(key)).map(({ seq }) => seq),
          ),
          hasUnexpectedKey: unexpectedKeys.length > 0,
          unsignedResignations: record.chain.filter(
            ({ type, data }) => type === "resigned" && !data.signed,
          ),
        };
      });
    }
    const findings = found.filter(
      (each, index) => found.findIndex((other) => other?.text === each?.text) === index,
    );
    const report = this.#report(events.filter(isEvent), findings, standing);
    return { ...report, unexpectedKeys, changes, changedKeys: kept?.changedKeys ?? [] };
  }

  /**
   * Checks a record that was resumed from a checkpoint, and tells whether all is well. It makes no
   * finding and no claim, because those need the whole record.
   * @param {GameEvent[]} events
   * @param {Kept} kept Only what it has about the events from the checkpoint on.
   * @param {Map<number, Instant>} [sentAt]
   */
  async passesFromCheckpoint(events, kept, sentAt = new Map()) {
    const { record } = this;
    try {
      await record.read(events);
      await this.#checkReceipts(kept.receipts);
      if (record.lobby) checkSetup(record.lobby, kept);
      for (const step of [checkSent, checkViews, checkPrivateCards]) step(record, kept);
      checkOwnTime(record.referee?.clocks.waits ?? [], sentAt);
      return !record.unchecked;
    } catch {
      return false;
    }
  }

  /** @param {Receipt[]} receipts */
  async #checkReceipts(receipts) {
    for (const receipt of receipts) {
      demand(
        isReceipt(receipt),
        "bad_receipt",
        1,
        "The server gave you a receipt that cannot be read.",
      );
      const { game, seq, hash, key, signature } = receipt;
      const name = [game, seq, hash, key, signature].join();
      const isGenuine =
        this.#genuine.has(name) || (await isSigned(key, signature, receiptText(receipt)));
      demand(
        isGenuine && game === this.record.game,
        "bad_receipt",
        seq,
        `The receipt for event ${seq} is not the server's signature of this game.`,
      );
      this.#genuine.add(name);
      demand(
        this.record.chain[seq - 1]?.hash === hash,
        "contradicted_receipt",
        seq,
        `The record no longer matches your receipt for event ${seq}.`,
      );
    }
  }

  /**
   * @param {GameEvent[]} events
   * @param {Finding[]} findings
   * @param {Standing | undefined} standing
   * @returns {Omit<Report, "unexpectedKeys" | "changes" | "changedKeys">}
   */
  #report(events, findings, standing) {
    const { unchecked, handsChecked } = this.record;
    const ends = events.flatMap(({ type }, index) => (type === "hand_ended" ? [index + 1] : []));
    const deals = events.flatMap(({ type }, index) => (type === "hand_dealt" ? [index] : []));
    /**
     * Returns the claims about the hands from index `first` to `last`.
     * @type {(first: number, last: number) => Claims}
     */
    const claimsOfHands = (first, last) => {
      if (findings.length) return claimsDespite(findings);
      if (!standing || last >= handsChecked) return nothingClaimed("unchecked", String(unchecked));
      if (last < first) return nothingClaimed("unproved", "No hand has ended yet.");
      return claimsOf(events.slice(deals[first], deals[last + 1]), standing);
    };
    const hands = ends.map((end, index) => ({
      hand: index + 1,
      seq: end,
      sheet: sheetOf(events.slice(ends[index - 1] ?? 0, end)),
      ...claimsOfHands(index, index),
    }));
    const whole = claimsOfHands(0, unchecked ? Infinity : ends.length - 1);
    const last = events.find((event) => isLast(event) && isWhole(event));
    const stop = events.find((event) => event.type === "game_stopped" && isWhole(event));
    return {
      ...whole,
      findings,
      unchecked,
      hands,
      ended:
        last?.type === "game_ended"
          ? { scores: last.data.scores, winners: last.data.winners }
          : null,
      stopped: stop ? { by: stop.data.by } : null,
      cancelled:
        last?.type === "game_cancelled"
          ? { by: last.data.by, withheld: last.data.withheld ?? [] }
          : null,
    };
  }
}

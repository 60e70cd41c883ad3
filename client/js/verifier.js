// Checks a game's record against the player's evidence, from the first event or from a checkpoint.

/** @import { Json, Kept, Report } from "./types.js" */

import { CheckFailed } from "./errors.js";
import { GameFollower } from "./follower.js";
import { Checker, checkGame } from "./proof/check.js";
import { seatOf } from "./proof/lobby.js";
import { isEvent } from "./proof/shapes.js";

/**
 * Rethrows any error but `CheckFailed`, whose findings are already recorded.
 * @param {unknown} error
 */
function unlessFound(error) {
  if (!(error instanceof CheckFailed)) throw error;
}

export class GameVerifier extends GameFollower {
  checker = new Checker(this.id);
  /** @type {Promise<unknown>} */
  #checking = Promise.resolve();
  /** How many of `events` are holes or came from a checkpoint, and not from the server. */
  #resumedAt = 0;

  /**
   * The seats whose key is not the one that their player last used. It is known from the first
   * check after the deal.
   */
  get changedKeys() {
    return this.saved.read().changedKeys ?? [];
  }

  /**
   * Skips the hands that an earlier check has passed. Nothing may have been fetched yet. From here
   * on `events` has holes, until `check` fills them. A checkpoint that cannot be read is ignored.
   * @protected
   * @param {Json} checkpoint
   */
  resume(checkpoint) {
    const checker = new Checker(this.id);
    try {
      if (!checkpoint.events.every(isEvent) || !checker.record.resume(checkpoint)) return;
    } catch {
      return;
    }
    this.checker = checker;
    this.events = checker.record.chain.slice();
    this.#resumedAt = this.events.length;
  }

  /**
   * Checks a resumed game from its checkpoint on. If that gives false, `check` must decide.
   * @protected
   */
  passesFromCheckpoint() {
    return this.withStore(async () => {
      const { saved, checker } = this;
      const { from } = checker.record;
      if (!this.#resumedAt || this.findings.length || (this.latest?.seq ?? 0) < from) return false;
      saved.noteCancelledBefore(this.client.reveals.noteDealt(this.id));
      // Evidence about earlier events stays in the store, for the check of the whole game.
      /** @param {{ seq: number }} note */
      const isRecent = ({ seq }) => seq >= from;
      const all = saved.read();
      const kept = {
        ...all,
        shown: all.shown.filter(isRecent),
        sent: all.sent.filter(isRecent),
        receipts: all.receipts.filter(isRecent),
      };
      await this.#catchUpWith(kept);
      const events = this.events.slice();
      const sentAt = this.client.sentAt.get(this.id);
      if (this.findings.length || !(await checker.passesFromCheckpoint(events, kept, sentAt)))
        return false;
      saved.tidy(
        kept,
        events.flatMap(({ type, seq }) => (type === "hand_ended" ? [seq] : [])),
      );
      if (checker.record.checkpoint) saved.keepCheckpoint(checker.record.checkpoint);
      return true;
    });
  }

  /**
   * Fetches the events up to the end of the checkpoint, so that the check can start from the first
   * and no fault of the store is blamed on the server. Those that the server has sent since then
   * stay, so it cannot take back what it has said.
   */
  async #fillHoles() {
    const until = this.#resumedAt;
    const earlier = await this.fetchEvents(0, { until });
    const held = this.events.slice(until);
    this.#resumedAt = 0;
    this.events = [];
    this.checker = new Checker(this.id);
    this.receive([...earlier.slice(0, until), ...held], 0);
  }

  /** @param {Kept} kept */
  async #catchUpWith({ receipts, shown, reveal }) {
    const seen = [...receipts, ...shown, reveal ?? { seq: 1 }].map(({ seq }) => seq);
    if (Math.max(...seen) > this.events.length) await this.catchUp().catch(unlessFound);
  }

  /**
   * Checks the game as far as it has arrived, and at least as far as this player has seen it.
   * @returns {Promise<Report>}
   */
  check() {
    const report = this.#checking.then(() => this.withStore(() => this.#check()));
    this.#checking = report.catch(() => {});
    return report;
  }

  async #check() {
    const { saved, client } = this;
    if (this.#resumedAt) await this.#fillHoles();
    const ended = this.events.findLast(({ type }) => type === "hand_ended")?.seq ?? 0;
    if (ended && !this.findings.length && !saved.read().receipts.some(({ seq }) => seq >= ended)) {
      await this.download("", {}).then((view) => this.keepReceipt(view), unlessFound);
    }
    if (this.events.some(({ type }) => type === "hand_dealt"))
      saved.noteCancelledBefore(client.reveals.noteDealt(this.id));
    // Read the evidence before fetching events, so that the events are at least as new as it is.
    const kept = saved.read();
    await this.#catchUpWith(kept);
    const trusted = await client.serverKeys();
    await this.askAbout(kept.receipts.map(({ key }) => key).filter((x) => !trusted.includes(x)));
    const keys = await client.serverKeys();
    const { findings } = this;
    // If the game is lost, all the evidence would seem to be contradicted, so skip it.
    if (this.loss.length) return { ...(await checkGame(this.events, { findings })), findings };
    const ownKeys = this.events.flatMap(({ type, data }) =>
      type === "seat_taken" && this.keyPairFor(data.key) ? [data.key] : [],
    );
    const report = await this.checker.check(
      [...this.events],
      { ...kept, findings, ownKeys },
      keys,
      client.sentAt.get(this.id),
    );
    if (report.findings.length) saved.find(report.findings);
    else
      saved.tidy(
        kept,
        report.hands.map(({ seq }) => seq),
      );
    const { checkpoint } = this.checker.record;
    if (checkpoint && !report.findings.length)
      saved.keepCheckpoint(report.ended ? null : checkpoint);
    await this.#compareKeys(Boolean(report.ended));
    if (report.cancelled) client.reveals.noteCancelled(this.id);
    if (report.ended || report.cancelled) {
      saved.write((notes) => (notes.isOver = true));
      client.sentAt.delete(this.id);
    }
    return { ...report, changedKeys: this.changedKeys };
  }

  /**
   * Compares the opponents' keys with their last ones, once for each game. It waits for the deal,
   * because only a reveal shows that a seat's key is in use.
   * @param {boolean} hasEnded
   */
  async #compareKeys(hasEnded) {
    const { saved, client } = this;
    const { lobby, chain } = this.checker.record;
    const { player, changedKeys, isOver } = saved.read();
    if (changedKeys || isOver || !lobby?.isReady || seatOf(lobby.seats, player) === null) return;
    if (player !== client.player?.id || !chain.some(({ type }) => type === "hand_dealt")) return;
    await client.opponents.reload();
    saved.keepFor(player);
    const changed = client.opponents.meet(this.id, lobby.seats, hasEnded);
    saved.write((kept) => (kept.changedKeys ??= changed));
  }
}

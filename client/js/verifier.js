// Follows a game, records everything that the server says about it, and checks it.

/** @import { Client } from "./client.js" */
/** @import { CallOptions } from "./api.js" */
/** @import { Finding, GameEvent, Instant, Json, Kept, Report, View } from "./types.js" */

import { searchOf, sleep } from "./api.js";
import { CheckFailed, Problem } from "./errors.js";
import { GameEvidence } from "./evidence.js";
import { Checker, checkGame, findingOf } from "./proof/check.js";
import { Fault } from "./proof/fault.js";
import { seatOf } from "./proof/lobby.js";
import { firstDifference, setupShown } from "./proof/setup.js";
import { isEvent, isId, isLast, isReceipt, isView } from "./proof/shapes.js";
import { fingerprintOf } from "./proof/fingerprints.js";
import { Stream } from "./stream.js";

const WAIT_SECONDS = 30;

/** @type {Map<string, string>} */
const LOSSES = new Map([
  ["not_found", "The server says that it has no such game, but you hold its receipts for it."],
  ["game_damaged", "The server says that its record of this game is damaged."],
]);

/**
 * Rethrows any error but `CheckFailed`, whose findings are already recorded.
 * @param {unknown} error
 */
function unlessFound(error) {
  if (!(error instanceof CheckFailed)) throw error;
}

/**
 * Whether the host may have unseated this player. A host can do that until the table is full, and a
 * private table is then hidden from the guest.
 * @param {Kept} kept
 */
function mayHaveBeenFreed({ offered, player, reveal, shown }) {
  const isGuest = offered?.visibility === "private" && offered.host !== player;
  return (
    isGuest &&
    !reveal &&
    shown.length > 0 &&
    shown.every(({ seat, table }) => seat === null || table.startsWith("waiting"))
  );
}

export class GameVerifier {
  /** The events received so far, in order and in whole batches. @type {GameEvent[]} */
  events = [];
  /** Gives a spectator's rights to a private game. @type {string | undefined} */
  shareCode;
  /**
   * The finding that the server has lost the game. It is not stored, because a game can be
   * restored.
   * @type {Finding[]}
   */
  #loss = [];
  /** @type {Promise<unknown>} */
  #checking = Promise.resolve();
  /** The id of the player who fetched `events`. */
  #reader;
  /** The player for whom the store has been read. @type {{ player?: string } | undefined} */
  #loaded;
  /** The newest view of the table as it stands. @protected @type {View | undefined} */
  latest;

  /**
   * @param {Client} client
   * @param {string} id
   * @param {string | null} [invite]
   */
  constructor(client, id, invite) {
    if (!isId(id)) throw new Problem("not_found", "That is not the id of a game.");
    this.client = client;
    this.id = id;
    this.invite = invite ?? undefined;
    this.saved = new GameEvidence(client.store, id, client.player?.id);
    this.checker = new Checker(id);
    this.#reader = client.player?.id;
  }

  /**
   * Reads what an asynchronous store holds about the game, for the first time or again. Each of the
   * other asynchronous methods does so when it needs to.
   */
  async load() {
    const { client, saved } = this;
    await client.load();
    const player = client.player?.id;
    await saved.load(player);
    // These are written before the evidence that depends on them, so they are read after it.
    await Promise.all([client.keyring.reload(), client.reveals.reload()]);
    this.#loaded = { player };
  }

  /**
   * Runs `work` once the store has been read, and settles once the store has every change.
   * @protected
   * @template T
   * @param {() => Promise<T>} work
   */
  async withStore(work) {
    if (!this.#loaded || this.#loaded.player !== this.client.player?.id) await this.load();
    try {
      return await work();
    } finally {
      await this.#flush();
    }
  }

  /** The evidence goes first, because a deal moves the count of cancelled tables into it. */
  async #flush() {
    await this.saved.flush();
    await this.client.cache.flush();
  }

  /** What has been found so far, here or on an earlier visit. */
  get findings() {
    return [...this.saved.read().findings, ...this.#loss];
  }

  /**
   * The seats whose key is not the one that their player last used. It is known from the first
   * check after the deal.
   */
  get changedKeys() {
    return this.saved.read().changedKeys ?? [];
  }

  /**
   * Returns the player's key pair for a public key, if this device has it.
   * @protected
   * @param {unknown} key
   */
  keyPairFor(key) {
    return this.client.keyring.all().find((each) => each.key === key) ?? this.saved.seatKeyOf(key);
  }

  /**
   * Fetches the player's view, and records it as evidence of what they were shown.
   * @param {{ after?: number, at?: number, signal?: AbortSignal }} [when]
   *   `after` waits for a view newer than that event. `at` asks for the view at a past event.
   */
  look({ after, at, signal } = {}) {
    return this.withStore(async () => {
      const view = await this.#get("", { at, after, wait: after && WAIT_SECONDS }, signal);
      if (at && view?.seq !== at)
        this.fail("wrong_view", at, `The server would not show the table at event ${at}.`);
      await this.#takeView(view, !at, signal);
      if (view.seq === after) await sleep(0.2);
      return /** @type {View} */ (view);
    });
  }

  /** @type {(view: any, isLive: boolean, signal?: AbortSignal) => Promise<void>} */
  async #takeView(view, isLive, signal) {
    this.see(view, isLive);
    // Another program may have taken the seat since the store was read.
    const key = view.seats[view.you?.seat]?.key;
    if (key && !this.keyPairFor(key)) await this.load();
    if (isLive && isReceipt(view.receipt)) await this.#askAbout([view.receipt.key], signal);
  }

  /**
   * Fetches the events that have not arrived yet.
   * @param {{ wait?: number, signal?: AbortSignal }} [options]
   */
  catchUp({ wait, signal } = {}) {
    return this.withStore(async () => {
      const after = this.events.length;
      this.receive(await this.#fetchEvents(after, { wait, signal }), after);
    });
  }

  /**
   * @param {number} after
   * @param {{ until?: number, wait?: number, signal?: AbortSignal }} options
   */
  async #fetchEvents(after, { until = Infinity, wait, signal }) {
    const fresh = [];
    for (let hasMore = true; hasMore && after + fresh.length < until;) {
      const page = await this.#get(
        "/events",
        { after: after + fresh.length, limit: 1000, wait: fresh.length ? undefined : wait },
        signal,
      );
      if (!Array.isArray(page?.items))
        this.fail("malformed", after, "The server sent a list of events that cannot be read.");
      fresh.push(...page.items);
      hasMore =
        Boolean(page.next) && page.items.length > 0 && fresh.at(-1)?.seq === after + fresh.length;
    }
    return fresh;
  }

  /**
   * Calls `onEvents` whenever `events` has grown, until the game is over. If the server has
   * sent the view that they lead to, `onEvents` is given it.
   * @param {(view?: View) => unknown} onEvents
   * @param {{ signal?: AbortSignal }} [options]
   */
  async follow(onEvents, { signal } = {}) {
    const stream = this.stream();
    try {
      for (let told = this.events.length; !isLast(this.events[told - 1]);) {
        const heard = told === this.events.length ? await this.listen(stream, signal) : {};
        if (!heard) await this.catchUp({ wait: WAIT_SECONDS, signal });
        const hasGrown = told < this.events.length;
        told = this.events.length;
        if (hasGrown || heard?.view) await onEvents(heard?.view);
        else if (!heard) await sleep(0.2);
      }
    } finally {
      stream.close();
    }
  }

  /**
   * Returns a stream for `listen`, which the caller must close.
   * @protected
   */
  stream() {
    const { client } = this;
    return new Stream(client.api, () => ({
      path: `/games/${this.id}/stream${this.#search({ views: true, after: this.events.length })}`,
      token: client.currentToken(),
    }));
  }

  /**
   * Waits for the stream to bring whole batches or a view, and records them. Returns the view if it
   * is the newest so far. Null means that the caller must poll this time.
   * @protected
   * @param {Stream} stream
   * @param {AbortSignal} [signal]
   * @returns {Promise<{ view?: View } | null>}
   */
  listen(stream, signal) {
    return this.withStore(async () => {
      this.#demandSamePlayer();
      const [events, views] = /** @type {any[][]} */ ([[], []]);
      do {
        const messages = await stream.read(signal);
        if (!messages) return null;
        for (const { name, data } of messages) {
          if (name === "message") events.push(data);
          if (name === "view") views.push(data);
        }
      } while (!views.length && events.at(-1)?.seq < events.at(-1)?.last);
      this.#demandSamePlayer();
      const after = events.length ? events[0]?.seq - 1 : 0;
      // A proxy may have lost or garbled a message. The server is blamed only if a poll agrees.
      const isInOrder =
        after <= this.events.length &&
        events.every((event, index) => isEvent(event) && event.seq === after + index + 1) &&
        events.at(-1)?.seq === events.at(-1)?.last;
      if (!isInOrder) {
        stream.close();
        return null;
      }
      this.receive(events, after);
      const view = views.at(-1);
      if (!views.length || view?.seq <= (this.latest?.seq ?? 0)) return {};
      await this.#takeView(view, true, signal);
      return { view };
    });
  }

  /**
   * Skips the hands that an earlier check has passed. Nothing may have been fetched yet. From here
   * on `events` has holes, until `check` fills them.
   * @protected
   * @param {Json} checkpoint
   */
  resume(checkpoint) {
    const { record } = this.checker;
    if (record.resume(checkpoint)) this.events = record.chain.slice();
  }

  /**
   * Checks a resumed game from its checkpoint on. If that gives false, `check` must decide.
   * @protected
   */
  passesFromCheckpoint() {
    return this.withStore(async () => {
      const { saved, checker } = this;
      const { from } = checker.record;
      if (from === 1 || this.findings.length || (this.latest?.seq ?? 0) < from) return false;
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
   * Fetches the events that `resume` skipped, so that the check can start from the first. Those
   * that are held stay, so the server cannot take back what it has said.
   */
  async #fillHoles() {
    const { from } = this.checker.record;
    const earlier = await this.#fetchEvents(0, { until: from - 1 });
    const held = this.events.slice(from - 1);
    this.events = [];
    this.checker = new Checker(this.id);
    this.receive([...earlier.slice(0, from - 1), ...held], 0);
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
    if (this.checker.record.from > 1) await this.#fillHoles();
    const ended = this.events.findLast(({ type }) => type === "hand_ended")?.seq ?? 0;
    if (ended && !this.findings.length && !saved.read().receipts.some(({ seq }) => seq >= ended)) {
      await this.#get("", {}).then((view) => this.#keepReceipt(view), unlessFound);
    }
    if (this.events.some(({ type }) => type === "hand_dealt"))
      saved.noteCancelledBefore(client.reveals.noteDealt(this.id));
    // Read the evidence before fetching events, so that the events are at least as new as it is.
    const kept = saved.read();
    await this.#catchUpWith(kept);
    const trusted = await client.serverKeys();
    await this.#askAbout(kept.receipts.map(({ key }) => key).filter((x) => !trusted.includes(x)));
    const keys = await client.serverKeys();
    const { findings } = this;
    // If the game is lost, all the evidence would seem to be contradicted, so skip it.
    if (this.#loss.length) return { ...(await checkGame(this.events, { findings })), findings };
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
   * Fetches the endorsements of keys that have signed receipts. Play goes on without an answer.
   * @param {string[]} keys
   * @param {AbortSignal} [signal]
   */
  async #askAbout(keys, signal) {
    await this.client.keysOfServer.askAbout(keys, { signal }).catch((error) => {
      if (!(error instanceof Problem)) throw error;
    });
    this.#keepEndorsements();
  }

  #keepEndorsements() {
    const { keysOfServer } = this.client;
    if (keysOfServer.hasEndorsements)
      this.saved.keepEndorsements((key) => keysOfServer.leadingTo(key));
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

  /**
   * @protected
   * @param {number} seq The event that a request of this program caused.
   * @param {Instant} instant When it was first sent.
   */
  noteSent(seq, instant) {
    const { sentAt } = this.client;
    sentAt.set(this.id, (sentAt.get(this.id) ?? new Map()).set(seq, instant));
  }

  /**
   * Sends any request about this game. It throws if another player has signed in, because what was
   * fetched for one player would fail the checks for another.
   * @protected
   * @param {string} path
   * @param {Json} [body]
   * @param {CallOptions} [options]
   */
  async call(path, body, options) {
    await this.#flush();
    this.#demandSamePlayer();
    try {
      return await this.client
        .call(`/games/${this.id}${path}`, body, options)
        .finally(() => this.#demandSamePlayer());
    } catch (error) {
      // The server could reject a deal with an error after the reveal, so count that as a
      // cancellation. A 401 says nothing of the game, which is asked about again after signing in.
      if (error instanceof Problem && error.status !== 401)
        this.client.reveals.noteCancelled(this.id);
      throw error;
    }
  }

  #demandSamePlayer() {
    const player = this.client.player?.id;
    // A spectator may sign in, unless they become a player who has already been dealt cards. The
    // events fetched so far would lack those cards.
    const wasDealtIn = () =>
      this.events.some(({ type }) => type === "hand_dealt") &&
      this.events.some(({ data }) => data.player === player);
    if (player !== this.#reader && (this.#reader || wasDealtIn()))
      throw new Problem("other_player", "Another player has signed in here. Open the game again.");
    this.#reader = player;
  }

  /**
   * @protected
   * @param {any} view
   * @param {boolean} isLive
   */
  see(view, isLive = true) {
    const { saved } = this;
    if (!isView(view))
      this.fail(
        "malformed",
        this.events.length,
        "The server sent a view of the table that cannot be read.",
      );
    if (view.you) saved.keepFor(this.client.player?.id);
    const [fingerprint, setup] = [fingerprintOf(view), setupShown(view)];
    saved.write((kept) => {
      kept.offered = { ...setup, ...kept.offered };
      const isNew = !kept.shown.some(
        (each) => JSON.stringify(each) === JSON.stringify(fingerprint),
      );
      if (isNew && !kept.findings.length) kept.shown.push(fingerprint);
    });
    if (isLive) this.#keepReceipt(view);
    if (isLive && view.seq >= (this.latest?.seq ?? 0)) this.latest = view;
    const changed = firstDifference(saved.read().offered ?? {}, setup);
    if (changed)
      this.#find(
        "wrong_setup",
        view.seq,
        `The game's ${changed} changed from one view to the next.`,
      );
    if (view.id !== this.id)
      this.#find("wrong_view", view.seq, "You were shown a view of another game.");
  }

  /**
   * @protected
   * @param {unknown[]} events
   * @param {number} after The event that they should follow.
   */
  receive(events, after) {
    for (const [index, event] of events.entries()) {
      const seq = after + index + 1;
      if (!isEvent(event) || event.seq !== seq)
        this.fail("broken_chain", seq, `The record is broken at event ${seq}.`);
      if (seq === this.events.length + 1) this.events.push(event);
      const known = this.events[seq - 1];
      if (known && known.hash !== event.hash)
        this.#find("forked", seq, `The server has told you two versions of event ${seq}.`);
    }
  }

  /**
   * Records a finding and throws. Use it when a reply is too broken to go on with.
   * @protected
   * @param {string} code
   * @param {number} seq
   * @param {string} text
   * @returns {never}
   */
  fail(code, seq, text) {
    this.#find(code, seq, text);
    throw new CheckFailed(this.id, this.findings);
  }

  /** @type {(code: string, seq: number, text: string) => void} */
  #find = (code, seq, text) =>
    this.saved.find([findingOf(new Fault(code, seq, text), this.events)]);

  /** @param {any} view */
  #keepReceipt(view) {
    if (!isReceipt(view?.receipt) || view.receipt.seq < view.seq) {
      this.#find(
        "bad_receipt",
        this.events.length,
        "The server showed you the table without a receipt for it.",
      );
      return;
    }
    const { game, seq, hash, key, signature } = view.receipt;
    this.saved.write(({ receipts, findings }) => {
      // After a finding, `tidy` no longer drops receipts, so cap their number. The cap leaves
      // enough to prove a second history.
      const hasRoom = !findings.length || receipts.length < 250;
      if (hasRoom && !receipts.some((each) => each.signature === signature))
        receipts.push({ game, seq, hash, key, signature });
    });
    this.#keepEndorsements();
  }

  /** @param {Json} query */
  #search(query) {
    return searchOf({ ...query, invite: this.invite, share: this.shareCode });
  }

  /**
   * @param {string} path
   * @param {Json} query
   * @param {CallOptions["signal"]} [signal]
   */
  async #get(path, query, signal) {
    try {
      const answer = await this.call(path + this.#search(query), undefined, { signal });
      this.#loss = [];
      return answer;
    } catch (error) {
      const kept = this.saved.read();
      const text = error instanceof Problem && LOSSES.get(error.code);
      // A private table is hidden from anyone without a seat. For them, `not_found` does not mean
      // that the game is lost.
      if (!text || !kept.receipts.length || kept.hasLeft || !this.saved.wasKept) throw error;
      if (error.code === "not_found" && this.saved.isAnothersPrivateGame) throw error;
      if (error.code === "not_found" && mayHaveBeenFreed(kept))
        throw new Problem(
          "seat_freed",
          "You can no longer see this table. Its host may have freed your seat.",
        );
      this.#loss = [findingOf(new Fault("missing_game", this.events.length, text), this.events)];
      throw new CheckFailed(this.id, this.findings);
    }
  }
}

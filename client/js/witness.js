// Fetches a game's views and events, and keeps all that the server says about it as evidence.

/** @import { Client } from "./client.js" */
/** @import { CallOptions } from "./api.js" */
/** @import { Finding, GameEvent, Instant, Json, Kept, View } from "./types.js" */

import { searchOf, sleep } from "./api.js";
import { CheckFailed, Problem } from "./errors.js";
import { GameEvidence } from "./evidence.js";
import { findingOf } from "./proof/check.js";
import { Fault } from "./proof/fault.js";
import { fingerprintOf } from "./proof/fingerprints.js";
import { firstDifference, setupShown } from "./proof/setup.js";
import { isEvent, isId, isReceipt, isView } from "./proof/shapes.js";

export const WAIT_SECONDS = 30;

/** @type {Map<string, string>} */
const LOSSES = new Map([
  ["not_found", "The server says that it has no such game, but you hold its receipts for it."],
  ["game_damaged", "The server says that its record of this game is damaged."],
]);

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

export class GameWitness {
  /** The events received so far, in order and in whole batches. @type {GameEvent[]} */
  events = [];
  /** Gives a spectator's rights to a private game. @type {string | undefined} */
  shareCode;
  /**
   * The finding that the server has lost the game. It is not stored, because a game can be
   * restored.
   * @protected
   * @type {Finding[]}
   */
  loss = [];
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
    return [...this.saved.read().findings, ...this.loss];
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
      const view = await this.download("", { at, after, wait: after && WAIT_SECONDS }, signal);
      if (at && view?.seq !== at)
        this.fail("wrong_view", at, `The server would not show the table at event ${at}.`);
      await this.takeView(view, !at, signal);
      if (view.seq === after) await sleep(0.2);
      return /** @type {View} */ (view);
    });
  }

  /** @protected @type {(view: any, isLive: boolean, signal?: AbortSignal) => Promise<void>} */
  async takeView(view, isLive, signal) {
    this.see(view, isLive);
    // Another program may have taken the seat since the store was read.
    const key = view.seats[view.you?.seat]?.key;
    if (key && !this.keyPairFor(key)) await this.load();
    if (isLive && isReceipt(view.receipt)) await this.askAbout([view.receipt.key], signal);
  }

  /**
   * Fetches the events that have not arrived yet.
   * @param {{ wait?: number, signal?: AbortSignal }} [options]
   */
  catchUp({ wait, signal } = {}) {
    return this.withStore(async () => {
      const after = this.events.length;
      this.receive(await this.fetchEvents(after, { wait, signal }), after);
    });
  }

  /**
   * @protected
   * @param {number} after
   * @param {{ until?: number, wait?: number, signal?: AbortSignal }} options
   */
  async fetchEvents(after, { until = Infinity, wait, signal }) {
    const fresh = [];
    for (let hasMore = true; hasMore && after + fresh.length < until;) {
      const page = await this.download(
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
   * Fetches the endorsements of keys that have signed receipts. Play goes on without an answer.
   * @protected
   * @param {string[]} keys
   * @param {AbortSignal} [signal]
   */
  async askAbout(keys, signal) {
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
    this.demandSamePlayer();
    try {
      return await this.client
        .call(`/games/${this.id}${path}`, body, options)
        .finally(() => this.demandSamePlayer());
    } catch (error) {
      // The server could reject a deal with an error after the reveal, so count that as a
      // cancellation. A 401 says nothing of the game, which is asked about again after signing in.
      if (error instanceof Problem && error.status !== 401)
        this.client.reveals.noteCancelled(this.id);
      throw error;
    }
  }

  /** @protected */
  demandSamePlayer() {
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
    if (isLive) this.keepReceipt(view);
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

  /**
   * @protected
   * @param {any} view
   */
  keepReceipt(view) {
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

  /**
   * @protected
   * @param {Json} query
   */
  search(query) {
    return searchOf({ ...query, invite: this.invite, share: this.shareCode });
  }

  /**
   * Sends a GET, and notices if the server has lost the game.
   * @protected
   * @param {string} path
   * @param {Json} query
   * @param {CallOptions["signal"]} [signal]
   */
  async download(path, query, signal) {
    try {
      const answer = await this.call(path + this.search(query), undefined, { signal });
      this.loss = [];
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
      this.loss = [findingOf(new Fault("missing_game", this.events.length, text), this.events)];
      throw new CheckFailed(this.id, this.findings);
    }
  }
}

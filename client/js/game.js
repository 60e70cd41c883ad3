// Playing a game, and asking for a rematch, a share or a dispute.

/** @import { Stream } from "./stream.js" */
/** @import { Command, GameEvent, Json, Report, Sent, View } from "./types.js" */
/** @typedef {(view: View) => Command | Promise<Command>} Bot */

import { sleep } from "./api.js";
import { Problem, isRefusal } from "./errors.js";
import { spelled } from "./proof/cards.js";
import { canSign, moveText, sign } from "./proof/crypto.js";
import { setupAgain } from "./proof/setup.js";
import { isLast } from "./proof/shapes.js";
import { Seat } from "./seat.js";

const NO_KEY =
  "This seat signs its moves with a key that is not kept here. You can watch, and resign.";
const REVEAL_ELSEWHERE =
  "Open this game on the device where you sat down. Only that device can start it.";
const OTHER_DEVICE_MS = 5000;

export class Game extends Seat {
  /**
   * Why this client cannot move for the view's seat, or null if it can.
   * @param {View} view
   */
  whyNotMove({ you, seats }) {
    const key = seats[you?.seat]?.key;
    return key && !this.keyPairFor(key) ? NO_KEY : null;
  }

  /**
   * Signs and sends a command that the player chose while seeing `view`.
   * @param {Command} move
   * @param {View} view
   * @returns {Promise<{ events: GameEvent[], view: View }>}
   */
  send(move, view) {
    return this.withStore(() => this.#send(move, view));
  }

  /** @type {(move: Command, view: View) => Promise<{ events: GameEvent[], view: View }>} */
  async #send(move, view) {
    const { saved } = this;
    if (typeof move?.type !== "string")
      throw new Problem(
        "invalid_request",
        `A move is a command, such as one of view.you.legal. This is ${JSON.stringify(move)}.`,
      );
    const offer = view.you?.legal.find(
      (/** @type {Command} */ { type }) => type === move.type,
    )?.offer;
    const command = JSON.parse(
      JSON.stringify({ offer, ...spelled(move), signed: undefined, expected_seq: undefined }),
    );
    const isResigning = command.type === "resign";
    const fitsAnyMoment = isResigning || command.type === "return";
    if (command.type === "reveal")
      throw new Problem("invalid_request", "Only start() reveals, once it has checked the lobby.");
    if (!isResigning && this.whyNotMove(view)) throw new Problem("no_key", NO_KEY);
    if (fitsAnyMoment || this.events.length < view.seq) await this.catchUp();
    const head = fitsAnyMoment ? this.events.at(-1) : this.events[view.seq - 1];
    if (!head)
      this.fail(
        "wrong_view",
        view.seq,
        `You were shown event ${view.seq}, and the record stops before it.`,
      );

    const pair = (await canSign()) && this.keyPairFor(view.seats[view.you?.seat]?.key);
    const signature = pair
      ? await sign(pair, moveText({ ...head, game: this.id }, view.you.seat, command))
      : undefined;
    /** @param {Partial<Sent>} outcome */
    const note = (outcome) =>
      saved.write((kept) => {
        if (kept.findings.length) return;
        kept.sent = [
          ...kept.sent.filter((each) => each.acceptedAt || each.signature !== signature),
          { seq: head.seq, command, signature, ...outcome },
        ];
        kept.hasResigned ||= isResigning;
      });
    note({});
    // In a buy, other seats answer at the same time, so the game's `seq` may have moved on.
    const expected = fitsAnyMoment || view.phase === "buy" ? {} : { expected_seq: view.seq };
    try {
      const reply = await this.command(
        { ...command, ...expected },
        signature && { seq: head.seq, signature },
      );
      note({ acceptedAt: reply.events[0].seq });
      return reply;
    } catch (error) {
      // Another device may have made the same move first, so catch up before noting the refusal.
      // The server is at fault only if the refused move appears in the record after that.
      if (isRefusal(error))
        await this.catchUp().then(
          () => note({ refusedAt: this.events.length }),
          () => {},
        );
      throw error;
    }
  }

  /**
   * Like `start`, for a program with no user to warn. It throws if this client could not go on to
   * play.
   * @param {{ onView?: (view: View, report: Report) => unknown, signal?: AbortSignal }} [options]
   */
  async ready({ onView, signal } = {}) {
    /** @type {(view: View, report: Report) => Promise<void>} */
    const inLobby = async (view, report) => {
      this.#checkCanStart(view, report);
      await onView?.(view, report);
      await this.#awaitOtherDevice(signal);
    };
    const view = await this.start({ onView: inLobby, signal });
    await this.passed();
    this.#checkSeated(view);
    return view;
  }

  /** @param {View} view */
  #checkSeated({ you }) {
    const { sittings, shown, hasLeft } = this.saved.read();
    const hadSeat = sittings.length || shown.some(({ seat }) => seat !== null);
    if (!you && hadSeat && !hasLeft)
      throw new Problem("seat_freed", "You no longer have a seat at this table.");
  }

  /** @type {(view: View, report: Report) => void} */
  #checkCanStart(view, report) {
    this.#checkSeated(view);
    if (this.whyNotMove(view)) throw new Problem("no_key", NO_KEY);
    if (report.unchecked && view.to_reveal?.includes(view.you?.seat))
      throw new Problem("too_new", report.unchecked);
  }

  /**
   * Gives the device that sat down a moment to reveal, in case it is running too.
   * @param {AbortSignal} [signal]
   */
  async #awaitOtherDevice(signal) {
    for (const stop = Date.now() + OTHER_DEVICE_MS; this.mustRevealElsewhere;) {
      if (Date.now() > stop) throw new Problem("reveal_elsewhere", REVEAL_ELSEWHERE);
      await sleep(0.2);
      await this.load();
      await this.catchUp({ signal });
      await this.passed();
    }
  }

  /**
   * Plays to the end, from wherever the game stands. Throws `CheckFailed` at the first finding.
   * @param {Bot} bot
   * @param {{ signal?: AbortSignal }} [options]
   */
  async play(bot, { signal } = {}) {
    const stream = this.stream();
    try {
      for (let view = await this.ready({ signal }); ;) {
        const report = await this.passed();
        if (view.status !== "playing") return report;
        view = view.you?.legal.length
          ? await this.#move(bot, view, signal)
          : await this.#wait(stream, view, signal);
      }
    } finally {
      stream.close();
    }
  }

  /**
   * Waits for news. Returns a newer view, or the same one if it leaves this seat no move.
   * @type {(stream: Stream, view: View, signal?: AbortSignal) => Promise<View>}
   */
  async #wait(stream, view, signal) {
    if (!this.#isCalledSince(view)) {
      const heard = await this.listen(stream, signal);
      if (heard) return heard.view ?? view;
    }
    // This is also how a move by another of the player's devices is seen, since it brings no view.
    return this.look({ after: view.seq, signal });
  }

  /**
   * Whether the events since the view end the game, or leave this seat a move.
   * @param {View} view
   */
  #isCalledSince({ seq, you, seats }) {
    const news = this.events.slice(seq);
    if (news.some(isLast)) return true;
    if (!you || seats[you.seat].resigned) return false;
    return (
      news.some(({ type, data }) => type === "went_away" && data.seat === you.seat) ||
      Boolean(news.findLast(({ data }) => data.next)?.data.next.to_act?.includes(you.seat))
    );
  }

  /**
   * Does all that is due now, and never waits for another seat. It takes a seat that is reserved
   * for this player, reveals, returns if away, and asks `bot` for each move. Returns the report if
   * the game is over, and otherwise null.
   * @param {Bot} bot
   * @param {{ expect?: Json, signal?: AbortSignal }} [options] `expect` is as for `client.join`.
   * @returns {Promise<Report | null>}
   */
  async playTurn(bot, { expect, signal } = {}) {
    await this.load();
    const checkpoint = this.events.length ? null : await this.saved.checkpoint();
    if (!checkpoint) return this.#playTurn(bot, expect, signal);
    // A resumed game has holes in its events, so it is one that the caller never sees.
    const resumed = this.client.game(this.id, this.invite);
    resumed.saved = this.saved;
    resumed.resume(checkpoint);
    const report = await resumed.#playTurn(bot, expect, signal);
    if (report) [this.events, this.checker] = [resumed.events, resumed.checker];
    return report;
  }

  /** @type {(bot: Bot, expect?: Json, signal?: AbortSignal) => Promise<Report | null>} */
  async #playTurn(bot, expect, signal) {
    let view = await this.look({ signal });
    if (view.status === "waiting") view = await this.#getReady(view, expect, signal);
    for (; view.status === "playing"; view = await this.#move(bot, view, signal)) {
      if (!(await this.passesFromCheckpoint())) await this.passed();
      if (!view.you?.legal.length) return null;
    }
    const report = await this.passed();
    return view.status === "waiting" ? null : report;
  }

  /**
   * Sits down and reveals, as far as those are due. Returns the view after that.
   * @type {(view: View, expect?: Json, signal?: AbortSignal) => Promise<View>}
   */
  async #getReady(view, expect, signal) {
    const player = this.client.player?.id;
    const isInvited = view.seats.some((/** @type {Json} */ each) => each.reserved_for === player);
    if (!view.you && isInvited) await this.client.sitIfWanted(this, view, expect);
    const report = await this.passed();
    this.#checkCanStart(this.latest ?? view, report);
    await this.reveal(report);
    if (this.mustRevealElsewhere) throw new Problem("reveal_elsewhere", REVEAL_ELSEWHERE);
    // Only this invocation knows when it revealed, so only it can tell if a clock then ran fast.
    return this.look({ signal });
  }

  /**
   * Makes one move, and returns the view after it.
   * @type {(bot: Bot, view: View, signal?: AbortSignal) => Promise<View>}
   */
  async #move(bot, view, signal) {
    const command = view.seats[view.you.seat].away ? { type: "return" } : await bot(view);
    try {
      return (await this.send(command, view)).view;
    } catch (error) {
      // The clock or another seat may have moved first. If the game is unchanged, the bot's move
      // was at fault.
      const newer = isRefusal(error) && (await this.look({ signal }));
      if (!newer || newer.seq === view.seq) throw error;
      return newer;
    }
  }

  /**
   * Lets the host stop the game. The hand has no score, and the game has no winners. A table that
   * is still waiting is cancelled.
   */
  stop() {
    return this.cancel();
  }

  /** Sits down at the rematch table, if it has the same players and terms as this game. */
  async rematch() {
    const last = await this.look();
    await this.passed();
    const offer = await this.client.call(`/games/${this.id}/rematch`, undefined, {
      method: "POST",
    });
    if (offer?.id === this.id)
      throw new Problem("unexpected_reply", "The server answered with a game that is not new.");
    const next = this.client.game(offer?.id);
    const view = await next.look();
    await next.agreeTo(setupAgain(this.events, last, view));
    if (!view.you) await next.sitOnce();
    return next;
  }

  /**
   * Creates a share code. Whoever has it can watch this game, and see every card of its finished
   * hands.
   * @returns {Promise<{ id: string, share: string }>}
   */
  share() {
    return this.client.call(`/games/${this.id}/shares`, undefined, { method: "POST" });
  }

  shares() {
    return this.client.everyPage(`/games/${this.id}/shares`);
  }

  /** @param {string} id */
  async revokeShare(id) {
    await this.client.call(`/games/${this.id}/shares/${encodeURIComponent(id)}`, undefined, {
      method: "DELETE",
    });
  }

  /**
   * Opens a dispute, with this player's receipts, findings and evidence.
   * @param {string} claim
   * @param {number} [hand]
   * @returns {Promise<Json>}
   */
  async dispute(claim, hand) {
    await this.load();
    const { findings } = this;
    const latest = this.events.filter(({ type }) => type === "hand_ended").length || 1;
    await this.client.signIn();
    return this.client.call(`/games/${this.id}/disputes`, {
      hand: hand ?? findings[0]?.hand ?? latest,
      claim,
      ...this.saved.evidence(findings),
    });
  }

  /**
   * Returns the findings and their evidence, as a dispute sends them. They never include a secret.
   */
  evidence() {
    return this.saved.evidence(this.findings).evidence;
  }

  /**
   * Returns the inputs of `rummy verify`: the export as this client saw it, its receipts, and the
   * server's keys.
   */
  async files() {
    if (!isLast(this.events.at(-1))) await this.look();
    await this.check();
    const { receipts } = this.saved.read();
    const receipt = receipts
      .filter(({ seq, hash }) => this.events[seq - 1]?.hash === hash)
      .sort((a, b) => a.seq - b.seq)
      .at(-1);
    const events = this.events
      .slice(0, receipt?.seq)
      .map(({ game, seq, last, at, type, data, prev, hash }) => ({
        game,
        seq,
        last,
        at,
        type,
        data,
        prev,
        hash,
      }));
    return {
      game: { format: `rummy-game/${events[0]?.data.format}`, events, receipt },
      receipts,
      keys: await this.client.serverKeys(),
    };
  }
}

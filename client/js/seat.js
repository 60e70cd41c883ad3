// Everything before the first deal: sitting down with sealed entropy, and revealing it once the
// lobby has passed its check.

/** @import { Command, Instant, Json, Kept, Report, View } from "./types.js" */

import { CheckFailed, Problem, isRefusal } from "./errors.js";
import { instantNow } from "./proof/clocks.js";
import { canSign, moveText, randomHex, sealOf, sign } from "./proof/crypto.js";
import { seatOf } from "./proof/lobby.js";
import { firstDifference, setupRecorded, unknownChanges } from "./proof/setup.js";
import { isEvent, isLast } from "./proof/shapes.js";
import { GameVerifier } from "./verifier.js";

export class Seat extends GameVerifier {
  /**
   * Whether this seat's reveal is due, and only the device that sat down can make it. It goes by
   * the checked record, or by the latest view if that is newer.
   */
  get mustRevealElsewhere() {
    const { lobby, chain } = this.checker.record;
    const { player, sittings } = this.saved.read();
    const view = this.latest;
    if (view && view.seq > chain.length) {
      const key = view.seats[view.you?.seat]?.key;
      return (
        Boolean(view.to_reveal?.includes(view.you?.seat)) &&
        !sittings.some((each) => each.key === key && this.#secretsFor(each))
      );
    }
    const own = lobby?.filledAt ? lobby.seats[seatOf(lobby.seats, player) ?? -1] : null;
    return Boolean(own?.key && !own.hasRevealed && !isLast(chain.at(-1)) && !this.#secretsFor(own));
  }

  /**
   * Returns what a reveal for that seat needs, if this device has it all.
   * @param {{ key?: string, seal?: string }} seat
   */
  #secretsFor(seat) {
    const [pair, entropy] = [this.keyPairFor(seat.key), this.saved.entropyOf(seat)];
    return pair && entropy ? { pair, entropy } : undefined;
  }

  /**
   * Seats the host at a table that was just created, unless every seat is for somebody else.
   * @param {Json} asked
   * @param {View} view The server's answer.
   */
  host(asked, view) {
    return this.withStore(async () => {
      if (this.saved.wasKept)
        throw new Problem("unexpected_reply", "The server answered with a game that is not new.");
      this.saved.keepFor(asked.host);
      this.saved.write((kept) => Object.assign(kept, { asked, addedBots: [] }));
      this.see(view);
      this.invite = view.invite;
      const taken =
        asked.bots.length +
        asked.players.filter((/** @type {string | null} */ each) => each && each !== asked.host)
          .length;
      if (taken < asked.seats) await this.sitOnce();
    });
  }

  /**
   * Throws if the table's record has other terms. Otherwise it stores them, so that later checks
   * enforce them.
   * @param {Json} terms
   */
  agreeTo(terms) {
    return this.withStore(async () => {
      await this.passed();
      const difference = firstDifference(terms, setupRecorded(this.events));
      if (difference)
        throw new Problem("unwanted_table", `This table's ${difference} is not what you expected.`);
      this.saved.write((kept) => {
        kept.asked = { ...kept.asked, ...terms };
        if (terms.host && terms.host === kept.player) kept.addedBots ??= [];
      });
    });
  }

  /**
   * Takes a seat at the table that `look` showed, and calls `look` first if needed. The seat signs
   * its moves, unless this platform or the game's format cannot do that.
   * @param {number} [seat] Which seat to take, in a game with partners.
   */
  async sit(seat) {
    const { id: player } = await this.client.signIn();
    await this.load();
    return this.withStore(() => this.#sit(player, seat));
  }

  /** Like `sit`, but it is no error if another program has just seated this player. */
  async sitOnce() {
    try {
      await this.sit();
    } catch (error) {
      const mayBeSeated =
        isRefusal(error) || (error instanceof Problem && error.code === "already_seated");
      const view = mayBeSeated && (await this.look().catch(() => undefined));
      if (!view || !view.you) throw error;
    }
  }

  /** @type {(player: string, seat?: number) => Promise<View>} */
  async #sit(player, seat) {
    const { saved } = this;
    if (!saved.read().offered) await this.look();
    saved.keepFor(player);
    const { asked, offered, reveal, wasHandedOver } = saved.read();
    // New entropy after a reveal would give the operator a second deal to choose from.
    if (reveal || wasHandedOver)
      throw new Problem("already_seated", "You have sat at this table already.");
    const isSigned = (await canSign()) && (asked ?? offered)?.format !== 1;
    const key = isSigned ? await this.client.publicKey() : undefined;
    const entropy = randomHex(32);
    const seal = key && (await sealOf(this.id, key, entropy));
    const sitting = seal ? { key, seal } : { entropy };
    const noted = { entropy: "", ...sitting, seat: seat ?? undefined };
    /** @param {typeof noted | Kept["sittings"][0]} each */
    const isThis = (each) => each.seal === noted.seal && each.entropy === noted.entropy;
    if (seal) saved.keepEntropy(seal, entropy);
    // Whoever reads the sitting must find its entropy.
    await saved.flush();
    saved.write((kept) =>
      Object.assign(kept, { sittings: [...kept.sittings, noted], hasLeft: false }),
    );
    const sentAt = instantNow();
    try {
      const view = await this.#change("/seats", { invite: this.invite, seat, ...sitting });
      saved.write((kept) => {
        const others = kept.sittings.filter((each) => !isThis(each));
        kept.sittings = [...others, { ...noted, acceptedAt: view.seq }];
        kept.hasLeft = false;
      });
      this.noteSent(view.seq, sentAt);
      return view;
    } catch (error) {
      // Forget this attempt only if the server refused it. After a 401 or a server error, an
      // earlier try may have taken the seat.
      if (error instanceof Problem && error.status && error.status < 500 && error.status !== 401) {
        saved.write((kept) => {
          kept.sittings = kept.sittings.filter((each) => !isThis(each));
          kept.hasLeft = !kept.sittings.length && error.code !== "already_seated";
        });
      }
      throw error;
    }
  }

  /**
   * Seats a bot, and checks that the record has it. Otherwise the server could seat a person there
   * and tell them every card.
   * @type {(level: string, seat?: number) => Promise<View>}
   */
  addBot(level, seat) {
    return this.withStore(async () => {
      await this.catchUp();
      const known = this.events.length;
      this.saved.write((kept) => kept.addedBots?.push(level));
      const view = await this.#change("/seats", { bot: level, seat });
      await this.passed();
      const isSeated = this.events
        .slice(known)
        .some(
          ({ type, data }) =>
            type === "seat_taken" && data.bot === level && data.seat === (seat ?? data.seat),
        );
      if (!isSeated)
        this.fail(
          "wrong_setup",
          view.seq,
          "The server accepted the bot that you asked for, and the record does not seat it.",
        );
      return view;
    });
  }

  /**
   * For the host: unseats a player or a bot, and ends a reservation.
   * @param {number} seat
   */
  freeSeat(seat) {
    return this.withStore(async () => {
      this.saved.write((kept) => (kept.freedSeats ??= []).push(seat));
      return this.#change(`/seats/${seat}`, undefined, "DELETE");
    });
  }

  /** Records that the player agrees to the report's `changes`, or made them on another device. */
  acceptChanges() {
    const { lobby } = this.checker.record;
    this.saved.write((kept) => {
      for (const { seat, bot } of lobby ? unknownChanges(lobby, kept) : []) {
        if (bot) kept.addedBots?.push(bot);
        else (kept.freedSeats ??= []).push(seat);
      }
    });
    return this.saved.flush();
  }

  /** Leaves the table, or declines an invitation. Leaving a full table cancels it. */
  leave() {
    return this.withStore(async () => {
      this.saved.write((kept) => (kept.hasLeft = true));
      const view = await this.#change("/seats/me", undefined, "DELETE");
      if (!view.you) this.saved.write((kept) => (kept.sittings = []));
      this.client.reveals.noteCancelled(this.id);
      return view;
    });
  }

  cancel() {
    return this.#change("", undefined, "DELETE");
  }

  /**
   * Waits for the table to fill, and reveals once the lobby has passed its check. Returns the first
   * view that is not `waiting`.
   * @param {{ onView?: (view: View, report: Report) => unknown, signal?: AbortSignal }} [options]
   */
  async start({ onView, signal } = {}) {
    for (
      let view = await this.look({ signal });
      ;
      view = await this.look({ after: view.seq, signal })
    ) {
      // This check makes `changedKeys` known by the time that the first cards are shown.
      if (view.status === "playing") await this.check();
      if (view.status !== "waiting") return view;
      await onView?.(view, await this.passed());
      const report = await this.passed();
      // If there are changes and this view is out of date, wait for the next view, so that `onView`
      // can ask the player about them.
      if (!report.changes.length || view.seq >= this.events.length) await this.reveal(report);
    }
  }

  /** @protected */
  async passed() {
    const report = await this.check();
    if (report.findings.length) throw new CheckFailed(this.id, report.findings);
    return report;
  }

  /**
   * Reveals if the checked record calls for it, whatever the view says. It throws `table_changed`
   * until the player has accepted the report's `changes`.
   * @protected
   * @param {Report} report A report with no findings.
   */
  async reveal({ unchecked, cancelled, changes }) {
    const { lobby, chain } = this.checker.record;
    const seat = seatOf(lobby?.seats ?? [], this.saved.read().player);
    if (
      unchecked ||
      cancelled ||
      !lobby?.filledAt ||
      seat === null ||
      lobby.seats[seat]?.hasRevealed
    )
      return;
    const lookedAt = instantNow();
    await this.load();
    const kept = this.saved.read();
    const secrets = this.#secretsFor(lobby.seats[seat] ?? {});
    if (!secrets) return;
    if (!kept.reveal) {
      const told = changes.map(({ text }) => text).join(" ");
      if (told)
        throw new Problem(
          "table_changed",
          `This device did not make these changes to the table: ${told}`,
        );
      this.saved.noteCancelledBefore(await this.client.reveals.cancelled());
    }
    const [head, command] = [
      chain[lobby.filledAt - 1],
      { type: "reveal", entropy: secrets.entropy },
    ];
    const fresh = {
      seq: head.seq,
      hash: head.hash,
      signature: await sign(secrets.pair, moveText(head, seat, command)),
    };
    // Compare the signed hashes and not the signatures, because Safari signs the same text
    // differently each time.
    const { seq, hash, signature } = await this.saved.keepReveal(fresh);
    if (hash !== head.hash)
      this.fail("forked", seq, "The table was set again after you had revealed your randomness.");
    if ((await this.passed()).unchecked) return;
    this.client.reveals.note(this.id);
    // Every tab sends it under one key, so none is refused for being second. No tab can have sent
    // it before a moment at which it was not yet kept.
    await this.command(
      command,
      { seq, signature },
      { key: signature, sentAt: kept.reveal ? undefined : lookedAt },
    ).catch(async (error) => {
      // The table may have been cancelled meanwhile, or another tab may have been first.
      if (!isRefusal(error) || (await this.look()).to_reveal?.includes(seat)) throw error;
    });
  }

  /**
   * Sends a command. Each call has its own idempotency key, so an accepted command was played by
   * this call and not by an earlier one.
   * @protected
   * @param {Command} command
   * @param {{ seq: number, signature: string } | "" | undefined} signed
   * @param {{ key?: string, sentAt?: Instant }} [sending]
   *   In place of that, a shared key and a time before its first use.
   */
  command(command, signed, { key, sentAt } = { sentAt: instantNow() }) {
    return this.withStore(async () => {
      const reply = await this.call(
        "/commands",
        { ...command, ...(signed && { signed }) },
        key ? { key } : {},
      );
      this.see(reply?.view);
      if (!Array.isArray(reply.events) || !isEvent(reply.events[0]))
        this.fail(
          "malformed",
          reply.view.seq,
          "The server accepted your move, and did not say what came of it.",
        );
      const [{ seq, data }] = reply.events;
      // A reveal is checked here. `Game.send` stores every other move, to compare with the record
      // later.
      if (command.type === "reveal" && data.entropy !== command.entropy)
        this.fail(
          "wrong_move",
          seq,
          `The server accepted your reveal, but event ${seq} is not it.`,
        );
      if (sentAt) this.noteSent(seq, sentAt);
      this.receive(reply.events, seq - 1);
      return reply;
    });
  }

  /**
   * @param {string} path
   * @param {Json} [body]
   * @param {string} [method]
   * @returns {Promise<View>}
   */
  #change(path, body, method) {
    return this.withStore(async () => {
      const view = await this.call(path, body, { method });
      this.see(view);
      return view;
    });
  }
}

// The way to the first deal: sitting with a seal, and revealing to a lobby that passed its check.

/** @import { Command, Json, Report, View } from "./types.js" */

import { CheckFailed, Problem, isRefusal } from "./errors.js";
import { canSign, moveText, newSecret, randomHex, sealOf, sign } from "./proof/crypto.js";
import { seatOf } from "./proof/lobby.js";
import { firstDifference, setupRecorded } from "./proof/setup.js";
import { isEvent } from "./proof/shapes.js";
import { Witness } from "./witness.js";

export class Seat extends Witness {
  /**
   * Takes the host's seat at a table that was just made, unless all are for others.
   * @param {Json} asked
   * @param {View} view The server's answer.
   */
  async host(asked, view) {
    if (this.notebook.wasKept) throw new Problem("unexpected_reply", "The server answered with a game that is not new.");
    this.notebook.keepFor(asked.host);
    this.notebook.write((kept) => Object.assign(kept, { asked, addedBots: [] }));
    this.see(view);
    this.invite = view.invite;
    const taken = asked.bots.length + asked.players.filter((/** @type {string | null} */ each) => each && each !== asked.host).length;
    if (taken < asked.seats) await this.sit();
  }

  /**
   * Refuses a table whose record has other terms. From then on the check holds it to them.
   * @param {Json} terms
   * @param {{ addedBots?: string[] }} [more] The only bots that may be seated later.
   */
  async agreeTo(terms, more) {
    await this.passed();
    const difference = firstDifference(terms, setupRecorded(this.events));
    if (difference) throw new Problem("unwanted_table", `This table's ${difference} is not what you expected.`);
    this.notebook.write((kept) => Object.assign(kept, { asked: { ...kept.asked, ...terms }, ...more }));
  }

  /**
   * Takes a seat at the table as `look` has shown it. Looks first, if nothing has.
   * The seat is signed, unless this platform or the game's format cannot do that.
   * @param {number} [seat] Where there are partners, which one.
   */
  async sit(seat) {
    const { notebook } = this;
    const { id: player } = await this.client.signIn();
    if (!notebook.read().offered) await this.look();
    notebook.keepFor(player);
    const { asked, offered, reveal, wasHandedOver } = notebook.read();
    // New entropy after a reveal would give the operator a second deal to choose from.
    if (reveal || wasHandedOver) throw new Problem("already_seated", "You have sat at this table already.");
    const secret = (await canSign()) && (asked ?? offered)?.format !== 1 ? await newSecret() : null;
    const sitting = secret ? { key: secret.key, seal: await sealOf(this.id, secret.key, secret.entropy) } : { entropy: randomHex(32) };
    const noted = { entropy: "", ...sitting };
    if (secret) notebook.keepSecret(secret);
    notebook.write((kept) => Object.assign(kept, { sittings: [...kept.sittings, noted], hasLeft: false }));
    try {
      return await this.#change("/seats", { invite: this.invite, seat, ...sitting });
    } catch (error) {
      if (error instanceof Problem && error.status && error.status < 500) {
        notebook.write((kept) => {
          kept.sittings = kept.sittings.filter((each) => JSON.stringify(each) !== JSON.stringify(noted));
          kept.hasLeft = !kept.sittings.length && error.code !== "already_seated";
        });
      }
      throw error;
    }
  }

  /** @type {(level: string, seat?: number) => Promise<View>} */
  addBot(level, seat) {
    this.notebook.write((kept) => kept.addedBots?.push(level));
    return this.#change("/seats", { bot: level, seat });
  }

  /**
   * For the host: unseats a player or a bot, and ends a reservation.
   * @param {number} seat
   */
  freeSeat(seat) {
    return this.#change(`/seats/${seat}`, undefined, "DELETE");
  }

  /** Also declines an invitation. Leaving a full table cancels it. */
  async leave() {
    this.notebook.write((kept) => (kept.hasLeft = true));
    const view = await this.#change("/seats/me", undefined, "DELETE");
    if (!view.you) this.notebook.write((kept) => (kept.sittings = []));
    return view;
  }

  cancel() {
    return this.#change("", undefined, "DELETE");
  }

  /**
   * Waits for the table to fill, and reveals once the lobby has passed its check.
   * Gives the first view that is not `waiting`.
   * @param {{ onView?: (view: View, report: Report) => unknown, signal?: AbortSignal }} [options]
   */
  async start({ onView, signal } = {}) {
    for (let view = await this.look({ signal }); ; view = await this.look({ after: view.seq, signal })) {
      if (view.status !== "waiting") return view;
      const report = await this.passed();
      await onView?.(view, report);
      await this.#reveal(report);
    }
  }

  /** @protected */
  async passed() {
    const report = await this.check();
    if (report.findings.length) throw new CheckFailed(this.id, report.findings);
    return report;
  }

  /**
   * Goes by the checked record alone, whatever the view asks for.
   * @param {Report} report A clean one.
   */
  async #reveal({ unchecked, cancelled }) {
    const { lobby, chain } = this.checker.record;
    const { player, sittings, wasHandedOver } = this.notebook.read();
    const seat = seatOf(lobby?.seats ?? [], player);
    if (unchecked || cancelled || wasHandedOver || !lobby?.filledAt || seat === null || lobby.seats[seat]?.hasRevealed) return;
    const key = lobby.seats[seat]?.key;
    const secret = sittings.some((each) => each.key === key) && this.notebook.secretOf(key);
    if (!secret) return;
    const [head, command] = [chain[lobby.filledAt - 1], { type: "reveal", entropy: secret.entropy }];
    const fresh = { seq: head.seq, hash: head.hash, signature: await sign(secret, moveText(head, seat, command)) };
    const { seq, signature } = await this.notebook.keepReveal(fresh);
    if (signature !== fresh.signature) this.fail("forked", seq, "The table was set again after you had revealed your randomness.");
    if ((await this.passed()).unchecked) return;
    await this.command(command, { seq, signature }).catch(async (error) => {
      // The table may have been cancelled meanwhile.
      if (!isRefusal(error) || (await this.look()).status === "waiting") throw error;
    });
  }

  /**
   * A signed command's key is its signature, so that it is one request from any tab and after any restart.
   * @protected
   * @param {Command} command
   * @param {{ seq: number, signature: string } | "" | undefined} signed
   */
  async command(command, signed) {
    const reply = await this.client.call(`/games/${this.id}/commands`, { ...command, ...(signed && { signed }) }, signed ? { key: signed.signature } : {});
    this.see(reply?.view);
    if (!Array.isArray(reply.events) || !isEvent(reply.events[0])) this.fail("malformed", reply.view.seq, "The server accepted your move, and did not say what came of it.");
    this.receive(reply.events, reply.events[0].seq - 1);
    return reply;
  }

  /**
   * @param {string} path
   * @param {Json} [body]
   * @param {string} [method]
   * @returns {Promise<View>}
   */
  async #change(path, body, method) {
    const view = await this.client.call(`/games/${this.id}${path}`, body, { method });
    this.see(view);
    return view;
  }
}

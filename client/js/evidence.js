// The evidence that a player stores about one game. Secrets go in separate store entries, so that
// the evidence can never contain one.

/** @import { Endorsement, Finding, Json, Kept, KeyPair, Store } from "./types.js" */

import { nothingKept } from "./proof/check.js";
import { isKey, isReceipt } from "./proof/shapes.js";
import { NotLoaded, StoreCache } from "./stores/cache.js";

const MOST_FINDINGS = 20;
const MOST_RECEIPTS = 300;
const EVIDENCE_BYTES = 120_000;

/**
 * Names the entries that may hold a game's secrets.
 * @param {Kept | null} kept
 */
const secretsOf = (kept) =>
  [...(kept?.sittings.flatMap(({ key, seal }) => [key, seal]) ?? []), kept?.seatKey]
    .filter(isKey)
    .map((name) => `secret.${kept?.game}.${name}`);

export class GameEvidence {
  /**
   * The evidence in memory. A spectator's is never stored, and lasts as long as this object.
   * @type {Kept}
   */
  #loose;
  #isStored = false;
  /** What follows `kept.` and `reveal.` in the names of the entries. */
  #name;
  #cache;
  #room;
  #isOpen = false;
  /** @type {Json | null | undefined} */
  #lastCheckpoint;
  /** Whether any player has sat at this game using this store. */
  wasKept = false;
  /**
   * Whether the stored evidence is another player's, about a private game. The server hides that
   * game from this player, so the stored receipts do not show that it was lost.
   */
  isAnothersPrivateGame = false;

  /**
   * @param {Store} store
   * @param {string} game
   * @param {string | undefined} player
   */
  constructor(store, game, player) {
    this.#cache = new StoreCache(store);
    this.#room = store.room ?? Infinity;
    this.game = this.#name = game;
    this.#loose = { ...nothingKept(game), player };
    try {
      this.#open(player);
    } catch (error) {
      // An asynchronous store is opened by `load`.
      if (!(error instanceof NotLoaded)) throw error;
    }
  }

  /**
   * Reads this game's entries from an asynchronous store, for the first time or again.
   * @param {string | undefined} player
   */
  async load(player) {
    const [cache, { game }] = [this.#cache, this];
    const names = [game, this.#separateName(player)];
    await cache.reload([
      ...names.flatMap((name) => [`kept.${name}`, `reveal.${name}`]),
      `game.${game}`,
    ]);
    if (!this.#isOpen) this.#open(player);
    await cache.reload(secretsOf(cache.get(`kept.${this.#nameFor(player)}`)));
    if (this.#isStored || this.#room === Infinity) return;
    await cache.reload(["games"]);
    /** @type {string[]} */
    const oldest = cache.get("games")?.slice(this.#room - 1) ?? [];
    await cache.reload(oldest.map((name) => `kept.${name}`));
  }

  /** Settles once the store has every change. */
  flush() {
    return this.#cache.flush();
  }

  /** @param {string | undefined} player */
  #open(player) {
    const [cache, { game }] = [this.#cache, this];
    this.#name = this.#nameFor(player);
    const stored =
      cache.get(`kept.${this.#name}`) ??
      cache.get(`kept.${game}`) ??
      fromFirstRelease(cache.get(`game.${game}`), game, player);
    this.wasKept = Boolean(stored);
    this.isAnothersPrivateGame =
      Boolean(stored) && stored.player !== player && stored.offered?.visibility !== "public";
    this.#loose = { ...nothingKept(game), player };
    // From another player's evidence, only the receipts and findings still apply.
    if (stored && stored.player !== player)
      Object.assign(this.#loose, { receipts: stored.receipts, findings: stored.findings });
    else if (stored) [this.#loose, this.#isStored] = [stored, true];
    this.#isOpen = true;
  }

  /** @param {string | undefined} player */
  #separateName(player) {
    return `${this.game}.${encodeURIComponent(player ?? "")}`;
  }

  /**
   * Two players who have used one store may sit at one table. The second gets separate entries.
   * @param {string | undefined} player
   */
  #nameFor(player) {
    const [cache, { game }] = [this.#cache, this];
    const separate = this.#separateName(player);
    const first = cache.get(`kept.${game}`);
    return (first && first.player !== player) || cache.get(`kept.${separate}`) ? separate : game;
  }

  /** Reads the store each time, because another tab may have written to it. @returns {Kept} */
  read() {
    const kept =
      (this.#isStored && this.#cache.get(`kept.${this.#name}`)) || structuredClone(this.#loose);
    return {
      ...kept,
      reveal: (this.#isStored && this.#cache.peek(`reveal.${this.#name}`)) || undefined,
    };
  }

  /**
   * @param {(kept: Kept) => unknown} change
   *   It may be run again, on the evidence as another program has left it.
   */
  write(change) {
    /** @param {Kept | null} stored */
    const changed = (stored) => {
      const kept = stored ?? structuredClone(this.#loose);
      change(kept);
      return (this.#loose = kept);
    };
    if (this.#isStored) this.#cache.update(`kept.${this.#name}`, changed);
    else changed(null);
  }

  /**
   * Starts saving the evidence in the store, so that it outlasts the program.
   * @param {string | undefined} player
   */
  keepFor(player) {
    if (this.#isStored) return;
    this.#name = this.#nameFor(player);
    this.#makeRoom();
    const first = this.#cache.get(`kept.${this.game}`);
    const findings = [...(first?.findings ?? []), ...this.#loose.findings];
    const fresh = { ...this.#loose, player, findings: [] };
    this.#cache.update(`kept.${this.#name}`, (/** @type {Kept | null} */ stored) =>
      stored ? { ...stored, asked: stored.asked ?? fresh.asked } : fresh,
    );
    this.#isStored = this.wasKept = true;
    this.isAnothersPrivateGame = false;
    this.find(findings);
  }

  /**
   * Adds findings. None is ever withdrawn, because a server that lied once may tell the truth the
   * next time that it is asked.
   * @param {Finding[]} findings
   */
  find(findings) {
    this.write((kept) => {
      const all = [...kept.findings, ...findings];
      kept.findings = all
        .filter(({ text }, place) => all.findIndex((each) => each.text === text) === place)
        .slice(0, MOST_FINDINGS);
    });
  }

  /**
   * Puts each key's endorsements on its newest receipt, which `tidy` never drops.
   * @param {(key: string) => Endorsement[]} leadingTo
   */
  keepEndorsements(leadingTo) {
    this.write(({ receipts }) => {
      const newest = new Map([...receipts].sort((a, b) => a.seq - b.seq).map((x) => [x.key, x]));
      for (const [key, receipt] of newest) {
        const endorsements = leadingTo(key);
        if (!endorsements.length) continue;
        for (const each of receipts) if (each.key === key) delete each.endorsements;
        receipt.endorsements = endorsements;
      }
    });
  }

  /** @param {string[]} games Earlier tables that were cancelled after this player revealed. */
  noteCancelledBefore(games) {
    if (games.length)
      this.write(
        (kept) =>
          (kept.cancelledBefore = [...new Set([...(kept.cancelledBefore ?? []), ...games])]),
      );
  }

  /**
   * Drops the evidence that a passed check has made unnecessary. Anything added since that check
   * stays.
   * @param {Kept} checked
   * @param {number[]} ends The last event of each finished hand.
   */
  tidy({ shown, sent, receipts }, ends) {
    /** @param {{ seq: number }} note */
    const isPast = ({ seq }) => seq < (ends.at(-1) ?? 0);
    /** @param {number} seq */
    const handAt = (seq) => ends.filter((end) => end <= seq).length;
    // A later receipt on the same chain covers all that an earlier one did.
    const covered = receipts.filter(({ seq, key }) =>
      receipts.some(
        (each) => each.key === key && each.seq > seq && handAt(each.seq) === handAt(seq),
      ),
    );
    const needless = new Set(
      [...shown.filter(isPast), ...sent.filter(isPast), ...covered].map((note) =>
        JSON.stringify(note),
      ),
    );
    /** @param {unknown} note */
    const stays = (note) => !needless.has(JSON.stringify(note));
    this.write((kept) =>
      Object.assign(kept, {
        shown: kept.shown.filter(stays),
        sent: kept.sent.filter(stays),
        receipts: kept.receipts.filter(stays),
      }),
    );
  }

  /**
   * Returns the entropy behind a seal, if this device made it and may reveal it. Release 0.2.0
   * stored it under the seat's key.
   * @param {{ key?: string, seal?: string }} seat
   * @returns {string | undefined}
   */
  entropyOf({ key, seal }) {
    const { sittings, wasHandedOver } = this.read();
    if (wasHandedOver || !sittings.some((each) => each.key === key && each.seal === seal)) return;
    return (this.#secret(seal) ?? this.#secret(key))?.entropy;
  }

  /** @type {(seal: string, entropy: string) => void} */
  keepEntropy(seal, entropy) {
    this.#cache.set(`secret.${this.game}.${seal}`, { entropy });
  }

  /**
   * Returns a key that release 0.2.0 made for one seat of this game.
   * @param {unknown} key
   * @returns {KeyPair | undefined}
   */
  seatKeyOf(key) {
    const secret = this.#secret(key);
    return secret?.privateKey && { key: secret.key, privateKey: secret.privateKey };
  }

  /** @param {KeyPair} pair */
  keepSeatKey(pair) {
    if (!this.#secret(pair.key)) this.#cache.set(`secret.${this.game}.${pair.key}`, pair);
    this.write((kept) => (kept.seatKey = pair.key));
  }

  /** @param {unknown} name A seal or a public key. */
  #secret(name) {
    return isKey(name) ? this.#cache.peek(`secret.${this.game}.${name}`) : null;
  }

  /**
   * Stores the reveal unless the game already has one, and returns the stored one. A player must
   * never reveal twice in one game.
   * @param {NonNullable<Kept["reveal"]>} reveal
   */
  keepReveal(reveal) {
    return this.#cache.once(`reveal.${this.#name}`, reveal);
  }

  /**
   * Returns the state of the check at a recent deal, if one was kept.
   * @returns {Promise<Json | null>}
   */
  async checkpoint() {
    if (!this.#isStored) return null;
    await this.#cache.reload([`checkpoint.${this.#name}`]);
    return this.#cache.get(`checkpoint.${this.#name}`);
  }

  /**
   * Any checkpoint of a passed check will do, so it is no harm if a slow program stores an old one.
   * @param {Json | null} checkpoint
   */
  keepCheckpoint(checkpoint) {
    if (!this.#isStored || checkpoint === this.#lastCheckpoint) return;
    this.#cache.set(`checkpoint.${this.#name}`, checkpoint);
    this.#lastCheckpoint = checkpoint;
  }

  /**
   * Returns the receipts and evidence for a dispute, cut to fit the request. The views and moves
   * nearest to the first finding are cut last.
   * @param {Finding[]} findings
   */
  evidence(findings) {
    const { receipts, ...kept } = { ...this.read(), findings };
    const near = findings[0]?.seq ?? 0;
    const notes = [kept.shown, kept.sent];
    for (const list of notes) list.sort((a, b) => Math.abs(a.seq - near) - Math.abs(b.seq - near));
    const isTooLarge = () => new Blob([JSON.stringify(kept)]).size > EVIDENCE_BYTES;
    while (isTooLarge() && notes.some(({ length }) => length))
      for (const list of notes) list.length >>= 1;
    return {
      receipts: receipts.filter(isReceipt).slice(-MOST_RECEIPTS),
      evidence: {
        findings: findings.slice(0, MOST_FINDINGS).map(({ text }) => text.slice(0, 500)),
        kept: isTooLarge() ? { findings } : kept,
      },
    };
  }

  /**
   * Evicts the oldest games from a store with limited room. An unfinished game may need its
   * secrets, so it is kept longer. A game with findings is never evicted.
   */
  #makeRoom() {
    const [cache, room, name] = [this.#cache, this.#room, this.#name];
    if (room === Infinity) return;
    /** @param {string[] | null} games */
    const withThis = (games) => [...new Set([name, ...(games ?? [])])];
    /** @type {string[]} */
    const evicted = [];
    for (const [age, game] of withThis(cache.get("games")).entries()) {
      if (age < room) continue;
      /** @type {Kept | null} */
      const kept = cache.get(`kept.${game}`);
      if (kept?.findings.length || (kept && !kept.isOver && age < 3 * room)) continue;
      for (const secret of secretsOf(kept)) cache.remove(secret);
      for (const kind of ["kept", "reveal", "checkpoint", "game"]) cache.remove(`${kind}.${game}`);
      evicted.push(game);
    }
    cache.update("games", (games) => withThis(games).filter((game) => !evicted.includes(game)));
  }
}

/**
 * Converts what the web table of release 0.1.0 stored about an unsigned seat.
 * @type {(old: Json | null, game: string, player: string | undefined) => Kept | null}
 */
function fromFirstRelease(old, game, player) {
  if (!old) return null;
  const failures = Object.entries(old.checks).flatMap(([hand, checks]) =>
    checks.flatMap((/** @type {Json} */ { ok, text }) =>
      ok === false ? [{ code: "earlier", seq: 1, hand: Number(hand), text }] : [],
    ),
  );
  return {
    ...nothingKept(game),
    player,
    offered: old.commitment && { commitment: old.commitment },
    sittings: old.entropy ? [{ entropy: old.entropy }] : [],
    receipts: Object.values(old.receipts),
    findings: failures,
  };
}

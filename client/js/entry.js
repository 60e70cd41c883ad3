// A player's entry in a tournament, and their games at its tables.

/** @import { Client } from "./client.js" */
/** @import { Game } from "./game.js" */
/** @import { TournamentChain, TournamentGame } from "./proof/tournament.js" */
/** @import { Waiting } from "./tournament.js" */

import { Problem } from "./errors.js";
import { Tournament } from "./tournament.js";

const TOO_LATE = ["game_not_playing", "game_damaged"];

export class Entry extends Tournament {
  #client;
  #player;
  /** The store's entry for the partners that the player entered with. */
  #name;

  /**
   * @param {Client} client It must have signed in.
   * @param {TournamentChain} chain
   * @param {string} [invite]
   */
  constructor(client, chain, invite) {
    super(client, chain, invite);
    this.#client = client;
    this.#player = client.player?.id ?? "";
    this.#name = `partners.${this.id}.${encodeURIComponent(this.#player)}`;
  }

  /** The entry's number in the view, as of the last request. Null while it waits for partners. */
  get number() {
    const entry = this.chain.entryOf(this.#player);
    return entry < 0 || this.chain.proposers.has(this.#player) ? null : entry;
  }

  /** Whether `enter` has been called with this store. */
  async wasMadeHere() {
    return Boolean(await this.#client.store.get(this.#name));
  }

  /**
   * Does nothing if the player has entered.
   * @param {string[]} partners
   */
  async enter(partners) {
    const { chain } = this;
    const { store } = this.#client;
    await this.catchUp();
    if (chain.hasEntered(this.#player)) await this.look();
    else {
      if (!(await this.wasMadeHere())) await store.set(this.#name, partners);
      await this.change("/entries", "POST", { invite: this.invite, partners }).catch(
        async (error) => {
          // Another device of the player's may have entered meanwhile.
          if (!(error instanceof Problem && error.status === 409)) throw error;
          await this.look();
          if (!chain.hasEntered(this.#player)) throw error;
        },
      );
    }
    await store.set(this.#name, this.number === null ? partners : this.#checkPartners(partners));
  }

  /**
   * Sits down at each of the player's tables as it is set, and yields its game, once. It ends when
   * no more can come. After a restart it first yields any game that ended meanwhile, so that it is
   * checked too.
   * @param {Waiting} [options]
   * @returns {AsyncGenerator<Game>}
   */
  async *games({ signal } = {}) {
    const given = new Set();
    for await (const chain of this.polls(signal)) {
      // The chain may move on while a game is played, so this is settled first.
      const [entry, isOut] = [chain.entryOf(this.#player), chain.isOut(this.#player)];
      for (const [id, set] of chain.games) {
        if (given.has(id) || !set.entries.includes(entry)) continue;
        const game = this.#client.game(id);
        await game.load();
        if (!this.#isDue(game, set)) continue;
        given.add(id);
        if (await this.#sit(game)) yield game;
      }
      if (isOut) break;
    }
    await this.look();
  }

  /**
   * Throws unless one of the player's tables has the terms that the tournament gives it. Later
   * checks of the game enforce them too.
   * @param {Game} game
   */
  async checkTable(game) {
    const { chain } = this;
    if (!chain.games.has(game.id)) await this.catchUp();
    const set = chain.games.get(game.id);
    if (!set?.entries.includes(chain.entryOf(this.#player)))
      throw new Problem("unwanted_table", "This is not one of your tables in the tournament.");
    this.#checkPartners((await this.#client.store.get(this.#name)) ?? []);
    await game.agreeTo(chain.setupOf(set));
  }

  /** @type {(game: Game, set: TournamentGame) => boolean} */
  #isDue = (game, { summary, isDropped }) => {
    const { sittings, isOver, findings } = game.saved.read();
    if (isOver) return false;
    if (!summary) return !isDropped;
    // A rated game may go on after the tournament has given up on it. Playing that one would keep
    // the player from the table that counts.
    const mayGoOn = summary.is_deserted && this.chain.terms.game.rated;
    return sittings.length > 0 && !findings.length && summary.seq > 0 && !mayGoOn;
  };

  /**
   * Returns false if the table was cancelled before the player sat down.
   * @param {Game} game
   */
  async #sit(game) {
    try {
      const { you, status } = await game.look();
      if (!you && status === "cancelled") return false;
      await this.checkTable(game);
      if (!you) await game.sit();
      return true;
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      // Another device of the player's may have sat down meanwhile.
      if (error.code === "already_seated") return true;
      if (TOO_LATE.includes(error.code)) return false;
      throw error;
    }
  }

  /**
   * Returns the entry's partners. If they are not those named, that accuses nobody, since the
   * player may have named others elsewhere.
   * @param {string[]} named
   */
  #checkPartners(named) {
    const { players } = this.chain.entries[this.chain.entryOf(this.#player)];
    const found = players.filter((each) => each !== this.#player).sort();
    if (named.length && String(found) !== String(named.toSorted()))
      throw new Problem(
        "other_partners",
        `Your entry is with ${found.join(", ") || "nobody"}, and not with ${named.join(", ")}. ` +
          "Enter with those partners, or withdraw.",
      );
    return found;
  }
}

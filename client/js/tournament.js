// A tournament, for whoever follows or directs it. It holds the server to its receipts.

/** @import { CallOptions } from "./api.js" */
/** @import { TournamentChain } from "./proof/tournament.js" */
/** @import { ServerKeys } from "./server-keys.js" */
/** @import { StoreCache } from "./stores/cache.js" */
/** @import { GameEvent, Json, Receipt } from "./types.js" */
/**
 * @typedef {object} Caller A player's client, or an app.
 * @property {(path: string, body?: Json, options?: CallOptions) => Promise<any>} call
 * @property {{ server: string }} api
 * @property {StoreCache} cache
 * @property {ServerKeys} keysOfServer
 */
/** @typedef {{ signal?: AbortSignal }} Waiting */

import { everyPage, searchOf, sleep } from "./api.js";
import { CheckFailed, Problem } from "./errors.js";
import { canSign, isSigned, receiptText } from "./proof/crypto.js";
import { Fault, demand } from "./proof/fault.js";
import { isEvent, isReceipt } from "./proof/shapes.js";
import { tournamentOf } from "./proof/tournament.js";

const WAIT_SECONDS = 30;
/** Each entry slows down so that all of them together poll about this often. */
const POLLS_A_SECOND = 250;

export class Tournament {
  /**
   * @param {Caller} caller
   * @param {TournamentChain} chain
   * @param {string} [invite]
   */
  constructor(caller, chain, invite) {
    this.caller = caller;
    this.chain = chain;
    this.id = chain.id;
    this.invite = invite;
  }

  /** Its page at the web table. `client.enter` takes this too. */
  get link() {
    return `${this.caller.api.server}/#/tournament/${this.id}${this.#query()}`;
  }

  /** The latest receipt under each key, and any that the record contradicts. @type {Receipt[]} */
  get receipts() {
    return this.caller.cache.peek(`tournament.${this.id}`) ?? [];
  }

  /** Returns the whole view. Its terms are checked against the record, and its receipt is kept. */
  async look() {
    return this.see(await this.caller.call(this.#path("")));
  }

  /** The best first. They are the server's word until `rummy verify` has checked them. */
  standings() {
    return everyPage(this.caller, this.#path("/standings"));
  }

  /**
   * Yields the events past event `after`, until the tournament and all its games have ended.
   * @param {Waiting & { after?: number }} [options]
   * @returns {AsyncGenerator<GameEvent>}
   */
  async *events({ after = 0, signal } = {}) {
    for await (const { events } of this.polls(signal))
      while (after < events.length) yield events[after++];
  }

  /**
   * Returns the view once the tournament and all its games have ended.
   * @param {Waiting} [options]
   */
  async waitForEnd({ signal } = {}) {
    for await (const { isOver } of this.polls(signal)) if (isOver) break;
    return this.look();
  }

  /** Returns the inputs of `rummy verify`: the export as text, receipts and the server's keys. */
  async files() {
    await this.look();
    /** @type {string} */
    const tournament = await this.caller.call(this.#path("/export"), undefined, {
      read: readExport,
    });
    return { tournament, receipts: this.receipts, keys: await this.caller.keysOfServer.trusted() };
  }

  /** Withdraws the player's whole entry, or takes back their naming of partners. */
  withdraw() {
    return this.change("/entries/me", "DELETE");
  }

  /** For the director: starts the first round, or the next. */
  startRound() {
    return this.change("/rounds", "POST");
  }

  /**
   * For the director: withdraws an entry.
   * @param {number} entry
   */
  remove(entry) {
    return this.#end(`/entries/${Number(entry)}`, (view) => view.entries[entry]?.withdrawn);
  }

  /** For the director: cancels the tournament, and its tables that have not started. */
  cancel() {
    return this.#end("", (view) => view.status === "cancelled");
  }

  /**
   * For the director: stops a game that is not rated. One that is over is left as it is.
   * @param {string} game
   */
  async stop(game) {
    await this.caller.call(this.#gamePath(game), undefined, { method: "DELETE" }).catch(unlessOver);
  }

  /**
   * For the director: rules on a game that has ended.
   * @param {string} game
   * @param {{ type: "void" | "forfeit" | "stands", seat?: number }} effect
   * @param {string} note
   */
  async rule(game, effect, note) {
    await this.caller.call(`${this.#gamePath(game)}/rulings`, { effect, note });
  }

  /** Lists the disputes about its games that the caller may see. */
  disputes() {
    return everyPage(this.caller, this.#path("/disputes"));
  }

  /**
   * @param {string} dispute
   * @param {{ outcome: "upheld" | "rejected", note: string, effect?: Json }} ruling
   */
  async ruleOnDispute(dispute, ruling) {
    await this.caller.call(`/disputes/${encodeURIComponent(dispute)}/ruling`, ruling);
  }

  /**
   * Fetches the events that have not arrived yet.
   * @param {Waiting & { wait?: number }} [options]
   */
  async catchUp({ wait, signal } = {}) {
    // Read these first. Another program may store a receipt for events that come after the fetch.
    await this.caller.cache.reload([`tournament.${this.id}`]);
    const { chain, receipts } = this;
    const after = chain.events.length;
    /** @type {GameEvent[]} */
    const fresh = [];
    await this.#checking(async () => {
      for (let hasMore = true; hasMore;) {
        const path = this.#path("/events", { after: after + fresh.length, limit: 1000, wait });
        const page = await this.caller.call(path, undefined, { signal });
        const isReadable = Array.isArray(page?.items) && page.items.every(isEvent);
        demand(isReadable, "malformed", after, "The server sent events that cannot be read.");
        fresh.push(...page.items);
        hasMore = Boolean(page.next) && fresh.at(-1)?.seq === after + fresh.length;
        hasMore &&= page.items.length > 0;
      }
      await chain.extend(fresh, after);
      demand(chain.events.length, "malformed", 1, "The server shows a tournament with no events.");
      for (const receipt of receipts) chain.compare(receipt);
    });
  }

  /**
   * Checks a view's terms and receipt against the record, and keeps the receipt.
   * @param {Json} view
   */
  async see(view) {
    await this.catchUp();
    await this.#checking(async () => {
      const { game, seq, hash, key, signature } = view?.receipt ?? {};
      const receipt = { game, seq, hash, key, signature };
      demand(
        game === this.chain.stream &&
          isReceipt({ ...receipt, game: this.id }) &&
          (!(await canSign()) || (await isSigned(key, signature, receiptText(receipt)))),
        "bad_receipt",
        this.chain.events.length,
        "The server showed you the tournament without a true receipt for it.",
      );
      await this.#keep(receipt);
      this.chain.compare(receipt);
      this.chain.checkTermsShown(view);
    });
    this.invite ??= view.invite;
    return view;
  }

  /**
   * Yields the chain now and after each poll, until the tournament is over.
   * @protected
   * @param {AbortSignal} [signal]
   */
  async *polls(signal) {
    const { chain } = this;
    for (await this.catchUp({ signal }); ;) {
      const [began, seen, isOver] = [performance.now(), chain.events.length, chain.isOver];
      yield chain;
      if (isOver) return;
      const pause = Math.min(chain.entries.length / POLLS_A_SECOND, chain.terms.show_seconds / 10);
      /** @param {number} seconds */
      const restUntil = (seconds) =>
        sleep(Math.max(seconds - (performance.now() - began) / 1000, 0));
      await restUntil(pause);
      // Whoever shares the chain may have moved it on, and then there is nothing to wait for.
      await this.catchUp({ wait: chain.events.length > seen ? undefined : WAIT_SECONDS, signal });
      if (chain.events.length === seen) await restUntil(0.2);
    }
  }

  /**
   * @protected
   * @param {string} path
   * @param {string} method
   * @param {Json} [body]
   */
  async change(path, method, body) {
    return this.see(await this.caller.call(this.#path(path), body, { method }));
  }

  /**
   * Sends a DELETE that may end the tournament, in which case a retry is refused.
   * @param {string} path
   * @param {(view: Json) => unknown} isDone
   */
  #end(path, isDone) {
    return this.change(path, "DELETE").catch(async (error) => {
      unlessOver(error);
      const view = await this.look();
      if (!isDone(view)) throw error;
      return view;
    });
  }

  /**
   * A receipt that the record contradicts replaces none: it takes two to prove two histories.
   * @param {Receipt} receipt
   */
  async #keep(receipt) {
    const { keysOfServer, cache } = this.caller;
    const { seq, hash, key } = receipt;
    await keysOfServer.askAbout([key]);
    const endorsements = keysOfServer.leadingTo(key);
    const fits = this.chain.events[seq - 1]?.hash === hash;
    cache.update(`tournament.${this.id}`, (/** @type {Receipt[] | null} */ kept) => {
      const others = (kept ?? []).filter((each) => !fits || each.key !== key || each.seq > seq);
      if (fits && others.some((each) => each.key === key)) return kept;
      return [...others, endorsements.length ? { ...receipt, endorsements } : receipt];
    });
    await cache.flush();
  }

  /** @param {() => Promise<void>} work */
  async #checking(work) {
    try {
      await work();
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
      const { code, seq, message: text } = error;
      throw new CheckFailed(this.id, [{ code, seq, hand: 0, text }]);
    }
  }

  /** @type {(path: string, query?: Json) => string} */
  #path = (path, query) => `/tournaments/${this.id}${path}${this.#query(query)}`;

  /** @param {Json} [query] */
  #query(query) {
    return searchOf({ ...query, invite: this.invite });
  }

  /** @param {string} game */
  #gamePath(game) {
    if (tournamentOf(game) !== this.id)
      throw new Problem("invalid_request", "That is not a game of this tournament.");
    return `/games/${game}`;
  }
}

/** @param {unknown} error */
function unlessOver(error) {
  if (!(error instanceof Problem && error.code === "game_not_playing")) throw error;
}

/**
 * Throws if the export is cut short, unless it has a line for each game even so. The server ends an
 * export that way if a game is damaged, and asking again would not help.
 * @param {Response} reply
 */
async function readExport({ body }) {
  let text = "";
  try {
    const reader = /** @type {ReadableStream} */ (body).getReader();
    const decoder = new TextDecoder();
    for (let piece; !(piece = await reader.read()).done;)
      text += decoder.decode(piece.value, { stream: true });
  } catch (error) {
    const [first, ...lines] = text.split("\n").slice(0, -1);
    /** @type {GameEvent[]} */
    const events = JSON.parse(first).events;
    const games = events.filter(({ type }) => type === "game_set").length;
    if (lines.length < games || JSON.parse(lines[lines.length - 1]).code === "store_unavailable")
      throw error;
  }
  return text;
}

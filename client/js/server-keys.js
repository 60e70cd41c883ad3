// Which of the server's keys this client trusts.

/** @import { CallOptions } from "./api.js" */
/** @import { StoreCache } from "./stores/cache.js" */
/** @import { Endorsement, Json } from "./types.js" */

import { canSign, endorsementText, isSigned } from "./proof/crypto.js";
import { isEndorsement, isKey } from "./proof/shapes.js";

export const SERVER_KEY_ENTRIES = ["keys", "withdrawn-keys", "endorsements"];

/** @type {(value: unknown) => any[]} */
const listIn = (value) => (Array.isArray(value) ? value : []);

/** @type {(listing: Json) => string[]} */
const keysIn = (listing) =>
  listIn(listing?.items)
    .map((each) => each?.key)
    .filter(isKey);

/**
 * Returns `keys`, and all that `steps` lead to from them.
 * @param {string[]} keys
 * @param {string[][]} steps Each from one key to another.
 */
function reachedFrom(keys, steps) {
  const reached = new Set(keys);
  for (const key of reached) for (const [from, to] of steps) if (from === key) reached.add(to);
  return [...reached];
}

/** @param {Endorsement[]} endorsements */
const stepsOf = (endorsements) => endorsements.map((each) => [each.old, each.new]);

export class ServerKeys {
  /** The keys that need no more asking about while this program runs. */
  #answered = new Set();

  /**
   * @param {{ cache: StoreCache, call(path: string, body?: undefined,
   *   options?: CallOptions): Promise<any> }} account
   */
  constructor(account) {
    this.account = account;
  }

  /** @type {(entry: "keys" | "withdrawn-keys" | "endorsements") => any[]} */
  #stored = (entry) => this.account.cache.get(entry) ?? [];

  /**
   * Returns the pinned keys and those that they have endorsed, without any that was withdrawn. The
   * first call pins the keys that the server lists.
   */
  async trusted() {
    await this.#pinAtFirstUse();
    const withdrawn = this.#stored("withdrawn-keys");
    /** @param {string} key */
    const counts = (key) => !withdrawn.includes(key);
    const steps = stepsOf(this.#stored("endorsements")).filter(([, to]) => counts(to));
    return reachedFrom(this.#stored("keys").filter(counts), steps);
  }

  async #pinAtFirstUse() {
    const { cache } = this.account;
    await cache.load(SERVER_KEY_ENTRIES);
    if (!this.#stored("keys").length) await cache.reload(SERVER_KEY_ENTRIES);
    if (!this.#stored("keys").length) await this.pinListed();
  }

  async pinListed() {
    const { cache } = this.account;
    await cache.reload(SERVER_KEY_ENTRIES);
    const listing = await this.account.call("/keys");
    const listed = keysIn(listing);
    cache.update("keys", (pinned) => [...new Set([...listed, ...listIn(pinned)])]);
    cache.update("withdrawn-keys", (/** @type {string[] | null} */ withdrawn) =>
      withdrawn?.filter((key) => !listed.includes(key)),
    );
    await this.#learn(listing);
  }

  /**
   * Asks the server about keys that have signed receipts, once for each key.
   * @param {string[]} keys
   * @param {CallOptions} [options]
   */
  async askAbout(keys, options) {
    await this.#pinAtFirstUse();
    if (keys.every((key) => this.#answered.has(key))) return;
    await this.#learn(await this.account.call("/keys", undefined, options));
  }

  get hasEndorsements() {
    return this.#stored("endorsements").length > 0;
  }

  /**
   * Returns the endorsements of a key, those of its endorsers, and so on back.
   * @param {string} key
   * @returns {Endorsement[]}
   */
  leadingTo(key) {
    const all = this.#stored("endorsements");
    const earlier = reachedFrom(
      [key],
      stepsOf(all).map((step) => step.reverse()),
    );
    return all.filter((each) => earlier.includes(each.new));
  }

  /**
   * Stores the withdrawals and the genuine endorsements of keys that this client knows. An
   * endorsement is never dropped, so that the server is held to a key that it no longer lists.
   * @param {Json} listing
   */
  async #learn(listing) {
    const offered = listIn(listing?.items)
      .map((each) => ({ old: each?.endorsed_by, new: each?.key, signature: each?.endorsement }))
      .filter(isEndorsement);
    const genuine = [];
    for (const each of (await canSign()) ? offered : [])
      if (await isSigned(each.old, each.signature, endorsementText(each))) genuine.push(each);
    const steps = stepsOf([...this.#stored("endorsements"), ...genuine]);
    const known = reachedFrom(this.#stored("keys"), steps);
    this.#add(
      "withdrawn-keys",
      known.filter((key) => listIn(listing?.withdrawn).includes(key)),
    );
    this.#add(
      "endorsements",
      genuine.filter((each) => known.includes(each.new)),
    );
    await this.account.cache.flush();
    for (const key of [...known, ...keysIn(listing)]) this.#answered.add(key);
  }

  /**
   * @param {"withdrawn-keys" | "endorsements"} entry
   * @param {unknown[]} items
   */
  #add(entry, items) {
    this.account.cache.update(entry, (stored) => {
      const texts = new Set(listIn(stored).map((each) => JSON.stringify(each)));
      const fresh = items.filter((each) => !texts.has(JSON.stringify(each)));
      return fresh.length ? [...listIn(stored), ...fresh] : stored;
    });
  }
}

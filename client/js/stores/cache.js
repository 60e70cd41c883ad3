// Gives synchronous reads and writes over a store whose methods may return promises.
//
// A synchronous store is read and written at once. With any other, an entry must be loaded before
// it is read, and changes wait for `flush`. That applies them again to the entry as it is by then,
// under a lock, so that two programs which share a store keep each other's changes.

/** @import { Store } from "../types.js" */
/**
 * @typedef {(value: any) => unknown} Change
 *   Gives an entry's new value, or null to remove it. It may be called more than once.
 */
/** @typedef {{ change: Change, replaces: boolean }} Write */

import { withLock } from "./lock.js";

export class NotLoaded extends Error {
  name = "NotLoaded";

  /** @param {string} entry */
  constructor(entry) {
    super(`The store is asynchronous, and "${entry}" has not been read from it yet.`);
  }
}

/**
 * Throws at once if the store lacks a method, which might otherwise first be missed at a table.
 * @param {Store} store
 */
export function checkedStore(store) {
  for (const method of /** @type {const} */ (["get", "set", "remove", "once"]))
    if (typeof store[method] !== "function")
      throw new TypeError(`A store needs get, set, remove and once. This one has no ${method}.`);
  return store;
}

/** @type {(value: any) => value is PromiseLike<any>} */
const isPromise = (value) => typeof value?.then === "function";

/** @param {unknown} value */
function textOf(value) {
  // No entry is text that looks like this, so the store has left out a `JSON.parse`.
  if (typeof value === "string" && /^[[{]/.test(value))
    throw new TypeError("The store must give the value that was stored, and not its JSON text.");
  return JSON.stringify(value ?? null);
}

/** @type {(text: string, writes?: Write[]) => string} */
const applied = (text, writes = []) =>
  writes.reduce((before, { change }) => textOf(change(JSON.parse(before))), text);

export class StoreCache {
  #store;
  #isAsync = false;
  /** Each known entry as JSON, with its waiting writes applied. @type {Map<string, string>} */
  #texts = new Map();
  /** Entries are written in the order of their first change. @type {Map<string, Write[]>} */
  #waiting = new Map();
  /** Loads and flushes take turns, so a slow read never undoes a write. @type {Promise<unknown>} */
  #queue = Promise.resolve();

  /** @param {Store} store */
  constructor(store) {
    this.#store = store;
  }

  /**
   * Returns a copy of the entry, or null if there is none.
   * @param {string} name
   * @returns {any}
   */
  get(name) {
    const text = this.#read(name);
    if (text === undefined) throw new NotLoaded(name);
    return JSON.parse(text);
  }

  /**
   * Like `get`, but an entry that has not been loaded counts as missing.
   * @param {string} name
   * @returns {any}
   */
  peek(name) {
    return JSON.parse(this.#read(name) ?? "null");
  }

  /** @type {(name: string, value: unknown) => void} */
  set(name, value) {
    const text = textOf(value);
    this.#write(name, text, { change: () => JSON.parse(text), replaces: true });
  }

  /** @param {string} name */
  remove(name) {
    this.set(name, null);
  }

  /** @type {(name: string, change: Change) => void} */
  update(name, change) {
    const write = { change, replaces: false };
    const before = this.#read(name);
    if (before === undefined) return this.#defer(name, write);
    const after = applied(before, [write]);
    if (after !== before) this.#write(name, after, write);
  }

  /**
   * Stores `value` unless the entry exists, and returns the stored value.
   * @template T
   * @param {string} name
   * @param {T} value
   * @returns {Promise<T>}
   */
  async once(name, value) {
    await this.flush();
    return this.#inTurn(async () => {
      const stored = await this.#store.once(name, value);
      this.#learn(name, textOf(stored));
      return stored;
    });
  }

  /** Reads those of the entries that have not been read yet. @param {string[]} names */
  async load(names) {
    const missing = names.filter((name) => !this.#texts.has(name));
    if (missing.length) await this.reload(missing);
  }

  /** Reads the entries again, for what other programs wrote. @param {string[]} names */
  async reload(names) {
    const due = [...new Set(names)].filter((name) => this.#isAsync || !this.#texts.has(name));
    /** @param {string} name */
    const read = async (name) => {
      const value = this.#store.get(name);
      this.#isAsync ||= isPromise(value);
      this.#learn(name, textOf(isPromise(value) ? await value : value));
    };
    if (due.length) await this.#inTurn(() => Promise.all(due.map(read)));
  }

  /** Settles once the store has every change. After a failure, the next flush tries again. */
  async flush() {
    if (!this.#isAsync) return;
    await this.#inTurn(async () => {
      for (const [name, waiting] of this.#waiting) {
        const writes = [...waiting];
        const text = await this.#commit(name, writes);
        const later = waiting.slice(writes.length);
        this.#waiting.delete(name);
        if (later.length) this.#waiting.set(name, later);
        this.#learn(name, text);
      }
    });
  }

  /** @type {(name: string, writes: Write[]) => Promise<string>} */
  async #commit(name, writes) {
    if (writes.some(({ replaces }) => replaces)) {
      const text = applied("null", writes);
      await this.#put(name, text);
      return text;
    }
    const text = await withLock(this.#store, name, async (isHeld) => {
      const before = textOf(await this.#store.get(name));
      const after = applied(before, writes);
      if (!(await isHeld())) return undefined;
      if (after !== before) await this.#put(name, after);
      return after;
    });
    return text ?? this.#commit(name, writes);
  }

  /** @param {string} name */
  #read(name) {
    if (!this.#isAsync) {
      const value = this.#store.get(name);
      if (isPromise(value)) {
        // `load` asks again, and reports any error.
        value.then(undefined, () => {});
        this.#isAsync = true;
      } else this.#texts.set(name, textOf(value));
    }
    return this.#texts.get(name);
  }

  /** @type {(name: string, text: string, write: Write) => void} */
  #write(name, text, write) {
    if (this.#isAsync) this.#defer(name, write);
    else {
      const result = this.#put(name, text);
      if (isPromise(result)) {
        // This store reads at once and writes later. If the write fails, `flush` tries it again.
        this.#isAsync = true;
        const landed = result.then(undefined, () => this.#defer(name, write));
        this.#inTurn(async () => landed);
      }
    }
    this.#texts.set(name, text);
  }

  /** @type {(name: string, write: Write) => void} */
  #defer(name, write) {
    const writes = this.#waiting.get(name) ?? [];
    writes.push(write);
    this.#waiting.set(name, writes);
  }

  /** @type {(name: string, text: string) => unknown} */
  #put(name, text) {
    return text === "null" ? this.#store.remove(name) : this.#store.set(name, JSON.parse(text));
  }

  /** @type {(name: string, stored: string) => void} */
  #learn(name, stored) {
    this.#texts.set(name, applied(stored, this.#waiting.get(name)));
  }

  /**
   * @template T
   * @param {() => Promise<T>} work
   */
  #inTurn(work) {
    const done = this.#queue.then(work);
    this.#queue = done.catch(() => {});
    return done;
  }
}

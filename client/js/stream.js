// A game's stream of events and views. It only saves requests: whenever it fails, is cut or falls
// silent, the caller makes a long poll instead, which has the retries and reports the errors.

/** @import { Api } from "./api.js" */
/** @typedef {{ name: string, data: any }} Message */

import { holdPollSlot } from "./polls.js";

/** How long to do without streams after one could not be opened, and after one fell silent. */
const REST_MS = { refused: 10_000, silent: 300_000 };

export class Stream {
  #api;
  #request;
  /** @type {AsyncGenerator<Message[], void> | undefined} */
  #messages;
  #stop = new AbortController();

  /**
   * @param {Api} api
   * @param {() => { path: string, token?: string }} request Asked at each connection.
   */
  constructor(api, request) {
    this.#api = api;
    this.#request = request;
  }

  /**
   * Waits for the next messages, and connects first if need be. Null means that the caller must
   * poll this time.
   * @param {AbortSignal} [signal]
   */
  async read(signal) {
    signal?.throwIfAborted();
    if (!this.#messages && Date.now() < this.#api.streams.restUntil) return null;
    const messages = (this.#messages ??= this.#connect((this.#stop = new AbortController())));
    const close = () => this.close();
    signal?.addEventListener("abort", close);
    const { value } = await messages.next();
    signal?.removeEventListener("abort", close);
    signal?.throwIfAborted();
    if (!value) this.close();
    return value ?? null;
  }

  close() {
    this.#stop.abort();
    this.#messages = undefined;
  }

  /** @param {AbortController} stop */
  async *#connect(stop) {
    const { server, streams } = this.#api;
    const { signal } = stop;
    const { document } = globalThis;
    let [hasWorked, seconds] = [false, streams.openingSeconds];
    /** @param {number} ms */
    const rest = (ms) => (streams.restUntil = Math.max(streams.restUntil, Date.now() + ms));
    /**
     * A proxy that buffers lets nothing through, not even the first view or a keep-alive.
     * @type {<T>(arrival: Promise<T>) => Promise<T>}
     */
    const within = (arrival) => {
      const timer = setTimeout(() => {
        rest(REST_MS.silent);
        stop.abort();
      }, 1000 * seconds);
      return arrival.finally(() => clearTimeout(timer));
    };
    try {
      if (!(await holdPollSlot(server, signal))) return;
      // A tab that has been hidden must give up the slot that is reserved for a visible one.
      document?.addEventListener("visibilitychange", () => document.hidden && stop.abort(), {
        signal,
      });
      const { path, token } = this.#request();
      const headers = new Headers(token ? { Authorization: `Bearer ${token}` } : {});
      // A browser's cache would make one tab wait for another's request to the same address.
      const sent = fetch(`${server}/v1${path}`, {
        headers,
        signal,
        ...(document && { cache: "no-store" }),
      });
      const { status, body } = await within(sent);
      if (status !== 200 || !body) return;
      const reader = body.pipeThrough(new TextDecoderStream()).getReader();
      for (let unread = ""; ;) {
        const { done, value } = await within(reader.read());
        if (done) return;
        unread += value;
        // A view comes in one piece with the events before it, and the network may split that.
        if (!/\n\r?\n$/.test(unread.slice(-3))) continue;
        const messages = unread.split(/\r?\n\r?\n/).flatMap(messagesIn);
        unread = "";
        if (!messages.length) continue;
        [hasWorked, seconds] = [true, streams.silentSeconds];
        yield messages;
      }
    } catch {
      // The poll that follows finds out whether anything is really wrong.
    } finally {
      if (!hasWorked && !signal.aborted) rest(REST_MS.refused);
    }
  }
}

/**
 * Reads one block of server-sent events. A keep-alive has no message.
 * @type {(block: string) => Message[]}
 */
function messagesIn(block) {
  const lines = block.split(/\r?\n/);
  /** @param {string} field */
  const valuesOf = (field) =>
    lines.flatMap((line) =>
      line.startsWith(`${field}:`) ? line.slice(field.length + 1).trim() : [],
    );
  const [[name = "message"], data] = [valuesOf("event"), valuesOf("data")];
  return data.length ? [{ name, data: JSON.parse(data.join("\n")) }] : [];
}

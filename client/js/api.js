// HTTP requests to the server, retried in a way that is safe for writes.

/** @import { Json } from "./types.js" */
/**
 * @typedef {object} RetryOptions
 * @property {number} [patience] How many seconds to keep retrying one request.
 * @property {number} [longestPause] Throw instead of waiting more seconds than this to retry.
 * @property {(isUp: boolean) => void} [onConnection]
 */
/**
 * @typedef {{ method?: string, token?: string, key?: string, signal?: AbortSignal,
 *   longestPause?: number, read?: (reply: Response) => Promise<any> }} CallOptions
 *   `read` takes the place of parsing a good reply as JSON, and has no time limit.
 */

import { Problem } from "./errors.js";
import { withPollSlot } from "./polls.js";
import { randomHex } from "./proof/crypto.js";

const RETRYABLE = [429, 502, 503, 504];
const REPLY_SECONDS = 15;
const SHORT_POLL_SECONDS = 0.5;
const WAITS = /([?&]wait=)[\d.]+/;

/** @param {number} seconds */
export const sleep = (seconds) => new Promise((resolve) => setTimeout(resolve, 1000 * seconds));

/** @param {Json} query */
export function searchOf(query) {
  const given = Object.entries(query).filter(([, value]) => value !== undefined);
  return given.length ? `?${new URLSearchParams(given)}` : "";
}

/**
 * Returns the items of all the pages of a list.
 * @param {Pick<Api, "call">} caller
 * @param {string} path
 * @param {CallOptions} [options]
 * @returns {Promise<any[]>}
 */
export async function everyPage(caller, path, options) {
  const items = [];
  for (let more = ""; ;) {
    const page = await caller.call(path + more, undefined, options);
    items.push(...page.items);
    if (!page.next) return items;
    more = `${path.includes("?") ? "&" : "?"}cursor=${encodeURIComponent(page.next)}`;
  }
}

export class Api {
  #skew = 0;
  /**
   * How long a stream may be silent, at first and later, and when one may next be tried. The server
   * sends a view at once, and a keep-alive every ten seconds.
   */
  streams = { openingSeconds: 2, silentSeconds: 13, restUntil: 0 };

  /**
   * @param {string} server
   * @param {RetryOptions} retryOptions
   */
  constructor(server, { patience = 600, longestPause = Infinity, onConnection = () => {} }) {
    this.server = server.trim().replace(/\/+$/, "");
    this.retryOptions = { patience, longestPause, onConnection };
  }

  /** The time by the server's clock. Deadlines use that clock, and this device's may be wrong. */
  now() {
    return Date.now() + this.#skew;
  }

  /**
   * Retries until the server answers or `patience` runs out. All tries of a write share one
   * idempotency key, so the write happens once.
   * @param {string} path Under `/v1`.
   * @param {Json | Blob} [body]
   * @param {CallOptions} [options]
   * @returns {Promise<any>}
   */
  call(path, body, options) {
    if (!WAITS.test(path)) return this.#retry(path, body, options);
    return withPollSlot(this.server, async (mayWait) => {
      if (!mayWait) await sleep(SHORT_POLL_SECONDS);
      return this.#retry(
        mayWait ? path : path.replace(WAITS, (_, name) => `${name}0`),
        body,
        options,
      );
    });
  }

  /**
   * @param {string} path
   * @param {Json | Blob} [body]
   * @param {CallOptions} [options]
   * @returns {Promise<any>}
   */
  async #retry(
    path,
    body,
    {
      method = body ? "POST" : "GET",
      token,
      key = randomHex(16),
      signal,
      longestPause = this.retryOptions.longestPause,
      read,
    } = {},
  ) {
    const { patience, onConnection } = this.retryOptions;
    const headers = new Headers(token ? { Authorization: `Bearer ${token}` } : {});
    if (method !== "GET") headers.set("Idempotency-Key", key);
    const request = { method, headers, body: body instanceof Blob ? body : JSON.stringify(body) };
    const url = new URL(`${this.server}/v1${path}`);
    const stop = Date.now() + 1000 * patience;
    for (let tries = 0; ; tries++) {
      const { reply, answer } = await this.#tryOnce(url, request, signal, read);
      signal?.throwIfAborted();
      const pause = Number(reply?.headers.get("Retry-After")) || Math.min(0.05 * 2 ** tries, 3);
      const isWorthWaiting = (!reply || RETRYABLE.includes(reply.status)) && pause <= longestPause;
      onConnection(!isWorthWaiting);
      if (reply?.ok) return answer;
      if (!isWorthWaiting || Date.now() + 1000 * pause > stop) {
        if (!reply) throw new Problem("unreachable", `${this.server} does not answer.`);
        throw new Problem(
          String(answer?.code ?? "unexpected_reply"),
          String(answer?.detail ?? `The server answered ${reply.status}.`),
          reply.status,
        );
      }
      await sleep(pause);
    }
  }

  /**
   * Returns no reply if the connection failed. The server may or may not have acted by then.
   * @param {URL} url
   * @param {RequestInit} request
   * @param {AbortSignal} [signal]
   * @param {CallOptions["read"]} [read]
   * @returns {Promise<{ reply?: Response, answer?: any }>}
   */
  async #tryOnce(url, request, signal, read) {
    const giveUp = new AbortController();
    const abort = () => giveUp.abort();
    const seconds = REPLY_SECONDS + Number(url.searchParams.get("wait"));
    const timer = request.body instanceof Blob ? undefined : setTimeout(abort, 1000 * seconds);
    signal?.addEventListener("abort", abort);
    try {
      signal?.throwIfAborted();
      const reply = await fetch(url, { ...request, signal: giveUp.signal });
      // The Date header counts whole seconds, so a small difference between the clocks is ignored.
      const ahead = Date.parse(reply.headers.get("Date") ?? "") + 500 - Date.now();
      this.#skew = Math.abs(ahead) > 2000 ? ahead : 0;
      if (reply.ok && read) {
        clearTimeout(timer);
        return { reply, answer: await read(reply) };
      }
      // Reading throws if the body is cut short, so half a refusal is retried like any lost reply.
      const text = await reply.text();
      return { reply, answer: reply.ok ? JSON.parse(text) : problemIn(text) };
    } catch {
      return {};
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener("abort", abort);
    }
  }
}

/**
 * An error from a proxy need not be JSON.
 * @param {string} text
 * @returns {any}
 */
function problemIn(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

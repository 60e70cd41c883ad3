import type { Schemas } from "./contract.js";

declare global {
  // This merges with the platform's own, so that neither the DOM's types nor Node's are needed.
  interface AbortSignal {}
}

export type View = Schemas["View"];
export type Command = Schemas["Command"];
export type GameEvent = Schemas["Event"];
export type GameRequest = Schemas["GameRequest"];
export type Notice = Schemas["Notice"];
export type Receipt = Schemas["Receipt"];

/** Where a client keeps its token, keys and evidence, as JSON values. Each method may be async. */
export interface Store {
  /** How many finished games it has room for. Without it, all are kept. */
  room?: number;
  /** Gives null or undefined if there is no such entry. */
  get(name: string): unknown;
  set(name: string, value: unknown): unknown;
  remove(name: string): unknown;
  /** In one atomic step, stores `value` unless the entry exists. Gives the stored value. */
  once(name: string, value: unknown): unknown;
}

export interface Abortable {
  signal?: AbortSignal | undefined;
}

export interface RetryOptions {
  /** How many seconds to keep retrying one request. */
  patience?: number;
  /** Throw instead of waiting more seconds than this to retry. */
  longestPause?: number;
  onConnection?: (isUp: boolean) => void;
}

export interface CallOptions extends Abortable {
  /** By default POST if there is a body, and otherwise GET. */
  method?: "GET" | "POST" | "PUT" | "PATCH" | "DELETE";
  /** The `Idempotency-Key`. By default it is random. */
  key?: string;
}

export interface FeedOptions extends Abortable {
  /** Start with all that needs attention now, and not from the stored cursor. */
  afresh?: boolean;
  /** End once no notice has come for this many seconds. */
  timeout?: number;
}

import type { Client } from "./client.js";
import type { CallOptions, FeedOptions, GameRequest, Notice } from "./common.js";
import type { RetryOptions, Store, View } from "./common.js";
import type { Schemas } from "./contract.js";
import type { Tournaments } from "./tournament.js";

export interface AppOptions extends RetryOptions {
  token: string;
  /** At least 32 random characters, from which each user's key is derived. It is never stored. */
  secret?: string | undefined;
  /** Where Node keeps its files, if there is no `store`. */
  folder?: string;
  store?: Store;
}

/** A program with users of its own. `connectApp` gives one. */
export class App {
  constructor(server: string, options: Omit<AppOptions, "folder"> & { store: Store });
  readonly tournaments: Tournaments;

  /** A client for one of the app's users, who is always the same player. */
  player(externalId: string, name: string): Promise<Client>;
  players(): Promise<Schemas["AppPlayer"][]>;
  /** Unlike `player`, this creates nobody. */
  findPlayer(externalId: string): Promise<Schemas["AppPlayer"] | null>;
  /** Erases a user at the server and in the store, and tells whether there was one. */
  erasePlayer(externalId: string): Promise<boolean>;
  /** Creates a table. The app has no seat, so its players check the terms, with `expect`. */
  create(request: GameRequest): Promise<View>;
  /** Cancels a table that the app created, or stops its game unless that is rated. */
  stop(id: string): Promise<View>;
  /** Yields the notices of all the app's players. */
  feed(options?: FeedOptions): AsyncGenerator<Notice, void, void>;
  /** Sends any other request, to a path under `/v1`. Its reply is not checked. */
  call<Reply = unknown>(path: string, body?: object, options?: CallOptions): Promise<Reply>;
}

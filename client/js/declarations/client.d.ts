import type { CallOptions, FeedOptions, GameRequest, Notice } from "./common.js";
import type { RetryOptions, Store } from "./common.js";
import type { Schemas } from "./contract.js";
import type { Expected, Game, LobbyOptions } from "./game.js";
import type { Finding } from "./report.js";
import type { Entry, Tournaments, TournamentView } from "./tournament.js";

export interface Player {
  id: string;
  name: string | null;
  token: string;
}

/** What a device link holds. All of it is secret. */
export interface Handover {
  token: string;
  keys?: { key: string; privateKey: string }[];
  /** What this device has found against the games in play. */
  seats: { game: string; findings: Finding[] }[];
}

export interface ConnectOptions extends RetryOptions {
  /** For a new player. */
  name?: string | undefined;
  token?: string | undefined;
  /** What `deviceLink` gave on another device. */
  link?: string | undefined;
  acceptOtherKeys?: boolean;
  /** What `recoveryCode` gave. */
  recovery?: string | undefined;
  revokeOthers?: boolean;
  /** With a link or a recovery code, a name for this device. */
  label?: string;
  /** Where Node keeps its files, if there is no `store`. */
  folder?: string;
  store?: Store;
}

/** One player at one server. `connect` gives one that has signed in. */
export class Client {
  constructor(
    server: string,
    options: RetryOptions & { store: Store; name?: string; token?: string },
  );
  readonly player: Player | null;
  /** The other players who have used this store. */
  readonly formerPlayers: Player[];
  readonly tournaments: Tournaments;

  /** Creates a table and sits down, unless `players` gives every seat to others. */
  create(request: GameRequest): Promise<Game>;
  /** Sits down at somebody's table. A practice table needs its `practice` in `expect`. */
  join(id: string, options?: { invite?: string | undefined; expect?: Expected }): Promise<Game>;
  /** Finds a public, rated table with the default terms, and gives its game once it is dealt. */
  match(request: Schemas["MatchRequest"], options?: LobbyOptions): Promise<Game>;
  /** Opens a game with what was kept of it, to resume, watch or dispute. */
  game(id: string, invite?: string | null): Game;
  /** Opens a game that somebody has shared. */
  watch(id: string, share: string): Game;
  /** Enters a tournament by its id, its link or its view. It is no error to have entered. */
  enter(
    tournament: string | TournamentView,
    options?: { invite?: string | undefined; partners?: string[] },
  ): Promise<Entry>;
  /** Yields the player's notices, from where the last reading stopped. */
  feed(options?: FeedOptions): AsyncGenerator<Notice, void, void>;
  /** Sends any other request, to a path under `/v1`. Its reply is not checked. */
  call<Reply = unknown>(path: string, body?: object, options?: CallOptions): Promise<Reply>;

  signIn(): Promise<Player>;
  /** The key that signs this player's new seats, in hex. */
  publicKey(): Promise<string>;
  /** Secret text that signs one other device in. Put it only in a URL's fragment. */
  deviceLink(label?: string): Promise<string>;
  /** Makes a code that brings back this player and their key. It replaces the last one. */
  recoveryCode(): Promise<string>;
  /** Revokes every other token and the recovery code, and makes a new key for later games. */
  signOutOthers(): Promise<void>;
  tokens(): Promise<Schemas["Token"][]>;
  addToken(label?: string): Promise<Schemas["NewToken"]>;
  renameToken(id: string, label: string): Promise<void>;
  revokeToken(id: string): Promise<void>;
  /** Erases the player at the server, and then here. Evidence about their games stays. */
  erase(): Promise<void>;
  /** Sets the stored player aside among `formerPlayers`. */
  forgetPlayer(): Promise<void>;
  /** Switches to one of `formerPlayers`. */
  become(player: Player): Promise<void>;
  /** The server's keys whose receipts are trusted. */
  serverKeys(): Promise<string[]>;
  /** Accepts the keys that the server lists now. */
  trustKeys(): Promise<string[]>;
}

// The types that the client's files share. Those that its users see are in `declarations/`.

import type { Store as UsersStore } from "./declarations/common.js";
import type { Finding } from "./declarations/report.js";

export type * from "./declarations/report.js";

/** JSON from the server, which is trusted only as far as it has been checked. */
export type Json = Record<string, any>;
export type View = Json;
export type Command = Json;

export interface GameEvent {
  game: string;
  seq: number;
  last: number;
  at: string;
  type: string;
  data: Json;
  prev: string;
  hash: string;
  private?: Json;
  text?: string;
}

export interface Receipt {
  game: string;
  seq: number;
  hash: string;
  key: string;
  signature: string;
  /** Those that lead to `key`. The client keeps them on the newest receipt of each key. */
  endorsements?: Endorsement[];
}

/** The signature with which one of the server's keys vouches for a later one. */
export interface Endorsement {
  old: string;
  new: string;
  signature: string;
}

export interface Notice {
  type:
    | "invited"
    | "reveal_due"
    | "your_turn"
    | "away"
    | "game_ended"
    | "dispute_ruled"
    | "game_ruled"
    | "tournament_ended"
    | "round_ended"
    | "dispute_opened";
  /** For a tournament's director or a table's host, this may be the app itself. */
  player: string;
  /** In `tournament_ended` and `round_ended`, this is the tournament's id. */
  game: string;
  seq: number;
  deadline: string | null;
  dispute?: string;
  tournament?: string;
  /** In an app's feed, the app's own id for `player`. */
  external_id?: string | null;
  round?: number;
}

/** The client reads back only what it wrote, so it takes the values on trust. */
export interface Store extends UsersStore {
  get(name: string): any;
  once(name: string, value: unknown): any;
}

export interface Occupant {
  player: string | null;
  bot: string | null;
  entropy: string;
  key?: string;
  seal?: string;
  hasRevealed?: boolean;
}

/** An Ed25519 public key and its seed, in hex. */
export interface KeyPair {
  key: string;
  privateKey: string;
}

export interface Sent {
  seq: number;
  command: Command;
  signature?: string;
  /** The `seq` of the first event that the move caused, according to the server. */
  acceptedAt?: number;
  /** The newest `seq` just after the server refused the move. */
  refusedAt?: number;
}

/** What one view showed. */
export interface Fingerprint {
  seq: number;
  seat: number | null;
  table: string;
  bots?: string;
  cards: string;
  hand: string;
}

/** A player's evidence about one game. It holds no secret. */
export interface Kept {
  game: string;
  player?: string;
  asked?: Json;
  offered?: Json;
  /**
   * The bots that the player added as host. Absent if somebody else is host. `freedSeats` lists the
   * seats that the player freed, or agreed to have freed.
   */
  addedBots?: string[];
  freedSeats?: number[];
  /**
   * Each time that this client sat down. `seat` is the seat that it chose, and `acceptedAt` is the
   * `seq` of the server's reply.
   */
  sittings: { key?: string; seal?: string; entropy: string; seat?: number; acceptedAt?: number }[];
  /** The earlier tables that were cancelled after this player had revealed. */
  cancelledBefore?: string[];
  reveal?: { seq: number; hash: string; signature: string };
  sent: Sent[];
  shown: Fingerprint[];
  receipts: Receipt[];
  findings: Finding[];
  hasLeft?: boolean;
  hasResigned?: boolean;
  /** The seat's own public key, if a link brought it from a device that ran release 0.2.0. */
  seatKey?: string;
  /** The seats whose key was not their player's last one. It is set once, at the first deal. */
  changedKeys?: number[];
  /** Release 0.2.0 set this when a link brought the entropy of a seat that had revealed. */
  wasHandedOver?: boolean;
  isOver?: boolean;
}

/** What a check is told: the evidence, and the player's public keys. */
export interface Known extends Kept {
  ownKeys?: string[];
}

/** A moment by both of this device's clocks, in milliseconds. */
export interface Instant {
  wall: number;
  monotonic: number;
}

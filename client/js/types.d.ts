// The types that the client's files share. `openapi.yaml` has the API's types in full.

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

/** Where a client keeps JSON values. Each method may return a promise. */
export interface Store {
  /** How many finished games it has room for. Without it, all are kept. */
  room?: number;
  /** Gives null or undefined if there is no such entry. */
  get(name: string): any;
  set(name: string, value: unknown): unknown;
  remove(name: string): unknown;
  /** Stores `value` unless another tab or process stored one first. Returns the stored value. */
  once<T>(name: string, value: T): T | Promise<T>;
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

export interface Finding {
  code: string;
  seq: number;
  hand: number;
  text: string;
}

export type Verdict = "proved" | "unproved" | "unchecked" | "failed";

export type Topic = "deal" | "score" | "moves" | "movers" | "bots" | "record";

/** A moment by both of this device's clocks, in milliseconds. */
export interface Instant {
  wall: number;
  monotonic: number;
}

/** A change by the host, who seated `bot` or, if there is none, freed the seat. */
export interface Change {
  seat: number;
  bot?: string;
  text: string;
}

export interface Claims {
  verdict: Verdict;
  /** What was not checked, in one sentence. Show it wherever the verdict is shown. */
  caveat: string;
  /** One for each topic. */
  checks: Check[];
}

export interface Check {
  topic: Topic;
  /** True if proved, false for a fault, and null where it rests on somebody's word. */
  ok: boolean | null;
  text: string;
}

export interface Sheet {
  reason: string;
  lastMover: number | null;
  tabled: { seat: number; cards: string[]; points: number }[];
  cardsLeft: string[][];
  feetLeft: string[][];
  bonuses: { seat: number; reason: string; points: number; card?: string }[];
  /** Empty unless seats play as partners. */
  sides: number[][];
  dropped: number[];
  eliminated: number[];
  showdown?: Json[];
  points: number[];
  scores: number[];
}

export interface HandReport extends Claims {
  hand: number;
  /** The `seq` of its `hand_ended` event. */
  seq: number;
  sheet: Sheet | null;
}

export interface Report extends Claims {
  findings: Finding[];
  /** Why the check stopped short, if that is nobody's fault. */
  unchecked: string | null;
  hands: HandReport[];
  /** Keys that signed receipts, and are not the server's as far as this client knows. */
  unexpectedKeys: string[];
  /** The seats whose key is not the one that their player last used. A notice, not a fault. */
  changedKeys: number[];
  /**
   * Changes made in the host's name that this player has not agreed to. The client reveals only
   * after they are accepted.
   */
  changes: Change[];
  ended: { scores: number[]; winners: number[] } | null;
  stopped: { by: string } | null;
  cancelled: { by: string; withheld: number[] } | null;
}

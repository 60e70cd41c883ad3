// What a check of a game finds.

import type { Schemas } from "./contract.js";

export interface Finding {
  code: string;
  seq: number;
  hand: number;
  text: string;
}

export type Verdict = "proved" | "unproved" | "unchecked" | "failed";

export type Topic = "deal" | "score" | "moves" | "movers" | "bots" | "record";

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
  /** Why a verdict is only `unproved`, in one sentence. `checks` has the details. */
  doubt?: string;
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
  /** The seats that stay in at a lower total. Their `scores` are not the old ones plus `points`. */
  rejoined: number[];
  showdown?: Schemas["Shown"][];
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

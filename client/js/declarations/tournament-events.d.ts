// The contract leaves the `data` of a tournament's events open. A test holds these types to the
// server's own. Rounds are numbered from 1, and entries and tables from 0. A field that has its
// default is left out.

import type { Schemas } from "./contract.js";

type By = "director" | "operator" | "clock";

interface AtTable {
  round: number;
  table: number;
}

/** By the event's `type`. */
export interface TournamentEventData {
  tournament_created: {
    director: string;
    format: Schemas["TournamentFormat"];
    /** The revision of the pairing code. */
    revision: number;
    game: {
      ruleset: string;
      revision: number;
      seats: number;
      options: Schemas["Options"];
      turn_seconds: number;
      rated: boolean;
      /** The seats of each side. An entry fills one side. */
      sides: number[][];
    };
    rounds: number | null;
    visibility: Schemas["Visibility"];
    starts_at: Schemas["Moment"] | null;
    show_seconds: number;
    break_seconds: number | null;
    most_entries: number;
    /** How many parts make one point. */
    parts: number;
  };
  partners_named: { player: string; partners: string[] };
  entered: { entry: number; players: string[] };
  entry_withdrawn: { entry: number; by: "player" | "director" | "operator" | "forfeits" };
  entry_reinstated: { entry: number };
  tournament_started: { by: By; seeds: number[] };
  round_paired: { round: number; by: By; tables: number[][]; byes: number[] };
  game_set: AtTable & { game: string; entries: number[]; is_playoff?: boolean };
  table_missed: AtTable & { entries: number[] };
  game_recorded: {
    summary: {
      game: string;
      seq: number;
      hash: string;
      /** Left out if the game was never dealt. */
      seats?: {
        side: number;
        won: boolean;
        finished: boolean;
        resigned: boolean;
        lasted: number;
        /** Negated where the lowest score wins. */
        score: number;
      }[];
      is_stopped?: boolean;
      is_deserted?: boolean;
      quit?: number[];
      unseated?: number[];
    };
    absent?: number[];
  };
  stop_ordered: { game: string };
  game_ruled: { game: string; by: "director" | "operator"; effect: Schemas["Effect"] };
  game_dropped: { game: string; reason: "void" | "needless" };
  table_scored: AtTable & {
    scores: {
      entry: number;
      /** In parts of a point. */
      points: number;
      margin?: number;
      forfeited?: boolean;
      is_unplayed_win?: boolean;
      goes_on?: boolean;
    }[];
  };
  round_ended: { round: number };
  tournament_finished: Record<never, never>;
  tournament_cancelled: { by: By };
}

/** Told apart by `type`. */
export type TournamentEvent = {
  [Type in keyof TournamentEventData]: Omit<Schemas["TournamentEvent"], "type" | "data"> & {
    type: Type;
    data: TournamentEventData[Type];
  };
}[keyof TournamentEventData];

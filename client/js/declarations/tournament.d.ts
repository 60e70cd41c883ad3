import type { Abortable, Receipt } from "./common.js";
import type { Schemas } from "./contract.js";
import type { Game } from "./game.js";
import type { TournamentEvent } from "./tournament-events.js";

export type TournamentView = Schemas["Tournament"];

export interface Tournaments {
  /** Creates a tournament, which the caller then directs. */
  create(request: Schemas["TournamentRequest"]): Promise<Tournament>;
  /** Lists the public tournaments and the caller's own, newest first. `player` may be "me". */
  find(filters?: {
    status?: Schemas["TournamentStatus"];
    player?: string;
  }): Promise<Schemas["TournamentListing"][]>;
  /** Opens a tournament by its id or its link. This makes no request. */
  open(tournament: string, invite?: string | null): Tournament;
}

export interface Tournament {
  readonly id: string;
  readonly invite: string | undefined;
  /** Its page at the web table. `client.enter` takes this too. */
  readonly link: string;

  look(): Promise<TournamentView>;
  standings(): Promise<Schemas["TournamentStanding"][]>;
  /** Yields the events past event `after`, until the tournament and all its games have ended. */
  events(options?: Abortable & { after?: number }): AsyncGenerator<TournamentEvent, void, void>;
  waitForEnd(options?: Abortable): Promise<TournamentView>;
  /** The inputs of `rummy verify`. `tournament` is the export's text. */
  files(): Promise<{ tournament: string; receipts: Receipt[]; keys: string[] }>;
  withdraw(): Promise<TournamentView>;

  startRound(): Promise<TournamentView>;
  remove(entry: number): Promise<TournamentView>;
  cancel(): Promise<TournamentView>;
  stop(game: string): Promise<void>;
  rule(game: string, effect: Schemas["EffectRequest"], note: string): Promise<void>;
  disputes(): Promise<Schemas["Dispute"][]>;
  ruleOnDispute(dispute: string, ruling: Schemas["RulingRequest"]): Promise<void>;
}

export interface Entry extends Tournament {
  /** Null until the partners agree. */
  readonly number: number | null;
  /** Sits down at each of the player's tables as it is set, and yields its game, once. */
  games(options?: Abortable): AsyncGenerator<Game, void, void>;
}

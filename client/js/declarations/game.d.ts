import type { Abortable, Command, GameEvent, GameRequest, Receipt, View } from "./common.js";
import type { Schemas } from "./contract.js";
import type { Finding, Report } from "./report.js";

/** The view of a seat that has a move to make. */
export interface TurnView extends View {
  you: Schemas["You"] & { legal: [Command, ...Command[]] };
}

export type Bot = (view: TurnView) => Command | Promise<Command>;

/** The terms that a table must have, or the client will not sit. */
export type Expected = Partial<Omit<GameRequest, "name" | "series">> & { host?: string };

export interface LobbyOptions extends Abortable {
  /** Called with each view of the table while it waits. */
  onView?: (view: View, report: Report) => unknown;
}

export interface Game {
  readonly id: string;
  readonly invite: string | undefined;
  /** The events received so far, in order. */
  readonly events: GameEvent[];
  /** What has been found against the server, here or on an earlier visit. */
  readonly findings: Finding[];
  /** The seats whose key is not the one that their player last used. */
  readonly changedKeys: number[];
  /** Whether the game waits to be opened on the device that sat down. */
  readonly mustRevealElsewhere: boolean;

  /** Plays to the end, from wherever the game stands. Throws `CheckFailed` at the first finding. */
  play(bot: Bot, options?: Abortable): Promise<Report>;
  /**
   * Does all that is due now, and never waits for another seat. It takes a reserved seat if the
   * table has the terms in `expect`. Gives the report if the game is over, and otherwise null.
   */
  playTurn(bot: Bot, options?: Abortable & { expect?: Expected }): Promise<Report | null>;

  /** Reads an asynchronous store for the getters above. Every other method does so by itself. */
  load(): Promise<void>;
  /** Fetches the view. `after` waits for one newer than that event, and `at` gives a past one. */
  look(when?: Abortable & { after?: number; at?: number }): Promise<View>;
  /** Fetches the events that have not arrived yet. */
  catchUp(options?: Abortable & { wait?: number }): Promise<void>;
  /** Calls `onEvents` whenever `events` has grown, with the view if one came, until the end. */
  follow(onEvents: (view?: View) => unknown, options?: Abortable): Promise<void>;
  /** Signs and sends a command that the player chose while seeing `view`. */
  send(command: Command, view: View): Promise<Schemas["CommandResult"]>;
  /** Why this client cannot move for the view's seat, or null if it can. */
  whyNotMove(view: View): string | null;
  /** Checks the game as far as it has arrived. */
  check(): Promise<Report>;

  sit(seat?: number): Promise<View>;
  /** Waits for the table to fill, checks it and reveals. Gives the first view after that. */
  start(options?: LobbyOptions): Promise<View>;
  addBot(level: Schemas["BotLevel"], seat?: number): Promise<View>;
  freeSeat(seat: number): Promise<View>;
  /** After `table_changed`: the player agrees to the report's `changes`. */
  acceptChanges(): Promise<void>;
  /** Leaves the table, or declines an invitation. */
  leave(): Promise<View>;
  cancel(): Promise<View>;
  /** For the host: ends the game with no winners, or cancels a table that waits. */
  stop(): Promise<View>;
  /** Sits down at the next table, if it has this game's terms and players. */
  rematch(): Promise<Game>;

  share(): Promise<Schemas["NewShare"]>;
  shares(): Promise<Schemas["Share"][]>;
  revokeShare(id: string): Promise<void>;
  /** Opens a dispute with the receipts, findings and evidence. */
  dispute(claim: string, hand?: number): Promise<Schemas["Dispute"]>;
  /** The inputs of `rummy verify`. */
  files(): Promise<{
    game: { format: string; events: GameEvent[]; receipt: Receipt | undefined };
    receipts: Receipt[];
    keys: string[];
  }>;
}

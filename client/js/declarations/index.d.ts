// The package's public types. docs/javascript-client.md is its guide.

import type { App, AppOptions } from "./app.js";
import type { Client, ConnectOptions, Handover, Player } from "./client.js";
import type { GameEvent, Store } from "./common.js";
import type { Schemas } from "./contract.js";
import type { PracticeDeal } from "./practice.js";
import type { Finding, Report } from "./report.js";

export * from "./app.js";
export * from "./client.js";
export type * from "./common.js";
export type * from "./contract.js";
export type * from "./game.js";
export type * from "./practice.js";
export type * from "./report.js";
export type * from "./tournament-events.js";
export type * from "./tournament.js";

/**
 * Signs in as the player stored for this server, or as a new one if there is none. With a `token`,
 * a device `link` or a `recovery` code, it signs in as that player, and never makes a new one.
 */
export function connect(server?: string, options?: ConnectOptions): Promise<Client>;

/** Acts for an app, with the token that the operator gave it. */
export function connectApp(server: string, options: AppOptions): Promise<App>;

/** Returns the `practice` of a request for a table, whose deck deals these cards. */
export function practiceDeal(
  ruleset: Schemas["RulesetId"],
  deal: PracticeDeal,
): { dealer: number; decks: Schemas["Cards"][] };

/** Checks a game's events with no network, against whatever evidence the player has `kept`. */
export function checkGame(
  events: GameEvent[],
  kept?: object,
  serverKeys?: string[],
): Promise<Report>;

/** Whether this platform can hold a key. */
export function canSign(): Promise<boolean>;

/** A store in the browser's local storage. */
export function browserStore(prefix?: string): Store;

/** Packs a new token and the player's keys, for another device. */
export function handOver(client: Client, games?: string[], label?: string): Promise<Handover>;

/** Signs in as the player who was handed over. */
export function takeOver(
  client: Client,
  handover: Handover,
  options?: { acceptOtherKeys?: boolean },
): Promise<Player>;

/** Reads a device link without using it up. */
export function readLink(text: string): Promise<Handover>;

/** The server refused a request, or this client would not send it. */
export class Problem extends Error {
  constructor(code: string, detail: string, status?: number);
  /** The API's code, or one of the client's own. A newer server may have others. */
  code: Schemas["Problem"]["code"] | (string & {});
  /** The HTTP status, if there was a reply. */
  status: number | undefined;
}

/** The server no longer accepts the stored token. Nothing stored is deleted. */
export class SignedOut extends Problem {
  constructor();
}

/** A check found the server at fault. The findings are kept, and `game.dispute` sends them. */
export class CheckFailed extends Error {
  constructor(game: string, findings: Finding[]);
  game: string;
  findings: Finding[];
}

// The types that the web table's files share. The API's types are generated from `openapi.yaml`.

import type { Schemas } from "/client/declarations/contract.js";
import type { Game as ClientGame } from "/client/game.js";

export type { Report as Check } from "/client/types.js";

export type Api = Schemas;
export type View = Api["View"];
export type Seat = Api["Seat"];
export type Command = Api["Command"];
export type GameEvent = Api["Event"];
export type Listing = Api["GameListing"];
export type Tournament = Api["Tournament"];
export type Play = Api["PlayOnTaking"];
export type Page<T> = { items: T[]; next: string | null };

/**
 * One handler for each member of a union, so that a new command or event fails the type check until
 * it is handled.
 */
export type ForEach<Union extends { type: string }, Context, Result> = {
  [Type in Union["type"]]: (item: Extract<Union, { type: Type }>, context: Context) => Result;
};

export type Game = Omit<
  ClientGame,
  "events" | "look" | "follow" | "send" | "start" | "whyNotMove" | "rematch"
> & {
  events: GameEvent[];
  look(when?: { at?: number; signal?: AbortSignal }): Promise<View>;
  follow(onEvents: (view?: View) => unknown, options: { signal: AbortSignal }): Promise<void>;
  send(command: Command, view: View): Promise<{ view: View }>;
  start(options: {
    onView?: (view: View, report: import("/client/types.js").Report) => unknown;
    signal: AbortSignal;
  }): Promise<View>;
  whyNotMove(view: View): string | null;
  rematch(): Promise<Game>;
};

/** What the router gives a screen, which fills `main` and stops when `signal` aborts. */
export interface Screen {
  main: HTMLElement;
  id: string;
  query: URLSearchParams;
  signal: AbortSignal;
}

/** What a button does. Big Gin is a knock with no card, and each answer has its own button. */
export type Press = Command["type"] | "big_gin" | "yes" | "no";

/** What a player pressed, or dropped cards on. */
export type Target =
  | { on: "stock" }
  | { on: "pile"; count: number; onto?: number | "felt" }
  | { on: "felt" }
  | { on: "meld"; meld: number }
  | { on: "draft"; melds: string[][] }
  | { on: "theirs" }
  | { on: "button"; type: Press };

/**
 * The tutorial's hooks into a table. A coach shows a lesson, may object to a move, and adds a
 * closing message.
 */
export interface Coach {
  lesson(view: View): Child;
  task(view: View): string;
  object(command: Command, view: View): string | null;
  closing(view: View): Child;
}

export type Child = Node | string | number | false | null | undefined | Child[];

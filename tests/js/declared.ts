// Compiles only if the client has all that its declarations promise. `make lint` compiles it.

import type * as Declared from "rummy-client";

import * as actual from "../../client/js/index.js";
import type { GameEvent, Store } from "../../client/js/types.js";

/**
 * The source treats the server's JSON as unknown until it has checked it, and the declarations give
 * it the contract's types. This lets such JSON pass for any type, and leaves all else as it is.
 */
type Loose<T> = 0 extends 1 & T
  ? T
  : T extends string | number | boolean | void | null | AbortSignal | Store | ErrorClass
    ? T
    : T extends (...args: infer Args) => infer Result
      ? (...args: Given<Args>) => Loose<Result>
      : T extends new (...args: infer Args) => infer Made
        ? new (...args: Given<Args>) => Loose<Made>
        : T extends Promise<infer Value>
          ? Promise<Loose<Value>>
          : T extends AsyncGenerator<infer Item>
            ? AsyncGenerator<Loose<Item>, void, void>
            : string extends keyof T
              ? any
              : T extends Omit<GameEvent, "private" | "text">
                ? any
                : { [Name in keyof T]: Loose<T[Name]> };

type ErrorClass = new (...args: never) => Error;

/** A client that the caller passes back has its undeclared members too. */
type Given<Args extends unknown[]> = {
  [At in keyof Args]: Args[At] extends actual.Client ? Declared.Client : Loose<Args[At]>;
};

declare const loose: Loose<typeof actual>;

loose satisfies typeof Declared;

declare const exported: keyof typeof actual;

exported satisfies keyof typeof Declared;

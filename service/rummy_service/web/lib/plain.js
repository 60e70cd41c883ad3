// Turns errors into messages for players.

/** @import { Api } from "../types.js" */

import { CheckFailed, Problem, SignedOut } from "/client/index.js";

export const TABLE_CHANGED = "The table changed just as you moved. Please look again.";
export const WITHDRAWN = "This link has been withdrawn. Ask for a new one.";
const OUR_FAULT = "Something went wrong on the server. Please try again.";

/**
 * The server's own sentence is shown for every other code.
 * @type {Partial<Record<Api["Problem"]["code"] | "unreachable" | "unexpected_reply"
 *   | "table_changed", string>>}
 */
const WORDS = {
  unreachable: "The server does not answer. Please try again.",
  unauthorized: "The server does not accept that token.",
  internal_error: OUR_FAULT,
  method_not_allowed: OUR_FAULT,
  idempotency_key_reused: OUR_FAULT,
  store_unavailable: "The server cannot keep anything just now. Please try again.",
  stale_view: TABLE_CHANGED,
  bad_signature: "The server did not accept your signature for that move.",
  too_large: "That is too large for the server to take.",
  table_changed:
    "The game will not start until you agree to the changes at its table. Open it again to answer.",
  game_full: "Every seat at this table has been taken.",
};

/** Matches the server's advice to API users, which players should not see. */
const FOR_PROGRAMMERS = / ?\b(Send|Post|Name a run|To dispute it even so)\b[^.]*(\.[a-z][^.]*)*\./g;

/** @param {string} detail */
export function tidied(detail) {
  return detail
    .replace(/(?:^|(?<=\. ))(?:[a-z_]+\.)*([a-z_]+)(?:\.\d+)?: (Must )?/g, (_, name, must) =>
      must ? `${name[0].toUpperCase()}${name.slice(1).replaceAll("_", " ")} must ` : "",
    )
    .replace(FOR_PROGRAMMERS, "")
    .replaceAll("`", "")
    .trim();
}

/** @param {unknown} error */
export function plain(error) {
  if (error instanceof CheckFailed) return error.message;
  if (error instanceof SignedOut) return `${error.message} Reload the page to sign in again.`;
  if (error instanceof Problem) {
    const isServerDown = (error.status ?? 0) >= 500 && error.code !== "too_new";
    return (
      WORDS[/** @type {keyof WORDS} */ (error.code)] ??
      ((!isServerDown && tidied(error.message)) || OUR_FAULT)
    );
  }
  if (error instanceof Error && error.constructor === Error) return error.message;
  reportError(error);
  return "Something went wrong on this page. Please reload it.";
}

/** @type {(error: unknown, ...codes: string[]) => boolean} */
export const hasCode = (error, ...codes) => error instanceof Problem && codes.includes(error.code);

/** @import { Finding } from "./types.js" */

import { canSign } from "./proof/crypto.js";

/** The server refused a request, or this client would not send it. */
export class Problem extends Error {
  name = "Problem";

  /**
   * @param {string} code
   * @param {string} detail
   * @param {number} [status] The HTTP status, if there was a reply.
   */
  constructor(code, detail, status) {
    // The detail comes from the server and may be printed in a terminal, so strip control
    // characters.
    super(detail.replace(/[\p{Cc}\p{Bidi_Control}]/gu, " "));
    this.code = code;
    this.status = status;
  }
}

/**
 * The server no longer accepts the stored token. That is no evidence of cheating, and nothing
 * stored is deleted.
 */
export class SignedOut extends Problem {
  constructor() {
    super("unauthorized", "This device has been signed out.", 401);
  }
}

/** A check found the server at fault. The findings are kept, and `game.dispute` sends them. */
export class CheckFailed extends Error {
  name = "CheckFailed";

  /**
   * @param {string} game
   * @param {Finding[]} findings
   */
  constructor(game, findings) {
    super(findings.map(({ text }) => text).join(" "));
    this.game = game;
    this.findings = findings;
  }
}

/** Throws on a platform that cannot hold a key. */
export async function demandSigning() {
  if (!(await canSign()))
    throw new Problem("cannot_sign", "Keys need a recent browser, on HTTPS or localhost.");
}

/**
 * Whether the server turned a command down, which means that it changed nothing.
 * @param {unknown} error
 */
export const isRefusal = (error) =>
  error instanceof Problem && (error.status === 409 || error.status === 422);

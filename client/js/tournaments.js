// Creates and finds tournaments, and opens one by its id or its link.

/** @import { Caller } from "./tournament.js" */
/** @import { Json } from "./types.js" */

import { everyPage, searchOf } from "./api.js";
import { Problem } from "./errors.js";
import { TournamentChain } from "./proof/tournament.js";
import { Tournament } from "./tournament.js";

/** The record has no name, and spells a time its own way. */
const UNCHECKED = ["name", "starts_at"];

export class Tournaments {
  /** @type {Map<string, TournamentChain>} */
  chains = new Map();
  #caller;

  /** @param {Caller} caller */
  constructor(caller) {
    this.#caller = caller;
  }

  /**
   * Creates a tournament, which the caller then directs.
   * @param {Json} request The body of `POST /v1/tournaments`.
   */
  async create(request) {
    const view = await this.#caller.call("/tournaments", request);
    const tournament = this.open(String(view?.id));
    await tournament.see(view);
    if (!has(tournament.chain.terms, request))
      throw new Problem("unexpected_reply", "The tournament has other terms than you asked for.");
    return tournament;
  }

  /**
   * Lists the public tournaments and the caller's own, newest first.
   * @param {{ status?: string, player?: string }} [filters] `player` may be "me".
   */
  find(filters = {}) {
    return everyPage(this.#caller, `/tournaments${searchOf(filters)}`);
  }

  /**
   * Opens a tournament by its id or its link. This makes no request.
   * @param {string} name
   * @param {string | null} [invite]
   */
  open(name, invite) {
    const id = /\bt[0-9a-f]{16}\b/.exec(name)?.[0];
    if (!id) throw new Problem("not_found", "That is not a tournament's id or link.");
    const chain = this.chains.get(id) ?? new TournamentChain(id);
    this.chains.set(id, chain);
    const inLink = /[?&]invite=([\w-]+)/.exec(name)?.[1];
    return new Tournament(this.#caller, chain, invite?.trim() || inLink);
  }
}

/** @type {(found: any, asked: any) => boolean} */
const has = (found, asked) =>
  asked && typeof asked === "object"
    ? Object.keys(asked).every(
        (name) => UNCHECKED.includes(name) || has(found?.[name], asked[name]),
      )
    : asked === undefined || asked === found;

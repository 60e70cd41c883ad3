// The client for one player at one server. It opens their games, and links their devices.

/** @import { FeedOptions } from "./feed.js" */
/** @import { MatchOptions } from "./match.js" */
/** @import { Instant, Json } from "./types.js" */

import { Account } from "./account.js";
import { Entry } from "./entry.js";
import { Problem } from "./errors.js";
import { notices } from "./feed.js";
import { Game } from "./game.js";
import { makeLink, readLink, takeOver } from "./handover.js";
import { findMatch } from "./match.js";
import { rulesetOf } from "./proof/rulesets.js";
import { firstDifference, optionsToState, playersOf, practiceOf } from "./proof/setup.js";
import { setupAsked, setupShown, unknownOptions } from "./proof/setup.js";
import { tournamentOf } from "./proof/tournament.js";
import { Reveals } from "./reveals.js";
import { Tournaments } from "./tournaments.js";

/** What `expect` may hold. A table's name and series are not terms, and are not compared. */
const EXPECTED = `ruleset revision format seats options bots players host turn_seconds visibility
  hints rated practice commitment name series`.split(/\s+/);

/** @param {unknown} text */
const plain = (text) =>
  String(text ?? "")
    .replace(/\p{White_Space}+/gu, " ")
    .trim()
    .normalize();

export class Client extends Account {
  reveals = new Reveals(this);
  tournaments = new Tournaments(this);
  /**
   * When this client sent the request that caused an event, by game and `seq`. This is never
   * stored, because monotonic times mean nothing after a restart.
   * @type {Map<string, Map<number, Instant>>}
   */
  sentAt = new Map();

  /**
   * Returns secret text that signs one other device in, with this player's keys. Put it only in a
   * link's fragment, which is never sent to a server.
   * @param {string} [label] The other device's name in `tokens`.
   */
  deviceLink(label) {
    return makeLink(this, label);
  }

  /**
   * @param {string} text What `deviceLink` gave on another device.
   * @param {{ label?: string, acceptOtherKeys?: boolean }} [options]
   *   `label` is a name for this device, in place of the link's.
   */
  async useLink(text, { label, acceptOtherKeys } = {}) {
    const player = await takeOver(this, await readLink(text), { acceptOtherKeys });
    const own = label && (await this.tokens()).find(({ current }) => current);
    if (own) await this.renameToken(own.id, label);
    return player;
  }

  /**
   * Yields this player's notices, from where the last reading stopped.
   * @param {FeedOptions} [options]
   */
  async *feed(options = {}) {
    const { id } = await this.signIn();
    yield* notices(this, `feed.${encodeURIComponent(id)}`, options);
  }

  /**
   * Opens a game and the evidence stored about it, to resume, watch or dispute it.
   * @param {string} id
   * @param {string | null} [invite]
   */
  game(id, invite) {
    return new Game(this, id, invite);
  }

  /**
   * Opens a game that somebody has shared.
   * @param {string} id
   * @param {string} share
   */
  watch(id, share) {
    return Object.assign(this.game(id), { shareCode: share });
  }

  /**
   * Finds a public, rated table with the default terms. Returns its game once the cards are dealt.
   * @param {{ ruleset: string, seats?: number }} request
   * @param {MatchOptions} [options]
   */
  async match(request, options = {}) {
    await this.signIn();
    return findMatch(this, request, options);
  }

  /**
   * Enters a tournament by its id or link, or on the terms of a view that `look` gave. It is no
   * error to have entered already.
   * @param {string | Json} tournament
   * @param {{ invite?: string, partners?: string[] }} [options]
   */
  async enter(tournament, { invite, partners = [] } = {}) {
    await this.signIn();
    const isView = typeof tournament !== "string";
    const found = this.tournaments.open(isView ? tournament?.id : tournament, invite);
    if (isView) await found.see(tournament);
    const entry = new Entry(this, found.chain, found.invite);
    await entry.enter(partners);
    return entry;
  }

  /**
   * Creates a table and sits down at it.
   * @param {Json} request The body of `POST /v1/games`.
   */
  async create(request) {
    const { id: host } = await this.signIn();
    const view = await this.call("/games", request);
    const game = this.game(view?.id);
    // The name and series are not in the record, and the host may change them later. So this reply
    // is the only place to check them.
    const changed = ["name", "series"].find(
      (label) => plain(view[label]) !== plain(request[label]),
    );
    if (changed)
      throw new Problem(
        "unexpected_reply",
        `The table's ${changed} is not the one that you asked for.`,
      );
    // A game under rules that this client does not know is never proved, whatever its options.
    const [unknown] = rulesetOf(view) ? unknownOptions(request, view) : [];
    if (unknown)
      throw new Problem(
        "too_new",
        `The table does not state "${unknown}", and this client does not know that option. ` +
          "If you want its default, leave it out.",
      );
    await game.host(setupAsked(request, view, host), view);
    return game;
  }

  /**
   * Sits down at somebody's table, if its record format allows proofs and it has the terms in
   * `expect`. A table of a tournament that was entered from here must have that one's terms.
   * @param {string} id
   * @param {{ invite?: string, expect?: Json }} [options]
   */
  async join(id, { invite, expect } = {}) {
    await this.signIn();
    const game = this.game(id, invite);
    const view = await game.look();
    if (!view.you) await this.sitIfWanted(game, view, expect);
    return game;
  }

  /**
   * The checks of `join`, on a game that is open already.
   * @param {Game} game
   * @param {Json} view
   * @param {Json} [expect]
   */
  async sitIfWanted(game, view, expect) {
    // A misspelt term would be compared with nothing, and so let any table pass.
    const unknown = Object.keys(expect ?? {}).find((name) => !EXPECTED.includes(name));
    if (unknown) throw new Problem("invalid_request", `A table has no "${unknown}" to expect.`);
    const tournament = tournamentOf(game.id);
    const entry = tournament && new Entry(this, this.tournaments.open(tournament).chain);
    if (entry && (await entry.wasMadeHere())) await entry.checkTable(game);
    const shown = {
      ...setupShown(view),
      hints: view.hints,
      bots: view.seats.flatMap((/** @type {Json} */ { bot }) => bot ?? []),
    };
    const { players, ...terms } = expect ?? {};
    const wanted = {
      format: 2,
      ...terms,
      practice: practiceOf(expect?.practice),
      options: { ...shown.options, ...optionsToState(expect?.options, view) },
    };
    const difference = firstDifference(wanted, shown);
    if (difference)
      throw new Problem("unwanted_table", `This table's ${difference} is not what you expected.`);
    // Check the invited players against the record, because a view omits a reservation that was
    // given up.
    if (players) await game.agreeTo({ players: playersOf(players) });
    await game.sitOnce();
  }
}

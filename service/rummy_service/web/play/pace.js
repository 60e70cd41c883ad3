// Showing a game one event at a time, at a pace that a person can follow.

/** @import { Follower } from "./follower.js" */
/** @import { Game, GameEvent, View } from "../types.js" */

import { serverNow, stored } from "../lib/api.js";
import { sleep } from "../lib/dom.js";
import { advance, leavesTheOfferOpen } from "./advance.js";

/** @type {Record<string, number>} */
export const PACES = { slow: 1400, steady: 750, quick: 300, instant: 0 };

const URGENT_MS = 20_000;
const MOST_MISSED = 80;
const GAMES_KEPT = 100;

/** @returns {[string, number][]} */
const places = () => stored.get("seen") ?? [];

/**
 * The last event that a player has seen, here or by making a move after it.
 * @type {(game: Game, view: View) => number}
 */
export function lastSeen({ id, events }, { you, seq }) {
  if (!you) return seq;
  const own = events.findLast(
    ({ data }) => "by" in data && data.by === "player" && "seat" in data && data.seat === you.seat,
  );
  const dealt = events.find(({ type }) => type === "hand_dealt");
  return Math.min(seq, Math.max(new Map(places()).get(id) ?? 0, own?.seq ?? 0, dealt?.seq ?? seq));
}

/** Whether a bot plays the viewer's seat until they say that they are back. @param {View} view */
export function isAway({ you, seats, status }) {
  const own = you && seats[you.seat];
  return Boolean(own?.away && !own.resigned && !own.eliminated && status === "playing");
}

/**
 * Returns the view at which the table opens. That is the last one the player saw, unless they have
 * missed too many events to sit through, or a bot would play their turns meanwhile.
 * @type {(game: Game, view: View) => Promise<View>}
 */
export async function opening(game, view) {
  const at = lastSeen(game, view);
  return at === view.seq || view.seq - at > MOST_MISSED || isAway(view)
    ? view
    : game.look({ at }).catch(() => view);
}

export class Pace {
  #isRunning = false;
  #hurriesUntil = 0;

  /**
   * @param {Follower} follower
   * @param {View} first
   * @param {(view: View, event?: GameEvent) => unknown} show
   *   It may return a promise, to hold the game up.
   */
  constructor(follower, first, show) {
    this.follower = follower;
    this.shown = first;
    this.show = show;
  }

  get isBehind() {
    const {
      shown: { you, seq },
      follower: { present, game },
    } = this;
    if (you?.legal.length && this.shown.phase === "buy")
      return !game.events.slice(seq).every((event) => leavesTheOfferOpen(event, you.seat));
    return this.shown !== present || seq < game.events.length;
  }

  /** Shows the events received so far without pauses, for a player who wants to move. */
  hurry() {
    this.#hurriesUntil = this.follower.game.events.length;
  }

  async run() {
    if (this.#isRunning) return;
    this.#isRunning = true;
    const { follower } = this;
    try {
      for (let event; !follower.signal.aborted;) {
        if (this.shown.seq === follower.present.seq && this.shown !== follower.present)
          await this.show((this.shown = follower.present));
        else if (this.#isLeftBehind())
          await this.#step(follower.game.events[follower.present.seq - 1]);
        else if ((event = follower.game.events[this.shown.seq])) await this.#step(event);
        else break;
      }
    } finally {
      this.#isRunning = false;
    }
  }

  /**
   * Whether a viewer who is not playing has fallen far behind, as when bots race ahead. They then
   * skip to the present.
   */
  #isLeftBehind() {
    const {
      present: { you, seats, seq },
      game,
    } = this.follower;
    const isOnlooker = !you || seats[you.seat].resigned || seats[you.seat].eliminated;
    return isOnlooker && seq - this.shown.seq > MOST_MISSED && seq <= game.events.length;
  }

  /** @param {GameEvent} event */
  async #step(event) {
    const {
      follower,
      follower: { present },
    } = this;
    for (const start = Date.now(); Date.now() - start < this.#pause(event);) await sleep(50);
    let view = follower.present.seq === event.seq ? follower.present : present;
    if (view.seq !== event.seq) view = advance(this.shown, event);
    // The wild cards and the goal can change with each deal and are in no event, so fetch the view.
    if (view !== follower.present && event.type === "hand_dealt")
      view = await follower.game.look({ at: event.seq }).catch(() => view);
    if (follower.signal.aborted) return;
    if (view.you)
      stored.set(
        "seen",
        [[view.id, view.seq], ...places().filter(([id]) => id !== view.id)].slice(0, GAMES_KEPT),
      );
    await this.show((this.shown = view), event);
  }

  /** @param {GameEvent} event */
  #pause({ seq, type, data }) {
    const { you, to_act: toAct, deadline } = this.follower.present;
    const isOwn = "by" in data && data.by === "player" && "seat" in data && data.seat === you?.seat;
    // The pauses must never cost the player a turn or a buy.
    const isUrgent =
      you && deadline && toAct.includes(you.seat) && Date.parse(deadline) - serverNow() < URGENT_MS;
    const isKeptAway = isAway(this.follower.present) && !isAway(this.shown);
    if (
      isOwn ||
      isUrgent ||
      isKeptAway ||
      seq <= this.#hurriesUntil ||
      document.hidden ||
      type === "hand_dealt" ||
      type === "game_ended"
    )
      return 0;
    const pace = PACES[stored.get("pace")] ?? PACES.steady;
    return type === "passed" || type === "discard_declined" ? pace / 3 : pace;
  }
}

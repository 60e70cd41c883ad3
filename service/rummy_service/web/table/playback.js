// Showing a game one event at a time, at a pace that a person can follow.
// The server gives the table at any event, so the client needs no reducer.

import { serverNow, stored } from "../lib/api.js";
import { sleep } from "../lib/dom.js";

export const PACES = { slow: 1400, steady: 750, quick: 250, instant: 0 };

const URGENT_MS = 15000;

export class Playback {
  #isRunning = false;
  #reply = null;

  // `show(view, events)` may return a promise, to hold the game up.
  constructor({ game, view, events, signal, show, fail }) {
    Object.assign(this, { game, seat: view.you?.seat, shown: view.seq, events, signal, show, fail });
  }

  get isBehind() {
    return this.shown < this.events.length;
  }

  // Called when the game's events have grown. A command's reply brings its view too.
  add(view) {
    this.#reply = view ?? this.#reply;
    if (!this.#isRunning) this.#run().catch(this.fail);
  }

  // A player must never lose a turn or a buy to the animation.
  get isUrgent() {
    const latest = this.events.findLast(({ data }) => data.next);
    if (!latest?.data.next.to_act.includes(this.seat)) return false;
    const { options, turn_seconds: turnSeconds } = this.events[0].data;
    const seconds = latest.data.next.phase === "buy" ? options.buy_seconds : turnSeconds ?? Infinity;
    return Date.parse(latest.at) + 1000 * seconds - serverNow() < URGENT_MS;
  }

  async #run() {
    this.#isRunning = true;
    try {
      while (this.isBehind && !this.signal.aborted) {
        await sleep(this.#pause(this.events[this.shown]));
        const events = this.#nextStep();
        const view = await this.#viewAt(events.at(-1));
        this.shown = view.seq;
        if (!this.signal.aborted) await this.show(view, events);
      }
    } finally {
      this.#isRunning = false;
    }
  }

  // Events with no pause between them are shown as one, but a hand's end is always seen.
  #nextStep() {
    const ahead = this.events.slice(this.shown);
    const stop = ahead.findIndex((event, at) => event.type === "hand_ended" || !ahead[at + 1] || this.#pause(ahead[at + 1]));
    return ahead.slice(0, stop + 1);
  }

  #pause({ type, data }) {
    const isOurs = data.seat === this.seat && data.by === "player";
    if (isOurs || this.isUrgent || document.hidden || type === "hand_dealt" || type === "game_ended") return 0;
    const pace = PACES[stored.get("pace")] ?? PACES.steady;
    return type === "passed" || type === "discard_declined" ? pace / 3 : pace;
  }

  async #viewAt({ seq, last }) {
    if (this.#reply?.seq === seq) return this.#reply;
    const live = seq === last && seq === this.events.length && (await this.game.look());
    return live?.seq === seq ? live : this.game.look({ at: seq });
  }
}

// Follows a game as it is played: by its stream, and by long polls when that fails.

/** @import { View } from "./types.js" */

import { sleep } from "./api.js";
import { isEvent, isLast } from "./proof/shapes.js";
import { Stream } from "./stream.js";
import { GameWitness, WAIT_SECONDS } from "./witness.js";

export class GameFollower extends GameWitness {
  /**
   * Calls `onEvents` whenever `events` has grown, until the game is over. If the server has
   * sent the view that they lead to, `onEvents` is given it.
   * @param {(view?: View) => unknown} onEvents
   * @param {{ signal?: AbortSignal }} [options]
   */
  async follow(onEvents, { signal } = {}) {
    const stream = this.stream();
    try {
      for (let told = this.events.length; !isLast(this.events[told - 1]);) {
        const heard = told === this.events.length ? await this.listen(stream, signal) : {};
        if (!heard) await this.catchUp({ wait: WAIT_SECONDS, signal });
        const hasGrown = told < this.events.length;
        told = this.events.length;
        if (hasGrown || heard?.view) await onEvents(heard?.view);
        else if (!heard) await sleep(0.2);
      }
    } finally {
      stream.close();
    }
  }

  /**
   * Returns a stream for `listen`, which the caller must close.
   * @protected
   */
  stream() {
    const { client } = this;
    return new Stream(client.api, () => ({
      path: `/games/${this.id}/stream${this.search({ views: true, after: this.events.length })}`,
      token: client.currentToken(),
    }));
  }

  /**
   * Waits for the stream to bring whole batches or a view, and records them. Returns the view if it
   * is the newest so far. Null means that the caller must poll this time.
   * @protected
   * @param {Stream} stream
   * @param {AbortSignal} [signal]
   * @returns {Promise<{ view?: View } | null>}
   */
  listen(stream, signal) {
    return this.withStore(async () => {
      this.demandSamePlayer();
      const [events, views] = /** @type {any[][]} */ ([[], []]);
      do {
        const messages = await stream.read(signal);
        if (!messages) return null;
        for (const { name, data } of messages) {
          if (name === "message") events.push(data);
          if (name === "view") views.push(data);
        }
      } while (!views.length && events.at(-1)?.seq < events.at(-1)?.last);
      this.demandSamePlayer();
      const after = events.length ? events[0]?.seq - 1 : 0;
      // A proxy may have lost or garbled a message. The server is blamed only if a poll agrees.
      const isInOrder =
        after <= this.events.length &&
        events.every((event, index) => isEvent(event) && event.seq === after + index + 1) &&
        events.at(-1)?.seq === events.at(-1)?.last;
      if (!isInOrder) {
        stream.close();
        return null;
      }
      this.receive(events, after);
      const view = views.at(-1);
      if (!views.length || view?.seq <= (this.latest?.seq ?? 0)) return {};
      await this.takeView(view, true, signal);
      return { view };
    });
  }
}

// Remembers the key that each opponent last used, to notice when somebody else sits in their name.

/** @import { StoreCache } from "./stores/cache.js" */
/** @import { Occupant } from "./types.js" */
/** @typedef {{ player: string, key: string, changedIn?: string }} Opponent */

const MOST_OPPONENTS = 2000;

export class Opponents {
  #cache;
  #player;
  #entry;

  /**
   * @param {StoreCache} cache
   * @param {string} player
   */
  constructor(cache, player) {
    this.#cache = cache;
    this.#player = player;
    this.#entry = `opponents.${encodeURIComponent(player)}`;
  }

  reload() {
    return this.#cache.reload([this.#entry]);
  }

  /**
   * Returns the seats whose key is not the one that their player last used, and remembers the new
   * keys. An unsigned seat counts as changed, and leaves the last key in place.
   * @param {string} game
   * @param {(Occupant | null)[]} seats
   * @param {boolean} isOver A finished game may be an old one, so its keys replace none.
   */
  meet(game, seats, isOver) {
    /** @type {Opponent[]} */
    const known = this.#cache.get(this.#entry) ?? [];
    const changed = [];
    for (const [seat, occupant] of seats.entries()) {
      const { player, key } = occupant ?? {};
      if (!player || player === this.#player) continue;
      const last = known.find((each) => each.player === player);
      // Another tab may have met this table first, and stored the new key already.
      const hasChanged = last && (last.key !== key || last.changedIn === game);
      if (hasChanged) changed.push(seat);
      if (!key || (last && isOver)) continue;
      const now = { player, key, changedIn: hasChanged ? game : undefined };
      this.#cache.update(this.#entry, (/** @type {Opponent[] | null} */ all) =>
        [now, ...(all ?? []).filter((each) => each.player !== player)].slice(0, MOST_OPPONENTS),
      );
    }
    return changed;
  }

  forget() {
    this.#cache.remove(this.#entry);
  }
}

// The order and grouping of the player's cards. It is stored for each game, until the next deal.

/** @import { Slot } from "../board/hand.js" */
/** @import { View } from "../types.js" */

import { cardOf } from "../board/hand.js";
import { stored } from "../lib/api.js";
import { sorted } from "../lib/cards.js";

const GAMES_KEPT = 50;

export class Arrangement {
  /** The cards' keys, in groups. @type {string[][]} */
  groups = [];
  /** Whether the player has arranged the hand. Until they move a card, it is sorted for them. */
  isOwn = false;
  /** @type {string[][]} */
  #melds = [];
  /** @type {string[]} */
  #wilds = [];
  #hand = 0;

  /** @param {View} view */
  constructor({ id: game, melds_belong_to_sides: hasNoRuns }) {
    this.game = game;
    this.hasNoRuns = hasNoRuns;
    const kept = stored
      .get("arrangements")
      ?.find((/** @type {{ game: string }} */ each) => each.game === game);
    if (kept) [this.groups, this.#hand, this.isOwn] = [kept.groups, kept.hand, true];
  }

  get keys() {
    return this.groups.flat();
  }

  /** The order that `sort` would give next. */
  get nextOrder() {
    return this.hasNoRuns || this.isOwn === (stored.get("sort") === "rank") ? "rank" : "suit";
  }

  /**
   * Updates the groups to match the view, and returns the keys of the new cards.
   * @param {View} view
   * @param {string[]} played The keys just played, which tell which copy of a card has gone.
   */
  follow({ hand, you, wilds }, played) {
    if (hand !== this.#hand) [this.groups, this.#hand, this.isOwn] = [[], hand, false];
    const [unplaced, { keys }] = [[...(you?.cards ?? [])], this];
    const kept = keys
      .toSorted((a, b) => Number(played.includes(a)) - Number(played.includes(b)))
      .filter((key) => take(unplaced, cardOf(key)));
    const fresh = [];
    for (const card of unplaced) {
      let number = 0;
      while (keys.includes(card + number)) number++;
      keys.push(card + number);
      fresh.push(card + number);
    }
    const groups = this.groups.map((group) => group.filter((key) => kept.includes(key)));
    [this.#melds, this.#wilds] = [you?.melds ?? [], wilds];
    this.#set([...groups.slice(0, -1), [...(groups.at(-1) ?? []), ...fresh]]);
    return fresh;
  }

  /** The keys in each of the best melds, where those are held in the hand. */
  get melds() {
    const free = this.keys;
    return this.#melds.map((meld) => meld.flatMap((card) => take(free, card) ?? []));
  }

  sort() {
    if (!this.hasNoRuns) stored.set("sort", this.nextOrder);
    this.isOwn = false;
    this.#set(this.groups);
    this.#keep();
  }

  /** @type {(keys: string[], slot: Slot) => void} */
  move(keys, { key, side, isApart }) {
    const groups = this.groups.map((group) => group.filter((each) => !keys.includes(each)));
    const [home, after] = [
      groups.findIndex((group) => group.includes(key ?? "")),
      Number(side === "after"),
    ];
    if (!key || home < 0) groups.push(keys);
    else if (isApart) groups.splice(home + after, 0, keys);
    else groups[home].splice(groups[home].indexOf(key) + after, 0, ...keys);
    this.isOwn = true;
    this.#set(groups);
  }

  /**
   * Moves a card one place along. At the end of a group, it moves into the next group.
   * @type {(key: string, by: number) => void}
   */
  nudge(key, by) {
    const neighbour = this.keys[this.keys.indexOf(key) + by];
    const isSameGroup = this.groups.some(
      (group) => group.includes(key) && group.includes(neighbour),
    );
    if (neighbour)
      this.move([key], {
        key: neighbour,
        side: by > 0 === isSameGroup ? "after" : "before",
        isApart: false,
      });
  }

  /** @param {string[][]} groups */
  #set(groups) {
    this.groups = groups;
    if (!this.isOwn) {
      const { melds } = this;
      const loose = this.keys.filter((key) => !melds.flat().includes(key)).sort();
      const cards = sorted(loose.map(cardOf), this.hasNoRuns ? "rank" : stored.get("sort"));
      const isApart = (/** @type {string} */ card) =>
        Number(this.hasNoRuns && this.#wilds.includes(card));
      this.groups = [
        ...melds,
        cards.sort((a, b) => isApart(a) - isApart(b)).flatMap((card) => take(loose, card) ?? []),
      ];
    }
    this.groups = this.groups.filter(({ length }) => length);
    if (this.isOwn) this.#keep();
  }

  #keep() {
    const others = (stored.get("arrangements") ?? []).filter(
      (/** @type {{ game: string }} */ each) => each.game !== this.game,
    );
    const own = this.isOwn ? [{ game: this.game, hand: this.#hand, groups: this.groups }] : [];
    stored.set("arrangements", [...own, ...others].slice(0, GAMES_KEPT));
  }
}

/**
 * Removes and returns the first key of that card.
 * @type {(keys: string[], card: string) => string | undefined}
 */
export function take(keys, card) {
  const place = keys.findIndex((key) => cardOf(key) === card);
  return place < 0 ? undefined : keys.splice(place, 1)[0];
}

// The order and grouping of the player's cards. It is stored for each game, until the next deal.

/** @import { Slot } from "../board/hand.js" */
/** @import { View } from "../types.js" */

import { cardOf } from "../board/hand.js";
import { stored } from "../lib/api.js";
import { sorted } from "../lib/cards.js";

/**
 * @typedef {{ game: string, hand: number, groups: string[][], unplaced?: string[], seq?: number }}
 *   Kept `seq` is the latest event that the groups allow for.
 */

export const ARRANGEMENTS = "arrangements";
const GAMES_KEPT = 50;

/** @type {() => Kept[]} */
const allKept = () => stored.get(ARRANGEMENTS) ?? [];

export class Arrangement {
  /** The cards' keys, in groups. @type {string[][]} */
  groups = [];
  /** Whether the player has arranged the hand. Until they move a card, it is sorted for them. */
  isOwn = false;
  /** The cards that have come since, and that the player has not moved. @type {string[]} */
  #unplaced = [];
  /** What Sort has replaced. @type {{ groups: string[][], unplaced: string[] } | null} */
  #unsorted = null;
  #view;

  /** @param {View} view */
  constructor(view) {
    this.#view = view;
    this.hasNoRuns = view.melds_belong_to_sides;
  }

  get keys() {
    return this.groups.flat();
  }

  /** The order that `sort` would give next. */
  get nextOrder() {
    return this.hasNoRuns || this.isOwn === (stored.get("sort") === "rank") ? "rank" : "suit";
  }

  get canUndoSort() {
    return !this.isOwn && this.#unsorted !== null;
  }

  /**
   * Updates the groups to match the view. It starts from what is stored, since another tab may have
   * changed that.
   * @param {View} view
   * @param {string[]} played The keys just played, which tell which copy of a card has gone.
   */
  follow(view, played) {
    if (view.hand !== this.#view.hand) [this.groups, this.#unsorted] = [[], null];
    this.#view = view;
    const kept = this.#kept();
    this.isOwn = Boolean(kept);
    if (kept) [this.groups, this.#unplaced] = [kept.groups, kept.unplaced ?? []];
    this.#match(played);
    // A tab that is behind must not store its older hand.
    if (kept && view.seq > (kept.seq ?? 0)) this.#keep();
  }

  /** @param {string[]} played */
  #match(played) {
    const [missing, { keys }] = [[...(this.#view.you?.cards ?? [])], this];
    const held = keys
      .toSorted((a, b) => Number(played.includes(a)) - Number(played.includes(b)))
      .filter((key) => take(missing, cardOf(key)));
    const fresh = [];
    for (const card of missing) {
      let number = 0;
      while (keys.includes(card + number)) number++;
      keys.push(card + number);
      fresh.push(card + number);
    }
    const groups = this.groups
      .map((group) => group.filter((key) => held.includes(key)))
      .filter(({ length }) => length);
    // New cards never join a group that the player has made.
    const last = groups.at(-1) ?? [];
    if (last.length && last.every((key) => this.#unplaced.includes(key))) last.push(...fresh);
    else groups.push(fresh);
    this.#unplaced = [...this.#unplaced.filter((key) => held.includes(key)), ...fresh];
    this.#set(groups);
  }

  /** The keys in each of the best melds, where those are held in the hand. */
  get #melds() {
    const free = this.keys;
    return (this.#view.you?.melds ?? []).map((meld) =>
      meld.flatMap((card) => take(free, card) ?? []),
    );
  }

  sort() {
    if (!this.hasNoRuns) stored.set("sort", this.nextOrder);
    if (this.isOwn) this.#unsorted = { groups: this.groups, unplaced: this.#unplaced };
    this.isOwn = false;
    this.#set(this.groups);
    this.#keep();
  }

  undoSort() {
    if (!this.#unsorted) return;
    ({ groups: this.groups, unplaced: this.#unplaced } = this.#unsorted);
    this.isOwn = true;
    this.#match([]);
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
    this.#unplaced = this.isOwn ? this.#unplaced.filter((each) => !keys.includes(each)) : [];
    this.isOwn = true;
    this.#set(groups);
    this.#keep();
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
      const melds = this.#melds;
      const loose = this.keys.filter((key) => !melds.flat().includes(key)).sort();
      const cards = sorted(loose.map(cardOf), this.hasNoRuns ? "rank" : stored.get("sort"));
      const isApart = (/** @type {string} */ card) =>
        Number(this.hasNoRuns && this.#view.wilds.includes(card));
      this.groups = [
        ...melds,
        cards.sort((a, b) => isApart(a) - isApart(b)).flatMap((card) => take(loose, card) ?? []),
      ];
    }
    this.groups = this.groups.filter(({ length }) => length);
  }

  #kept() {
    return allKept().find(({ game, hand }) => game === this.#view.id && hand === this.#view.hand);
  }

  #keep() {
    const { id: game, hand, seq } = this.#view;
    const own = { game, hand, seq, groups: this.groups, unplaced: this.#unplaced };
    const others = allKept().filter((each) => each.game !== game);
    stored.set(ARRANGEMENTS, [...(this.isOwn ? [own] : []), ...others].slice(0, GAMES_KEPT));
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

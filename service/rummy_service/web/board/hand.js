// Draws the player's hand. Each card keeps its element, so that it slides when the hand is
// rearranged.

import { cardFace } from "../lib/cards.js";
import { h } from "../lib/dom.js";
import { spread } from "./spread.js";

/**
 * @typedef {{ key: string | null, side: "before" | "after", isApart: boolean }} Slot
 *   A place beside a card, in its group or apart from it.
 */

/**
 * A card's key is its name plus a number, which tells two copies of a card apart.
 * @param {string} key
 */
export const cardOf = (key) => key.slice(0, 2);

export class Hand {
  element = h("div", {
    class: "hand",
    role: "group",
    "aria-label": "Your hand",
    "data-spot": "hand",
    "data-repeats": true,
  });
  /** @type {Map<string, HTMLElement>} */
  cards = new Map();
  /** @type {string[][]} */
  #groups = [];
  #wilds = "";
  /** One for each group, or none at all. @type {HTMLElement[]} */
  #captions = [];

  /** @param {boolean} isOwn */
  constructor(isOwn) {
    this.isOwn = isOwn;
  }

  /**
   * @param {string[][]} groups The cards' keys, in groups. An empty hand may be one empty group.
   * @param {string[]} wilds
   * @param {{ text: string, isMeld: boolean }[]} captions What to write on each group.
   */
  draw(groups, wilds, captions = []) {
    const [keys, focused] = [groups.flat(), document.activeElement];
    for (const [key, card] of this.cards) {
      if (keys.includes(key) && this.#wilds === String(wilds)) continue;
      card.remove();
      this.cards.delete(key);
    }
    [this.#groups, this.#wilds] = [keys.length ? groups : [], String(wilds)];
    const added = keys.filter((key) => !this.cards.has(key));
    for (const [place, key] of keys.entries()) {
      const card =
        this.cards.get(key) ??
        cardFace(cardOf(key), this.isOwn ? "button" : "span", {
          class: wilds.includes(cardOf(key)) && "wild",
          "data-key": key,
        });
      this.cards.set(key, card);
      if (this.element.children[place] !== card)
        this.element.insertBefore(card, this.element.children[place] ?? null);
    }
    if (focused instanceof HTMLElement && focused !== document.activeElement) focused.focus();
    for (const caption of this.#captions) caption.remove();
    // Each card says its own group to a screen reader.
    this.#captions = captions.map(({ text, isMeld }) =>
      h("span", { class: ["group-name", isMeld && "is-meld"], "aria-hidden": true }, text),
    );
    this.element.append(...this.#captions);
    this.fit();
    // A new card would otherwise slide in from the corner of the hand.
    for (const key of added)
      for (const slide of this.cards.get(key)?.getAnimations() ?? []) slide.finish();
  }

  fit() {
    const { element } = this;
    const most = Number(getComputedStyle(element).getPropertyValue("--most"));
    const { card, places, strips } = spread(
      this.#groups.map(({ length }) => length),
      { width: element.clientWidth, height: element.clientHeight, most },
      this.#captions.length > 0,
    );
    element.style.setProperty("--card", `${card}px`);
    for (const [place, key] of this.#groups.flat().entries()) {
      this.cards.get(key)?.style.setProperty("--x", `${places[place].x}px`);
      this.cards.get(key)?.style.setProperty("--y", `${places[place].y}px`);
    }
    for (const [group, { style }] of this.#captions.entries()) {
      const { x, y, width } = strips[group];
      Object.assign(style, { left: `${x}px`, top: `${y}px`, width: `${width}px` });
    }
  }

  /**
   * Returns the slot for cards that are dropped at a point.
   * @param {{ x: number, y: number }} point
   * @param {string[]} carried
   * @returns {Slot}
   */
  slotAt({ x, y }, carried) {
    const boxes = [...this.cards].map(([key, card]) => ({
      key,
      box: card.getBoundingClientRect(),
    }));
    // Rows overlap, and each covers the one above. So take the lowest row that starts above the
    // point.
    const rowTop = Math.max(
      ...boxes.map(({ box }) => box.top).filter((top) => top <= y),
      Math.min(...boxes.map(({ box }) => box.top)),
    );
    const row = boxes
      .filter(
        ({ key, box }) => Math.abs(box.top - rowTop) < box.height / 3 && !carried.includes(key),
      )
      .sort((a, b) => a.box.left - b.box.left);
    const place = Math.max(
      0,
      row.findLastIndex(({ box }) => box.left <= x),
    );
    if (!row.length) return { key: null, side: "after", isApart: false };
    const { key, box } = row[place];
    const right = Math.min(box.right, row[place + 1]?.box.left ?? Infinity);
    const [first, last] = [
      Math.min(...boxes.map((each) => each.box.left)),
      Math.max(...boxes.map((each) => each.box.right)),
    ];
    return {
      key,
      side: x < (box.left + right) / 2 ? "before" : "after",
      isApart: x < first - box.width / 3 || x > last + box.width / 3,
    };
  }
}

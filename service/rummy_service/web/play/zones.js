// Where dragged cards can be dropped. One list both lights the table and takes the drop, so the two
// cannot differ.

/** @import { Press, Target } from "../types.js" */
/** @import { Carrying, Zone } from "./drag.js" */
/** @import { Touch } from "./touch.js" */

import { cardOf } from "../board/hand.js";
import { cardBack, cardFace } from "../lib/cards.js";

const BUTTONS_FOR_CARDS = ["discard", "knock", "declare", "meld", "go_down", "force"];

/** @type {(spot: HTMLElement) => Target | null} */
export function targetOf(spot) {
  const { spot: on, count, type } = spot.dataset;
  if (on === "stock" || on === "felt" || on === "theirs") return { on };
  if (on === "pile") return { on, count: Number(count) };
  if (on === "meld") return { on, meld: Number(spot.parentElement?.dataset.meld) };
  return on === "button" ? { on, type: /** @type {Press} */ (type) } : null;
}

/** @type {(root: Element, selector: string) => HTMLElement[]} */
export const allIn = (root, selector) =>
  /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)]);

/** The pile's cards, without the bare felt that is kept for more. @param {Touch["board"]} board */
export const pileOf = ({ pile }) => allIn(pile, ".fan")[0];

/**
 * A drag from the hand. Dragging a selected card drags the whole selection.
 * @type {(touch: Touch, key: string) => Carrying}
 */
export function fromHand({ board, turn, arrangement, drafting }, key) {
  const keys = turn.chosen.includes(key)
    ? arrangement.keys.filter((each) => turn.chosen.includes(each))
    : [key];
  /** @type {(element: HTMLElement, target: Target | null) => Zone[]} */
  const zone = (element, target) => {
    if (!target) return [];
    // The server may not have said yet that the felt around a meld takes these cards.
    const around = target.on === "meld" ? /** @type {Target} */ ({ on: "felt" }) : undefined;
    const take = () => turn.touch(target, keys, around);
    return [{ element, isLit: turn.works(target, keys), take }];
  };
  const spots = (/** @type {string} */ selector) =>
    allIn(board.root, selector).flatMap((spot) => zone(spot, targetOf(spot)));
  if (turn.view.phase === "play") turn.prepare(keys);
  return {
    keys,
    cards: keys.map((each) => cardFace(cardOf(each))),
    isStale: () => keys.some((each) => !arrangement.keys.includes(each)),
    zones: () => [
      {
        element: board.hand.element,
        isLit: true,
        take: (at) => arrangement.move(keys, board.hand.slotAt(at, keys)),
      },
      // Before the draw, the pile as a target would mean taking from it.
      ...zone(pileOf(board), { on: "button", type: "discard" }),
      ...spots(BUTTONS_FOR_CARDS.map((type) => `.moves [data-type=${type}]`).join()),
      ...(drafting?.zones(keys.map(cardOf), keys) ?? spots("[data-spot=felt], [data-spot=meld]")),
    ],
  };
}

/** A drag from the stock, to the hand or to be turned up. @type {(touch: Touch) => Carrying} */
export function fromStock({ board, turn, drafting }) {
  const { position } = turn;
  const places = () => (drafting ? [pileOf(board), board.melds] : [board.hand.element]);
  const [astray, advice] = drafting
    ? [board.hand.element, "To turn up a card, drag it to the table."]
    : [board.melds, "To draw a card, drag it to your hand."];
  const [mayDraw, draw] = [() => turn.works({ on: "stock" }), () => turn.touch({ on: "stock" })];
  return {
    cards: [cardBack()],
    isStale: () => position.aborted,
    zones: () => [
      ...places().map((element) => ({ element, isLit: mayDraw(), take: draw })),
      { element: astray, isLit: false, take: () => (mayDraw() ? turn.table.say(advice) : draw()) },
    ],
  };
}

/**
 * A drag from the pile, to the hand or straight to the table.
 * @type {(touch: Touch, count: number) => Carrying}
 */
export function fromPile({ board, turn }, count) {
  const { position, view } = turn;
  /** @type {(onto?: number | "felt") => Target} */
  const taking = (onto) =>
    // After the draw, the pile as a target would mean a discard. The stock gets the right refusal.
    view.phase === "play" ? { on: "stock" } : { on: "pile", count, onto };
  /** @type {(element: HTMLElement, onto?: number | "felt") => Zone} */
  const zone = (element, onto) => ({
    element,
    isLit: turn.works(taking(onto)),
    take: () => turn.touch(taking(onto), turn.chosen, onto ? taking("felt") : undefined),
  });
  turn.prepare(turn.chosen);
  return {
    cards: view.discard_pile.slice(-count).map((each) => cardFace(each)),
    isStale: () => position.aborted,
    zones: () => [
      zone(board.hand.element),
      zone(board.melds, "felt"),
      ...allIn(board.melds, "[data-spot=meld]").map((spot) =>
        zone(spot, Number(spot.parentElement?.dataset.meld)),
      ),
    ],
  };
}

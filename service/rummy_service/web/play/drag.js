// Dragging with a mouse or a finger. A press that does not move is left to be a click.

/** @typedef {{ x: number, y: number }} Point */
/**
 * @typedef {object} Zone A place for dragged cards.
 * @property {HTMLElement} element
 * @property {boolean} isLit Whether a drop there does something. If not, `take` only says why.
 * @property {(at: Point) => unknown} take
 */
/**
 * @typedef {object} Carrying
 * @property {HTMLElement[]} cards What follows the pointer.
 * @property {string[]} [keys] The keys of those that come from the hand.
 * @property {() => Zone[]} zones As they are now, since the table can change during a drag.
 * @property {() => boolean} isStale Whether it has changed too much for any drop to be made.
 */

import { h } from "../lib/dom.js";

const SLACK_PX = 8;

/**
 * The innermost lit zone at a point, or else the innermost of the others.
 * @type {(carrying: Carrying, point: Point) => Zone | undefined}
 */
function zoneAt(carrying, { x, y }) {
  const top = document.elementsFromPoint(x, y).find((each) => !each.matches(".shield")) ?? null;
  const under = carrying
    .zones()
    .filter(({ element }) => element.contains(top))
    .sort((a, b) => (a.element.contains(b.element) ? 1 : -1));
  return under.find(({ isLit }) => isLit) ?? under[0];
}

/**
 * @param {HTMLElement} root
 * @param {(card: HTMLElement) => Carrying} pickUp
 * @param {(zone: Zone | undefined, at: Point) => void} drop
 *   There is no zone if the drag was cancelled, or ended over none.
 */
export function allowDragging(root, pickUp, drop) {
  // A browser would treat a quick drag as a fling, and use up the next tap to stop it.
  root.addEventListener(
    "touchmove",
    (event) => root.querySelector(".carried") && event.preventDefault(),
    { passive: false },
  );
  root.addEventListener("pointerdown", (down) => {
    const card = down.target instanceof Element && down.target.closest("button.card");
    if (!(card instanceof HTMLElement) || !down.isPrimary || down.button) return;
    const dragging = new AbortController();
    const ghost = h("div", { class: "carried fan", "aria-hidden": true });
    /** @type {Carrying | undefined} */
    let carrying;
    /** @type {HTMLElement | undefined} */
    let over;

    /** @param {PointerEvent} event */
    function move({ pointerId, clientX: x, clientY: y }) {
      if (
        pointerId !== down.pointerId ||
        (!carrying && Math.hypot(x - down.clientX, y - down.clientY) < SLACK_PX)
      )
        return;
      if (!carrying)
        root
          .appendChild(ghost)
          .append(...(carrying = pickUp(/** @type {HTMLElement} */ (card))).cards);
      ghost.style.translate = `${x}px ${y}px`;
      over?.classList.remove("over");
      (over = zoneAt(carrying, { x, y })?.element)?.classList.add("over");
    }

    /** @param {PointerEvent} event */
    function end({ type, pointerId, clientX: x, clientY: y }) {
      if (pointerId !== down.pointerId) return;
      dragging.abort();
      ghost.remove();
      over?.classList.remove("over");
      if (!carrying) return;
      // Releasing the mouse also fires a click, so swallow that.
      root.addEventListener("click", (click) => click.stopPropagation(), {
        capture: true,
        signal: AbortSignal.timeout(0),
      });
      drop(type === "pointerup" ? zoneAt(carrying, { x, y }) : undefined, { x, y });
    }

    const { signal } = dragging;
    addEventListener("pointermove", move, { signal });
    addEventListener("pointerup", end, { signal });
    addEventListener("pointercancel", end, { signal });
  });
}

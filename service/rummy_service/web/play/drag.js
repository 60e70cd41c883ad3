// Dragging with a mouse or a finger. A press that does not move is left to be a click.

/** @typedef {{ x: number, y: number }} Point */
/**
 * @typedef {object} Carrying
 * @property {HTMLElement[]} cards What follows the pointer.
 * @property {(under: HTMLElement | null, at: Point) => void} drop
 *   `under` is null if the drag was cancelled or ended over no target.
 */

import { h } from "../lib/dom.js";

const SLACK_PX = 8;

/** @param {Point} point */
function spotAt({ x, y }) {
  const spot = document
    .elementsFromPoint(x, y)
    .find((each) => !each.matches(".shield"))
    ?.closest("[data-spot]");
  return spot instanceof HTMLElement ? spot : null;
}

/**
 * @param {HTMLElement} root
 * @param {(card: HTMLElement) => Carrying} pickUp
 */
export function allowDragging(root, pickUp) {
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
    /** @type {HTMLElement | null} */
    let over = null;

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
      (over = spotAt({ x, y }))?.classList.add("over");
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
      carrying.drop(type === "pointerup" ? spotAt({ x, y }) : null, { x, y });
    }

    const { signal } = dragging;
    addEventListener("pointermove", move, { signal });
    addEventListener("pointerup", end, { signal });
    addEventListener("pointercancel", end, { signal });
  });
}

// Guards against double taps, whose second tap could hit whatever has just appeared under the
// finger.

import { h } from "./dom.js";

const DOUBLE_TAP_MS = 450;
const SECOND_LOOK_MS = 1200;

/** @type {{ shield: HTMLElement, timer: ReturnType<typeof setTimeout> } | undefined} */
let last;

/**
 * Blocks the spot of the last tap for longer. Use it when a tap changes what lies there, so that
 * the player sees the change before tapping again.
 */
export function holdLastShield() {
  const { shield, timer } = last ?? {};
  clearTimeout(timer);
  setTimeout(() => shield?.remove(), SECOND_LOOK_MS);
}

/**
 * Covers each tapped spot for a moment. Controls marked `data-repeats` are exempt, because they are
 * harmless to repeat and meant to be pressed quickly.
 */
export function ignoreDoubleTaps() {
  addEventListener(
    "click",
    ({ target, detail, clientX, clientY }) => {
      const control = target instanceof Element && target.closest("button, a, [data-spot]");
      if (!detail || !control || control.closest("[data-repeats]")) return;
      const shield = h("div", {
        class: "shield",
        "--x": `${clientX}px`,
        "--y": `${clientY}px`,
        onmousedown: (/** @type {Event} */ event) => event.preventDefault(),
      });
      document.body.append(shield);
      last = { shield, timer: setTimeout(() => shield.remove(), DOUBLE_TAP_MS) };
    },
    { capture: true },
  );
  addEventListener(
    "keydown",
    (event) => {
      if (
        event.repeat &&
        event.key === "Enter" &&
        event.target instanceof HTMLButtonElement &&
        !event.target.closest("[data-repeats]")
      )
        event.preventDefault();
    },
    { capture: true },
  );
}

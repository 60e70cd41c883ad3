// One gesture does one thing, whatever comes to lie under the finger after it.

import { h } from "./dom.js";

const DOUBLE_TAP_MS = 450;
const SECOND_LOOK_MS = 1200;

/** @type {{ shield: HTMLElement, timer: ReturnType<typeof setTimeout> } | undefined} */
let last;

/** For a tap that changes what lies under it, so that the next is aimed at what is there now. */
export function holdLastShield() {
  const { shield, timer } = last ?? {};
  clearTimeout(timer);
  setTimeout(() => shield?.remove(), SECOND_LOOK_MS);
}

/** Controls marked `data-repeats` do no harm twice, and are meant to be pressed quickly. */
export function ignoreDoubleTaps() {
  addEventListener("click", ({ target, detail, clientX, clientY }) => {
    const control = target instanceof Element && target.closest("button, a, [data-spot]");
    if (!detail || !control || control.closest("[data-repeats]")) return;
    const shield = h("div", { class: "shield", "--x": `${clientX}px`, "--y": `${clientY}px`, onmousedown: (/** @type {Event} */ event) => event.preventDefault() });
    document.body.append(shield);
    last = { shield, timer: setTimeout(() => shield.remove(), DOUBLE_TAP_MS) };
  }, { capture: true });
  addEventListener("keydown", (event) => {
    if (event.repeat && event.key === "Enter" && event.target instanceof HTMLButtonElement && !event.target.closest("[data-repeats]")) event.preventDefault();
  }, { capture: true });
}

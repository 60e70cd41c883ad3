// Sizes cards and text to fit their boxes. The boxes themselves never change size.

const FULL_CARD_LEAST = 44;
const TILE_MOST = 56;
const TILE_LEAST = 20;
const PROMPT_LEAST = 11;

/** @param {HTMLElement} box */
const overflows = (box) => box.scrollHeight > box.clientHeight || box.scrollWidth > box.clientWidth;

/**
 * Where whole cards would be too small to read, only their corners are drawn, as tiles.
 * The style sheet gives the largest size, as `--most`.
 * @param {HTMLElement} box
 */
export function fitCards(box) {
  const most = Number(getComputedStyle(box).getPropertyValue("--most"));
  /** @type {[number, number, boolean][]} */
  const ranges = [
    [most, FULL_CARD_LEAST, false],
    [Math.min(most, TILE_MOST), TILE_LEAST, true],
  ];
  for (const [largest, least, isTiled] of ranges) {
    box.classList.toggle("tiles", isTiled);
    for (let size = largest; size >= least; size -= size > 40 ? 4 : 2) {
      box.style.setProperty("--card", `${size}px`);
      if (!overflows(box)) return;
    }
  }
}

/** @param {HTMLElement} box */
export function fitText(box) {
  box.style.removeProperty("font-size");
  for (let size = parseFloat(getComputedStyle(box).fontSize); size > 10 && overflows(box);)
    box.style.fontSize = `${(size -= 0.5)}px`;
}

/**
 * Leaves out the latest move if it would cut off the prompt, or make it too small to read.
 * @param {HTMLElement} box
 */
export function fitSaid(box) {
  for (const isBrief of [false, true]) {
    box.classList.toggle("brief", isBrief);
    fitText(box);
    if (!overflows(box) && parseFloat(getComputedStyle(box).fontSize) >= PROMPT_LEAST) return;
  }
}

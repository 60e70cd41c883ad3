// Draws the running clock. A dialog covers the table, so each dialog gets its own clock face.

/** @import { View } from "../types.js" */

import { serverNow } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { timeLeft } from "../lib/time.js";

const LOW_SECONDS = 10;

/** @param {boolean} [saysWhose] */
export const clockFace = (saysWhose) =>
  h("span", { class: "clock", role: "timer", hidden: true, "data-whose": saysWhose });

/** @type {(root: HTMLElement, present: View, names: string[]) => void} */
export function tick(root, { deadline, to_act: toAct, you, status }, names) {
  const seconds = Math.max(0, Math.ceil((Date.parse(deadline ?? "") - serverNow()) / 1000));
  const isOwn = toAct.includes(you?.seat ?? -1);
  for (const box of root.querySelectorAll("dialog:not(:has(.clock)) > h2"))
    box.append(clockFace(true));
  for (const face of /** @type {NodeListOf<HTMLElement>} */ (root.querySelectorAll(".clock"))) {
    face.hidden = !deadline || status !== "playing";
    const text = face.hidden
      ? ""
      : ("whose" in face.dataset ? `${isOwn ? "Your turn" : names[toAct[0]]} ` : "") +
        timeLeft(seconds);
    if (face.textContent !== text) face.textContent = text;
    face.classList.toggle("low", isOwn && seconds <= LOW_SECONDS);
  }
}

// Draws the running clock. A dialog covers the table, so each dialog's heading shows what cannot
// wait: the clock, a lost connection, and the way back for a player who is away.

/** @import { View } from "../types.js" */

import { serverNow } from "../lib/api.js";
import { button, h } from "../lib/dom.js";
import { timeLeft } from "../lib/time.js";
import { isAway } from "./pace.js";

const LOW_SECONDS = 10;

/** @param {boolean} [saysWhose] */
export const clockFace = (saysWhose) =>
  h("span", { class: "clock", role: "timer", hidden: true, "data-whose": saysWhose });

/** @type {(root: HTMLElement, selector: string) => NodeListOf<HTMLElement>} */
const all = (root, selector) => root.querySelectorAll(selector);

/**
 * @type {(root: HTMLElement, present: View, table: { names: string[], isConnected: boolean,
 *   comeBack: () => void }) => void}
 */
export function tick(root, present, { names, isConnected, comeBack }) {
  const { deadline, to_act: toAct, you, status } = present;
  const seconds = Math.max(0, Math.ceil((Date.parse(deadline ?? "") - serverNow()) / 1000));
  const isOwn = toAct.includes(you?.seat ?? -1);
  const time = deadline && status === "playing" ? timeLeft(seconds) : "";
  const whose = time && !isAway(present) ? `${isOwn ? "Your turn" : names[toAct[0]]} ${time}` : "";
  for (const heading of all(root, "dialog:not(:has(.clock)) > h2")) heading.append(clockFace(true));
  for (const face of all(root, ".clock")) {
    const isInDialog = "whose" in face.dataset;
    const isLost = isInDialog && !isConnected;
    const text = isLost ? "No connection" : isInDialog ? whose : time;
    face.hidden = !text;
    if (face.textContent !== text) face.textContent = text;
    face.classList.toggle("low", isLost || (isOwn && seconds <= LOW_SECONDS));
  }
  if (!isAway(present)) all(root, ".come-back").forEach((each) => each.remove());
  else
    for (const heading of all(root, "dialog:not(:has(.come-back)) > h2"))
      heading.append(button("I'm back", comeBack, { class: "small primary come-back" }));
}

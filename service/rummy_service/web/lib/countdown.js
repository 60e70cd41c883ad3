// The time left until a moment, kept up to date without redrawing what is around it.

import { serverNow } from "./api.js";
import { h } from "./dom.js";
import { timeLeft } from "./time.js";

/** @param {string} moment */
export const timeUntil = (moment) =>
  timeLeft(Math.max(0, Math.ceil((Date.parse(moment) - serverNow()) / 1000)));

/** @param {string} moment */
export const countdown = (moment) =>
  h("span", { class: "countdown", role: "timer", "data-until": moment }, timeUntil(moment));

setInterval(() => {
  for (const face of document.querySelectorAll("[data-until]")) {
    const text = timeUntil(face.getAttribute("data-until") ?? "");
    if (face.textContent !== text) face.textContent = text;
  }
}, 250);

// A replay's scores: how the game ended, the sheet of the hand on show, and a chart of the totals.

/** @import { Api } from "../types.js" */

import { h, redraw } from "../lib/dom.js";
import { scoreChart } from "../table/chart.js";
import { finalSheet, scoreSheet } from "../table/sheet.js";

/**
 * @param {Api["ReplayHand"][]} hands The hands that were checked to their end.
 * @param {string[]} names
 */
export function scoresPanel(hands, names) {
  const last = hands.at(-1);
  const [title, lines] = [h("summary"), h("div", { class: "stack" })];
  const sheet = h("details", { hidden: true }, title, lines);
  /** @type {Api["ReplayHand"] | undefined} */
  let shown;

  /** @param {number} number */
  function showHand(number) {
    if (shown === (shown = hands.find(({ hand }) => hand === number))) return;
    sheet.hidden = !shown;
    title.textContent = `How hand ${number} was scored`;
    redraw(lines, shown && scoreSheet(shown, names));
  }

  const element = h(
    "section",
    { class: "panel", "aria-label": "Scores" },
    h("h2", {}, "Scores"),
    finalSheet(last, names),
    sheet,
    scoreChart(hands, names),
  );
  return { element, showHand };
}

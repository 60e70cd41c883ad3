// What a replay says of a game's result: its place in the public log, and any ruling on it.

/** @import { Api, Child, View } from "../types.js" */
/** @typedef {{ view: View, token?: string, read: () => Promise<View> }} Stored */

import { h, redraw } from "../lib/dom.js";
import { needsRedraw } from "../lib/drawn.js";
import { rulingLine, rulingNotice, rulingWords, watchResults } from "../lib/rulings.js";

/**
 * @param {Api["Report"]} report
 * @param {View | null} [view] The stored game. A file has none.
 * @returns {Child}
 */
export function placeInLog({ logged }, view) {
  const line = (/** @type {Child[]} */ ...text) =>
    h("p", { class: "aside", "aria-label": "Public log", role: "note" }, text);
  if (typeof logged === "number")
    return line(
      "This game is ",
      h("strong", {}, `entry ${logged}`),
      " of the server's public log, so dropping or changing it later would show.",
      view?.visibility === "private" && " As it is private, the entry is only a digest.",
    );
  if (view?.status === "playing") return line("The game enters the public log when it ends.");
  return line(
    "Nothing here proves that this game is in the server's public log.",
    view && " A game is entered moments after its end, so reload the page to look again.",
  );
}

/**
 * Anybody can write a ruling into a file or take one out, so this claims less than `rulingNotice`.
 * @type {(report: Api["Report"], view: View | undefined, names: string[]) => Child}
 */
export function rulingInFile({ rulings }, view, names) {
  const ruled = rulings?.at(-1)?.effect;
  return (
    ruled &&
    h(
      "section",
      { class: "ruled in-full", "aria-label": "Ruling" },
      h(
        "p",
        {},
        h("strong", {}, "The file says that the operator ruled: "),
        rulingWords({ ruled, sides: view?.sides }, names),
      ),
      h("p", { class: "aside" }, "That is no part of the record, and no check covers it."),
    )
  );
}

/**
 * Keeps a stored game's ruling on show, in full in `panel` and in one line of the board's warning.
 * @type {(stored: Stored, names: string[], signal: AbortSignal, panel: HTMLElement,
 *   over?: { warning: HTMLElement, above: Child }) => void}
 */
export function followRuling({ view, token, read }, names, signal, panel, over) {
  /** @param {View} now */
  function draw(now) {
    if (!needsRedraw(panel, now.ruled)) return;
    redraw(panel, rulingNotice(now, names, { token }));
    if (over) redraw(over.warning, over.above, rulingLine(now, names));
  }
  draw(view);
  watchResults({ game: view.id, signal }, () => read().then(draw));
}

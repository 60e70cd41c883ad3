// A list that the server gives a page at a time.

/** @import { Child, Page } from "../types.js" */

import { call } from "./api.js";
import { alertLine, attempt, button, h, redraw } from "./dom.js";

const REFRESH_MS = 5000;

/**
 * Every refresh reads the list from its start, so that no row appears twice.
 * @template Item
 * @param {object} list
 * @param {string} list.path It must already have a query string.
 * @param {(item: Item) => Child | Promise<Child>} list.row
 * @param {string} list.empty
 * @param {number} [list.size]
 * @param {string} [list.token]
 * @param {AbortSignal} [list.refreshUntil]
 * @returns {HTMLElement & { refresh: () => Promise<void> }}
 */
export function pagedList({ path, row, empty, size = 8, token, refreshUntil }) {
  const [rows, alert] = [h("ul", { class: "games" }), alertLine()];
  let [wanted, shown, reads] = [size, "", 0];

  async function read() {
    const turn = ++reads;
    /** @type {Item[]} */
    const items = [];
    /** @type {string | null} */
    let next = null;
    do {
      const cursor = next ? `&cursor=${encodeURIComponent(next)}` : "";
      /** @type {Page<Item>} */
      const page = await call(`${path}&limit=${wanted - items.length}${cursor}`, undefined, {
        token,
      });
      items.push(...page.items);
      ({ next } = page);
    } while (next && items.length < wanted);
    const drawn = await Promise.all(items.map(row));
    if (turn !== reads) return;
    more.hidden = !next;
    const list = h("ul", {}, drawn.some(Boolean) ? drawn : h("li", { class: "aside" }, empty));
    if (shown === list.innerHTML) return;
    shown = list.innerHTML;
    redraw(rows, [...list.children]);
  }

  const more = button(
    "More",
    attempt(alert, () => ((wanted += size), read())),
    { hidden: true },
  );
  const refresh = attempt(alert, read);
  refresh();
  if (refreshUntil && !refreshUntil.aborted) {
    const timer = setInterval(() => document.hidden || refresh(), REFRESH_MS);
    refreshUntil.addEventListener("abort", () => clearInterval(timer));
  }
  return Object.assign(h("div", { class: "stack paged" }, rows, more, alert), { refresh });
}

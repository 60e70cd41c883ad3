// A list that the server gives a page at a time.

/** @import { Child, Page } from "../types.js" */

import { call } from "./api.js";
import { alertLine, attempt, button, h, redraw } from "./dom.js";
import { poll } from "./poll.js";
import { afterPress } from "./press.js";

const REFRESH_MS = 5000;
const LONGEST_PAGE = 100;

/**
 * Every refresh reads the list from its start, so that no row appears twice.
 * @template Item
 * @param {object} list
 * @param {string} list.path It must already have a query string.
 * @param {(item: Item) => Child | Promise<Child>} list.row An item with no row takes no place.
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
    /** @type {Child[]} */
    const found = [];
    /** @type {string | null} */
    let next = null;
    do {
      const cursor = next ? `&cursor=${encodeURIComponent(next)}` : "";
      // If one page has not filled the list, many more items may have no row.
      /** @type {number} */
      const limit = next ? LONGEST_PAGE : Math.min(wanted, LONGEST_PAGE);
      /** @type {Page<Item>} */
      const page = await call(`${path}&limit=${limit}${cursor}`, undefined, { token });
      found.push(...(await Promise.all(page.items.map(row))).filter(Boolean));
      ({ next } = page);
    } while (next && found.length < wanted);
    if (turn !== reads) return;
    afterPress(more, () => (more.hidden = !next && found.length <= wanted));
    const drawn = found.slice(0, wanted);
    const list = h("ul", {}, drawn.length ? drawn : h("li", { class: "aside" }, empty));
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
  if (refreshUntil) poll(refresh, REFRESH_MS, refreshUntil);
  return Object.assign(h("div", { class: "stack paged" }, rows, more, alert), { refresh });
}

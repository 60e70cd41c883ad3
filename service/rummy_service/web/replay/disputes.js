// The disputes about a replayed game.

/** @import { Api } from "../types.js" */

import { everyPage } from "../lib/api.js";
import { h, redraw } from "../lib/dom.js";
import { watchResults } from "../lib/rulings.js";
import { disputeRow } from "../screens/disputes.js";

/**
 * Returns a panel that follows the disputes, and any failed check that was sent with one.
 * @param {string} game
 * @param {string | undefined} token
 * @param {AbortSignal} signal
 */
export async function disputesOf(game, token, signal) {
  const rows = h("ul", { class: "games" });
  const panel = h("section", { class: "panel", hidden: true }, h("h2", {}, "Disputes"), rows);

  async function read() {
    /** @type {Api["Dispute"][]} */
    const disputes = await everyPage(`/games/${game}/disputes`, { token });
    const now = h(
      "ul",
      { class: "games" },
      disputes.map((each) => disputeRow(each)),
    );
    if (!now.isEqualNode(rows)) redraw(rows, [...now.children]);
    panel.hidden = !disputes.length;
    return disputes;
  }

  const disputes = await read().catch(() => []);
  watchResults({ game, signal }, read);
  return { panel, evidence: disputes.find((each) => each.evidence?.findings.length)?.evidence };
}

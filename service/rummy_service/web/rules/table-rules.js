// A table's own rules, in a dialog over whatever screen asked for them.

/** @import { Table } from "./types.js" */

import { button, dialog, h, redraw } from "../lib/dom.js";
import { rulesets } from "../lib/games.js";
import { plain } from "../lib/plain.js";
import { article } from "./article.js";
import { houseRules } from "./differences.js";
import { termsOf } from "./rulebook.js";

export { houseRules };

/** @param {Table} table */
async function rulesetOf(table) {
  const ruleset = (await rulesets()).find(({ id }) => id === table.ruleset);
  if (!ruleset) throw new Error("This server does not have the rules of that game.");
  return ruleset;
}

/** @type {(parent: HTMLElement, table: Table) => Promise<void>} */
export async function showRules(parent, table) {
  const text = h("div", { class: "stack", tabindex: 0, role: "region", "aria-label": "The rules" });
  const close = button("Close", () => box.close(), { class: "primary" });
  const box = dialog(parent, "Rules of this table", text, h("div", { class: "row" }, close));
  box.classList.add("table-rules");
  try {
    const ruleset = await rulesetOf(table);
    const game = `${ruleset.name} for ${termsOf(table, ruleset).seats}`;
    const note = houseRules(table, ruleset).length ? "" : ", with no house rules";
    redraw(text, h("p", { class: "aside" }, `${game}${note}.`), article(table, ruleset, "h3"));
  } catch (error) {
    redraw(text, h("p", { class: "alert", role: "alert" }, plain(error)));
  }
}

/** A button for `showRules`, which says so if the table has house rules.
 * @type {(parent: HTMLElement, table: Table) => HTMLButtonElement} */
export function rulesButton(parent, table) {
  const opener = button("Rules", () => showRules(parent, table), {
    class: "small",
    "data-key": "rules",
  });
  rulesetOf(table).then(
    (ruleset) => houseRules(table, ruleset).length && (opener.textContent = "House rules"),
    // The dialog asks again, and says what went wrong.
    () => {},
  );
  return opener;
}

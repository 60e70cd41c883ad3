// The rules as elements, for the dialog at a table and for the rules pages.

/** @import { Api, Child } from "../types.js" */
/** @import { Table } from "./types.js" */

import { cardRow, prose } from "../lib/cards.js";
import { h } from "../lib/dom.js";
import { houseRules } from "./differences.js";
import { rulebook } from "./rulebook.js";

/** @param {string[]} advice */
export const adviceList = (advice) =>
  h(
    "ul",
    { class: "advice" },
    advice.map((text) => h("li", {}, prose(text))),
  );

/**
 * The sentences that the standard game lacks are highlighted.
 * @type {(table: Table, ruleset: Api["Ruleset"], heading: "h2" | "h3") => Child}
 */
export function article(table, ruleset, heading) {
  const { aim, examples, topics, advice } = rulebook(table, ruleset);
  const standard = rulebook({ ...table, options: {} }, ruleset).topics.flatMap(([, text]) => text);
  const changes = houseRules(table, ruleset);
  const sentence = (/** @type {string} */ text) => [
    standard.includes(text) ? prose(text) : h("mark", {}, prose(text)),
    " ",
  ];
  return [
    changes.length > 0 &&
      h(
        "section",
        { class: "panel house-rules" },
        h(heading, {}, "House rules"),
        h(
          "ul",
          { class: "advice" },
          changes.map((text) => h("li", {}, text)),
        ),
        h(
          "p",
          { class: "aside" },
          "The text below follows them, and is ",
          h("mark", {}, "highlighted"),
          " where they change it.",
        ),
      ),
    h("p", { class: "lead" }, aim),
    examples.length > 0 &&
      h(
        "div",
        { class: "examples" },
        examples.map(([cards, caption]) =>
          h("figure", {}, cardRow(cards.split(" ")), h("figcaption", {}, caption)),
        ),
      ),
    topics.length > 0 &&
      h(
        "dl",
        { class: "rules" },
        topics.map(([title, text]) => [h("dt", {}, title), h("dd", {}, text.map(sentence))]),
      ),
    advice.length > 0 &&
      h("section", { class: "panel" }, h(heading, {}, "Advice"), adviceList(advice)),
  ];
}

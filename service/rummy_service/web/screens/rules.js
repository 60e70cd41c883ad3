// The standard rules of each game, for players. docs/rules.md has every fine point.

import { field, h, redraw, select } from "../lib/dom.js";
import { optionsOf, rulesets } from "../lib/games.js";
import { article } from "../rules/article.js";
import { cameFrom } from "../rules/way-back.js";

export async function rulesScreen({ main, id }) {
  const all = await rulesets();
  const back = cameFrom();
  const ruleset = all.find((each) => each.id === (id || back?.ruleset)) ?? all[0];
  const { allowed, default: usual } = ruleset.seats;
  const text = h("div", { class: "stack" });
  const drawFor = (seats) => redraw(text, article({ ruleset: ruleset.id, seats, options: {} }, ruleset, "h2"));
  const players = select(allowed.map((count) => [count, `${count} players`]), usual, { onchange: () => drawFor(Number(players.value)) });
  drawFor(usual);
  main.replaceChildren(h("article", { class: "page narrow" },
    back && h("a", { class: "button", href: back.address }, back.label),
    h("nav", { class: "tabs", "aria-label": "Rulesets" }, all.map((each) =>
      h("a", { href: `#/rules/${each.id}`, "aria-current": each === ruleset ? "page" : null }, each.name))),
    h("div", { class: "rules-title" }, h("h1", {}, ruleset.name), allowed.length > 1 && field("Rules for", players)),
    text,
    h("h2", {}, "House rules"),
    h("p", { class: "aside" }, "The rules above are the standard ones. Whoever sets a table may change these, and Rules at that table then says what holds there."),
    h("dl", { class: "rules" }, Object.values(optionsOf(ruleset)).map(({ label, description }) => [h("dt", {}, label), h("dd", {}, description)])),
    h("a", { class: "button primary large", href: `#/new?ruleset=${ruleset.id}` }, `Play ${ruleset.name}`)));
}

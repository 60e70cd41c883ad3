// One table of a round: its entries, their points, and each game that was set for it.

/** @import { Api, Child, Tournament } from "../types.js" */
/** @import { TournamentPage } from "./page.js" */

import { button, h } from "../lib/dom.js";
import { effectWords } from "./games.js";
import { askToStop, mayRuleOn, mayStop, showRulingForm } from "./ruling.js";
import { entriesListed, entryLabel, figure } from "./words.js";

/** @type {Record<Api["TournamentGame"]["status"], string>} */
const STATES = {
  // A tournament learns nothing of a game until it ends, not even whether anybody has sat down.
  open: "No result yet",
  played: "Played",
  cancelled: "Cancelled",
  stopped: "Stopped",
  deserted: "Deserted by its players",
};

/** @type {(view: Tournament, game: Api["TournamentGame"]) => Child} */
const stateOf = (view, { status, playoff, replaced, absent }) => [
  playoff ? `Play-off after a tie: ${STATES[status].toLowerCase()}` : STATES[status],
  absent.length > 0 && [", as ", entriesListed(view, absent), " did not play"],
  replaced && ". It does not count",
];

/** @type {(page: TournamentPage, game: Api["TournamentGame"]) => HTMLElement} */
function gameLine(page, game) {
  const { view } = page;
  const { id, status, ruled } = game;
  /** @type {(text: string, href: string) => HTMLElement} */
  const link = (text, href) => h("a", { class: "button small", href, "data-key": id }, text);
  /** @type {(text: string, act: typeof askToStop) => HTMLElement} */
  const action = (text, act) =>
    button(text, () => act(page, id), { class: "small", "data-key": `${text} ${id}` });
  // The operator's token opens a replay, but not a live table.
  const isLive = status === "open" && !page.token;
  return h(
    "li",
    {},
    h("p", { class: "aside" }, stateOf(view, game)),
    id !== view.you.game && isLive && link("Watch", page.addressOf("game", id)),
    !isLive && status !== "cancelled" && link("Replay", page.addressOf("replay", id)),
    mayStop(page, game) && action("Stop", askToStop),
    mayRuleOn(page, game) && action("Rule", showRulingForm),
    ruled &&
      h(
        "p",
        { class: "ruled" },
        h("strong", {}, `The ${game.ruled_by}'s ruling: `),
        effectWords(view, game, ruled),
      ),
  );
}

/** @type {(page: TournamentPage, table: Api["TournamentTable"], name: string) => HTMLElement} */
export function tableCard(page, { entries, points, forfeits, goes_on: goesOn, games }, name) {
  const { view } = page;
  /** @type {(entry: number, place: number) => HTMLElement} */
  const side = (entry, place) =>
    h(
      "li",
      { class: goesOn.includes(entry) && "goes-on" },
      view.format === "knockout" &&
        h("span", { class: "seed", title: "Seed" }, view.entries[entry].seed),
      h("span", { class: "clipped" }, entryLabel(view, entry)),
      goesOn.includes(entry) &&
        h("span", { class: "aside" }, entries.length === 2 ? "wins" : "goes on"),
      forfeits.includes(entry) && h("span", { class: "aside" }, "forfeit"),
      points && h("span", { class: "total" }, figure(points[place])),
    );
  return h(
    "div",
    {
      class: ["pairing", entries.includes(view.you.entry ?? -1) && "yours"],
      role: "group",
      "aria-label": name,
    },
    h("p", { class: "aside" }, name),
    h("ul", { class: "opposed" }, entries.map(side)),
    games.length
      ? h(
          "ul",
          { class: "played" },
          games.map((game) => gameLine(page, game)),
        )
      : h("p", { class: "aside" }, "Not played, after a withdrawal"),
  );
}

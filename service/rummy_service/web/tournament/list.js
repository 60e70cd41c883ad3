// Lists of tournaments.

/** @import { Api, Screen } from "../types.js" */

import { me } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { rulesetName } from "../lib/games.js";
import { pagedList } from "../lib/paged.js";
import { dated } from "../lib/time.js";
import { tournamentAddress } from "../lib/tournaments.js";
import { FORMATS, entriesCounted, titleOf } from "./words.js";

/** @param {Api["TournamentListing"]} listing */
function stateOf({ status, round, starts_at: start, created_at: created }) {
  if (status === "open") return start ? `starts ${dated(start)}` : "open for entries";
  return status === "playing" ? `in round ${round}` : `${status} · ${dated(created)}`;
}

/** @type {(listing: Api["TournamentListing"], token?: string) => Promise<HTMLElement>} */
async function tournamentRow(listing, token) {
  const { id, format, game, entry_count: count, director_name: director } = listing;
  const href = tournamentAddress(id, { operator: token && 1 });
  return h(
    "li",
    {},
    h(
      "div",
      {},
      h("p", { class: "clipped" }, h("strong", {}, h("bdi", {}, titleOf(listing)))),
      h("p", { class: "aside" }, `${entriesCounted(count)} · ${stateOf(listing)}`),
      h(
        "p",
        { class: "aside clipped" },
        `${FORMATS[format].name} · ${await rulesetName(game.ruleset)}`,
        director && [" · ", h("bdi", {}, director)],
      ),
    ),
    h("a", { class: "button small", href, "data-key": id }, "Open"),
  );
}

/**
 * @type {(filter: string, empty: string, options: { signal: AbortSignal, token?: string })
 *   => HTMLElement} `token` is the operator's.
 */
export const tournamentList = (filter, empty, { signal, token }) =>
  pagedList({
    path: `/tournaments?${filter}`,
    row: (/** @type {Api["TournamentListing"]} */ listing) => tournamentRow(listing, token),
    empty,
    token,
    refreshUntil: signal,
  });

const newLink = (/** @type {string} */ look = "") =>
  h("a", { class: ["button", look], href: "#/new-tournament" }, "Hold a tournament");

const ABOUT = "A Swiss, a knockout or a round robin, for an evening or a whole season.";

/** The home page's way in. */
export const tournamentsPanel = () =>
  h(
    "section",
    { class: "panel" },
    h("h2", {}, "Tournaments"),
    h("p", { class: "aside" }, ABOUT),
    h(
      "div",
      { class: "row" },
      h("a", { class: "button", href: "#/tournaments" }, "See the tournaments"),
      newLink(),
    ),
  );

/** @param {Screen} screen */
export function tournamentsScreen({ main, signal }) {
  /** @type {(title: string, filter: string, empty: string) => HTMLElement} */
  const panel = (title, filter, empty) =>
    h(
      "section",
      { class: "panel", "aria-label": title },
      h("h2", {}, title),
      tournamentList(filter, empty, { signal }),
    );
  main.replaceChildren(
    h(
      "div",
      { class: "page" },
      h("h1", {}, "Tournaments"),
      h("p", { class: "lead" }, ABOUT),
      newLink("primary"),
      me() && panel("Yours", "player=me", "You have not entered or held one."),
      h(
        "div",
        { class: "columns" },
        panel("Open for entries", "status=open", "None just now."),
        panel("Being played", "status=playing", "None just now."),
        panel("Finished", "status=finished", "None yet."),
      ),
    ),
  );
}

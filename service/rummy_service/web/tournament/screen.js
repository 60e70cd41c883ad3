// A tournament's address: its heading, and the order of its parts.

/** @import { Api, Child, Screen, Tournament } from "../types.js" */

import { readdress } from "../lib/address.js";
import { countdown } from "../lib/countdown.js";
import { alertLine, field, h } from "../lib/dom.js";
import { rulesets } from "../lib/games.js";
import { operatorToken } from "../lib/operator.js";
import { hasCode, plain } from "../lib/plain.js";
import { counted, dated, duration } from "../lib/time.js";
import { tournamentAddress } from "../lib/tournaments.js";
import { rulesButton } from "../rules/table-rules.js";
import { terms } from "../screens/terms.js";
import { rememberTitle } from "./at-table.js";
import { directorPanel } from "./directing.js";
import { entrantPanels } from "./entrant.js";
import { followTournament, readTournament } from "./follow.js";
import { TournamentPage } from "./page.js";
import { filesPanel, recordPanels } from "./records.js";
import { roundsPanel } from "./rounds.js";
import { standingsPanel } from "./standings.js";
import { FORMATS, entryLabel, entriesListed, hasEnded, isBetweenRounds, titleOf } from "./words.js";

const SEARCH_FROM_ENTRIES = 17;

const CANCELLED_BY = {
  director: "The director called it off.",
  operator: "The operator called it off.",
  clock: "It had fewer than two entries when it was due to start.",
};

/** @type {(view: Tournament) => Child} */
function progress(view) {
  const { status, round, last_round: last, next_round_at: next, rounds, cancelled_by: by } = view;
  if (status === "cancelled") return ["This tournament was cancelled. ", by && CANCELLED_BY[by]];
  if (status === "finished") return "This tournament has finished.";
  if (status === "open")
    return next
      ? ["It starts in ", countdown(next), `, on ${dated(next)}.`]
      : "It starts when the director says.";
  const current = `Round ${round}${last ? ` of ${last}` : ""}`;
  if (isBetweenRounds(view))
    return [
      `${current} has ended. `,
      next ? ["The next starts in ", countdown(next), "."] : "The director starts the next.",
    ];
  const { tables } = rounds[round - 1];
  const ended = tables.filter(({ points }) => points).length;
  return `${current} is being played. Tables finished: ${ended} of ${tables.length}.`;
}

/** @type {(view: Tournament) => Child} */
function outcome(view) {
  const { status, champion, standings, format } = view;
  if (status !== "finished") return null;
  const first = standings.filter(({ rank }) => rank === 1).map(({ entry }) => entry);
  const isShared = format !== "knockout" && first.length > 1 && first.length <= 4;
  return h(
    "section",
    { class: "panel champion", "aria-label": "Champion" },
    champion !== null
      ? [h("p", { class: "aside" }, "Champion"), h("h2", {}, entryLabel(view, champion))]
      : isShared
        ? [h("p", { class: "aside" }, "Level in first"), h("h2", {}, entriesListed(view, first))]
        : h("h2", {}, "There is no champion"),
  );
}

/** @param {Tournament} view */
const wayOut = ({ you }) =>
  you.directs
    ? h("a", { class: "button small", href: "#/new-tournament" }, "Hold another")
    : h("a", { class: "button small", href: "#/tournaments" }, "See other tournaments");

/** @type {(page: TournamentPage, ruleset: Api["Ruleset"] | undefined) => HTMLElement} */
function heading(page, ruleset) {
  const { game, format, show_seconds: toSit, visibility, last_round: rounds } = page.view;
  const element = h("header", { class: "stack" });
  const hasPartners = game.sides.length < game.seats;
  const facts = [
    FORMATS[format].name + (format === "swiss" && rounds ? `, ${counted(rounds, "round")}` : ""),
    `${ruleset?.name ?? "Rummy"} for ${game.seats}${hasPartners ? ", in partnerships" : ""}`,
    terms(game, ruleset),
    `${duration(toSit)} to sit down`,
    visibility === "public" ? "Public" : "Private",
  ];
  page.onChange(() => {
    const { view } = page;
    rememberTitle(view);
    page.put(
      element,
      h("h1", {}, h("bdi", {}, titleOf(view))),
      h("p", { class: "lead" }, progress(view)),
      h(
        "p",
        { class: "aside facts" },
        facts.map((fact) => [h("span", {}, `${fact} ·`), " "]),
        h("span", {}, "Directed by ", h("bdi", {}, view.director_name ?? "a player with no name")),
      ),
      h("div", { class: "row" }, rulesButton(page.main, game), hasEnded(view) && wayOut(view)),
      outcome(view),
    );
  });
  return element;
}

/** @param {TournamentPage} page */
function searchField(page) {
  const input = h("input", { type: "search", oninput: () => page.search(input.value) });
  const element = field("Find a player", input);
  page.onChange(() => (element.hidden = page.view.entries.length < SEARCH_FROM_ENTRIES));
  return element;
}

/** @param {Screen} screen */
export async function tournamentScreen(screen) {
  const { main, id, query, signal } = screen;
  const token = query.has("operator") ? operatorToken() : undefined;
  const access = { invite: query.get("invite") ?? undefined, token, signal };
  const view = await readTournament(id, access).catch((error) => {
    if (!hasCode(error, "not_found")) throw error;
    throw new Error("This tournament is private, or there is none. Ask its director for the link.");
  });
  const ruleset = (await rulesets()).find((each) => each.id === view.game.ruleset);
  // A director who copies the address means to invite somebody.
  if (view.invite) readdress(signal, tournamentAddress(id, { invite: view.invite }));
  const page = new TournamentPage(screen, view, { invite: view.invite ?? access.invite, token });
  const [failure, results] = [alertLine(), [standingsPanel(page), roundsPanel(page)]];
  const { disputes, rulings } = recordPanels(page);
  main.replaceChildren(
    h(
      "article",
      { class: "page tournament" },
      heading(page, ruleset),
      failure,
      h(
        "div",
        { class: "columns" },
        directorPanel(page),
        !token && entrantPanels(page, query.get("partner")),
      ),
      disputes,
      searchField(page),
      view.format === "knockout" ? results.toReversed() : results,
      rulings,
      filesPanel(page),
    ),
  );
  followTournament(view, access, (later) => page.accept(later)).catch(
    (error) => (failure.textContent = `This page is no longer live. ${plain(error)}`),
  );
}

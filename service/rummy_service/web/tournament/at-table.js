// What a game's own screens say of its tournament, and the way from them to the next table.

/** @import { Child, Game, Tournament, View } from "../types.js" */
/** @import { Found } from "./games.js" */

import { readdress } from "../lib/address.js";
import { me } from "../lib/api.js";
import { countdown, timeUntil } from "../lib/countdown.js";
import { h } from "../lib/dom.js";
import { forgetInvitations, isTableReady, watchNotes } from "../lib/notes.js";
import { hasCode } from "../lib/plain.js";
import { placeOf, seatAddress, tournamentAddress } from "../lib/tournaments.js";
import { followTournament, readTournament } from "./follow.js";
import { gameIn } from "./games.js";
import { titleOf } from "./words.js";

/** The titles seen so far, since a large tournament's view is too much to read for one. */
const titles = new Map();

/** @param {Tournament} view */
export const rememberTitle = (view) => titles.set(view.id, titleOf(view));

/**
 * Names the round and the tournament of a game that is in one. It never waits for the server, so
 * the tournament's name may come a moment later.
 * @type {(game: Game, token?: string) => HTMLElement | null}
 */
export function roundTitle({ id, invite }, token) {
  const place = placeOf(id);
  if (!place) return null;
  const name = h("bdi", {}, titles.get(place.tournament) ?? "a tournament");
  if (!titles.has(place.tournament))
    readTournament(place.tournament, { invite, token }).then(
      (view) => (name.textContent = rememberTitle(view).get(view.id)),
      // A share opens a game, but not its tournament.
      () => {},
    );
  return h("span", {}, `Round ${place.round} of `, name);
}

/** @type {(game: Pick<Game, "id" | "invite">, look?: string, token?: string)
 *   => HTMLAnchorElement | null} */
export function backLink({ id, invite }, look, token) {
  const place = placeOf(id);
  const href = place && tournamentAddress(place.tournament, { invite, operator: token && 1 });
  return href ? h("a", { class: ["button", look], href }, "Back to the tournament") : null;
}

/**
 * Calls `explain` once the tournament has recorded a game's end, which it does a moment later.
 * The promise waits only for the first read.
 * @type {(game: Game, signal: AbortSignal, explain: (view: Tournament, found: Found) => void)
 *   => Promise<void>}
 */
export async function whenRecorded({ id, invite }, signal, explain) {
  const recorded = new AbortController();
  const access = { invite, signal: AbortSignal.any([signal, recorded.signal]) };
  /** @param {Tournament} view */
  function take(view) {
    const found = gameIn(view, id);
    if (!found || found.game.status === "open") return;
    recorded.abort();
    explain(view, found);
  }
  // A share opens a game, but not its tournament.
  const first = await readTournament(placeOf(id)?.tournament ?? "", access).catch(() => null);
  if (!first) return;
  rememberTitle(first);
  take(first);
  followTournament(first, access, take).catch(() => {});
}

/** @param {Found} found */
function stopWords({ table, game }) {
  if (game.status === "deserted")
    return "Its players were all away for too long. That is a forfeit.";
  const cause = game.stop_ordered
    ? "The director ordered the stop."
    : "A ruling on an earlier game at this table called it off.";
  return table.games.at(-1) === game
    ? `${cause} The table is not set again.`
    : `${cause} A new table has been set in its place.`;
}

/**
 * A line on why the tournament stopped a game, if it did. The game's own record does not say.
 * @type {(game: Game, signal: AbortSignal) => Child}
 */
function whyStopped(game, signal) {
  if (!game.events.some((each) => each.type === "game_stopped" && each.data.by === "host"))
    return null;
  const line = h("p", { class: "ruled", role: "status", hidden: true });
  whenRecorded(game, signal, (_, found) => {
    line.textContent = stopWords(found);
    line.hidden = false;
  });
  return line;
}

/**
 * Why the game was stopped, and a link back to the tournament. While the player's next table is
 * ready, the link seats them there.
 * @type {(game: Game, signal: AbortSignal, look?: string) => Child}
 */
export function wayOn(game, signal, look) {
  const link = backLink(game, `primary ${look ?? ""}`);
  if (!link) return null;
  const [back, tournament] = [{ href: link.href, text: link.text }, placeOf(game.id)?.tournament];
  link.dataset.leadsOn = tournament;
  watchNotes((notes) => {
    const next = notes.find((note) => isTableReady(note) && note.tournament === tournament);
    const left = next?.deadline ? ` (${timeUntil(next.deadline)})` : "";
    const text = next ? `Sit at your next table${left}` : back.text;
    link.href = next ? seatAddress(next.game) : back.href;
    // Changing the text node's data keeps the node, which a press may have begun on.
    if (link.firstChild && link.text !== text) link.firstChild.nodeValue = text;
  }, signal);
  // The small link sits above the table, where there is no room for the reason.
  return [look !== "small" && whyStopped(game, signal), link];
}

/**
 * Takes the seat that a tournament keeps for the player, if the address asks for that.
 * @type {(screen: { query: URLSearchParams, signal: AbortSignal }, game: Game, view: View)
 *   => Promise<View>}
 */
export async function sitIfAsked({ query, signal }, game, view) {
  if (!view.tournament || !query.has("sit")) return view;
  const isKept = view.seats.some((seat) => seat.reserved_for && seat.reserved_for === me()?.id);
  if (view.status === "waiting" && !view.you && isKept)
    await game.sit().catch(async (error) => {
      // The table may just have been cancelled, or another tab may have sat down first.
      const isSettled =
        hasCode(error, "already_seated") || (await game.look()).status !== "waiting";
      if (!isSettled) throw error;
    });
  readdress(signal, `#/game/${game.id}`);
  return game.look();
}

/**
 * The waiting room's word on the time limit and on forfeits. It also drops the note that brought
 * the player here, once they have answered it.
 * @type {(view: View, isInvited: boolean) => Child}
 */
export function lobbyWarning({ id, you, expires_at: limit, to_reveal: toReveal }, isInvited) {
  if (!isInvited) forgetInvitations((game) => game === id);
  return h(
    "p",
    { class: "verdict" },
    h(
      "span",
      {},
      limit && [
        toReveal.length ? "The shuffle must be done within " : "Everybody must sit down within ",
        countdown(limit),
        ". Whoever is late forfeits the round. ",
      ],
      (you || isInvited) && h("strong", {}, `${you ? "Leaving" : "Declining"} is a forfeit.`),
    ),
  );
}

export const LEAVING_FORFEITS =
  "The table is cancelled, and you get no points for this round. One forfeit puts you out of a " +
  "knockout, and two in a row out of any other tournament.";

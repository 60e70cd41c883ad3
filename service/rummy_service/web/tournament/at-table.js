// What a game's own screens say of its tournament, and the way from them to the next table.

/** @import { Api, Child, Game, Tournament, View } from "../types.js" */

import { readdress } from "../lib/address.js";
import { call, everyPage, me } from "../lib/api.js";
import { seatNames } from "../lib/cards.js";
import { countdown, timeUntil } from "../lib/countdown.js";
import { h, redraw } from "../lib/dom.js";
import { forgetInvitations, isTableReady, watchNotes } from "../lib/notes.js";
import { hasCode } from "../lib/plain.js";
import { rulingWords, watchResults } from "../lib/rulings.js";
import {
  accessTo,
  placeOf,
  seatAddress,
  tournamentAddress,
  withQuery,
} from "../lib/tournaments.js";
import { readTournament } from "./follow.js";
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
 * A line for the director's ruling on a game. It is hidden while there is none, and once the
 * operator has overruled it. The reasons are on the tournament's page.
 * @type {(game: Game, signal: AbortSignal) => HTMLElement}
 */
function directorsRuling(game, signal) {
  const line = h("p", { class: "ruled", role: "status", hidden: true });
  const path = (more = "") => withQuery(`/games/${game.id}${more}`, accessTo(game));
  let shown = 0;

  async function read() {
    /** @type {Api["GameRuling"][]} */
    const rulings = await everyPage(path("/rulings"), { signal });
    const last = rulings.at(-1);
    if (!last || rulings.length <= shown) return;
    /** @type {View} */
    const { seats, sides } = await call(path(), undefined, { signal });
    if (rulings.length <= shown) return;
    shown = rulings.length;
    line.hidden = last.by !== "director";
    redraw(
      line,
      h("strong", {}, "The director's ruling: "),
      last.effect.type === "void"
        ? "The game is void."
        : rulingWords({ ruled: last.effect, sides }, seatNames(seats)),
      " That counts in the tournament only.",
    );
  }

  // A table keeps the line off the page until the player is done, and nothing is polled till then.
  watchResults({ game: game.id, signal }, async () => line.isConnected && read());
  read().catch(() => {});
  return line;
}

/**
 * Any ruling by the director, and a link back to the tournament. While the player's next table is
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
  return [directorsRuling(game, signal), link];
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

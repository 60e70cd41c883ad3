// Tells a player that a partner has answered their link. The server cannot, because it does not
// know of the link, so the browser that showed it keeps looking at the tournament.

/** @import { Tournament } from "../types.js" */
/**
 * `known` lists those whose answers the player has been shown.
 * @typedef {{ player: string, id: string, invite?: string, known: string[] }} Wait
 */

import { me, stored } from "../lib/api.js";
import { addNote, forgetNotes } from "../lib/notes.js";
import { hasCode } from "../lib/plain.js";
import { poll } from "../lib/poll.js";
import { readTournament } from "./follow.js";
import { hasEntered } from "./words.js";

const REFRESH_MS = 15_000;
const MOST_KEPT = 4;

/** @returns {Wait[]} */
const waits = () => stored.get("partners") ?? [];

/** @param {string} id */
const waitsBesides = (id) => waits().filter((each) => each.id !== id);

/** @param {Tournament} view */
const whoAnswered = ({ proposals }) =>
  proposals.filter(({ partners }) => partners.includes(me()?.id ?? "")).map((each) => each.player);

/** @param {{ view: Tournament, invite?: string }} tournament */
export function awaitPartner({ view, invite }) {
  const wait = { player: me()?.id, id: view.id, invite, known: whoAnswered(view) };
  stored.set("partners", [wait, ...waitsBesides(view.id)].slice(0, MOST_KEPT));
}

/** @param {Wait} wait */
async function lookForAnswer({ player, id, invite, known }) {
  const view = await readTournament(id, { invite }).catch((error) => {
    if (hasCode(error, "not_found")) return null;
    throw error;
  });
  const isWaiting = view?.takes_entries && !hasEntered(view);
  const answered = isWaiting ? whoAnswered(view) : [];
  if (isWaiting) awaitPartner({ view, invite });
  else stored.set("partners", waitsBesides(id));
  if (!answered.length) forgetNotes(({ type, game }) => type === "partner_answered" && game === id);
  if (view && answered.some((each) => !known.includes(each))) {
    const about = { game: id, tournament: id, seq: view.seq, invite };
    addNote({ type: "partner_answered", player, deadline: null, ...about });
  }
}

export function watchForPartners() {
  // A tournament's own page shows the answer.
  const isDue = (/** @type {Wait} */ { player, id }) =>
    player === me()?.id && !location.hash.startsWith(`#/tournament/${id}`);
  const look = () => Promise.allSettled(waits().filter(isDue).map(lookForAnswer));
  poll(look, REFRESH_MS, new AbortController().signal);
  look();
}

// Shows notices from the feed, such as a turn at another table, an invitation or a ruling. One tab
// reads the feed for all tabs.

/** @import { Api, View } from "../types.js" */
/**
 * A notice from the feed, or one that the page makes itself. `invite` opens a private tournament.
 * @typedef {Omit<Api["Notice"], "type">
 *   & { type: Api["Notice"]["type"] | "partner_answered", invite?: string }} Notice
 */

import { client, me, serverNow, stored } from "./api.js";
import { chime } from "./chime.js";
import { timeUntil } from "./countdown.js";
import { button, h, redraw, sleep } from "./dom.js";
import { seatAddress, tournamentAddress } from "./tournaments.js";

const MOST_KEPT = 30;

/** @type {Record<Notice["type"], [short: string, long: string] | null>} */
const WORDS = {
  your_turn: ["Other table", "It is your turn at a table."],
  reveal_due: ["Other table", "A table of yours is full, and waits for you."],
  invited: ["Invited", "A seat is being kept for you."],
  away: ["Other table", "You missed two turns, so a bot is playing for you."],
  dispute_ruled: ["Ruling", "The operator has ruled on a dispute."],
  game_ruled: ["Ruling", "The operator has ruled on a game of yours."],
  game_ended: null,
  round_ended: ["Round over", "A round of your tournament has ended."],
  tournament_ended: ["Results", "A tournament of yours has ended."],
  dispute_opened: ["Dispute", "There is a dispute in your tournament."],
  partner_answered: ["Partner", "A partner has answered. Accept them to enter the tournament."],
};

/** The notices that mean something else in a tournament. @type {Partial<typeof WORDS>} */
const TOURNAMENT_WORDS = {
  invited: ["Sit", "Your tournament table is ready. Take your seat."],
  dispute_ruled: ["Ruling", "There is a ruling on a dispute."],
  game_ruled: ["Ruling", "There is a ruling on a tournament game of yours."],
};

const READY_TITLE = "Your table is ready · Rummy";

/** @param {Notice} notice */
const wordsFor = ({ type, tournament }) => (tournament && TOURNAMENT_WORDS[type]) || WORDS[type];

/** Whether a tournament is keeping a seat for the player. @param {Notice} notice */
export const isTableReady = ({ type, tournament }) => type === "invited" && Boolean(tournament);

const changes = new EventTarget();

/** The channel on which the tab that reads the feed names each game ruled on or disputed. */
const RULINGS = "rummy.rulings";
const rulingsHeard = new BroadcastChannel(RULINGS);

/**
 * Calls `hear` with a game's id whenever the feed tells of a ruling on it, or of a dispute of it.
 * @type {(hear: (game: string) => unknown, signal?: AbortSignal) => void}
 */
export function onRuling(hear, signal) {
  rulingsHeard.addEventListener("message", ({ data }) => hear(data), { signal });
}

/** @param {Notice} notice */
function addressOf(notice) {
  const { game, dispute, tournament, invite } = notice;
  if (dispute) return `#/dispute/${dispute}`;
  if (game === tournament) return tournamentAddress(game, { invite });
  return isTableReady(notice) ? seatAddress(game) : `#/game/${game}`;
}

/**
 * A notice replaces any about the same thing. An entrant has one table at a time, so a new table
 * also replaces the call to an earlier one, and so does the tournament's end.
 * @type {(notice: Notice, old: Notice) => boolean}
 */
const replaces = (notice, old) =>
  (notice.dispute ?? notice.game) === (old.dispute ?? old.game) ||
  (isTableReady(old) &&
    old.tournament === notice.tournament &&
    (isTableReady(notice) || notice.type === "tournament_ended"));

/** @param {Notice} notice */
const isOpenHere = ({ game, dispute }) =>
  new RegExp(`^#/(game|learn|match|dispute|tournament)/${dispute ?? game}\\b`).test(location.hash);

/** @returns {Notice[]} */
function kept() {
  const isCurrent = (/** @type {Notice} */ { player, deadline }) =>
    player === me()?.id && !(deadline && Date.parse(deadline) < serverNow());
  /** @type {Notice[]} */
  const notes = (stored.get("notes") ?? []).filter(isCurrent);
  // Missing a tournament's table is a forfeit, so no other note may hide that one.
  return notes.sort((one, other) => Number(isTableReady(other)) - Number(isTableReady(one)));
}

/** @param {Notice[]} notes */
function keep(notes) {
  stored.set("notes", notes.slice(0, MOST_KEPT));
  changed();
}

function changed() {
  const notes = kept();
  // Looking at a tournament's table is not sitting down at it, so that note stays.
  const isRead = (/** @type {Notice} */ note) => isOpenHere(note) && !isTableReady(note);
  if (!document.hidden && notes.some(isRead)) keep(notes.filter((note) => !isRead(note)));
  else changes.dispatchEvent(new Event("change"));
}

/** A notice that has no words only clears those that it replaces. @param {Notice} notice */
export function addNote(notice) {
  keep([
    ...(WORDS[notice.type] ? [notice] : []),
    ...kept().filter((old) => !replaces(notice, old)),
  ]);
}

/** @param {(note: Notice) => boolean} isStale */
export function forgetNotes(isStale) {
  const notes = kept();
  if (notes.some(isStale)) keep(notes.filter((note) => !isStale(note)));
}

/**
 * Drops the calls to tournament tables that no longer wait for the player. The feed does not say
 * when they have sat down, or when a table is cancelled before they have.
 * @param {(game: string) => boolean} isSettled
 */
export const forgetInvitations = (isSettled) =>
  forgetNotes((note) => isTableReady(note) && isSettled(note.game));

/**
 * Adds a reminder when the player leaves a table while their clock is running.
 * @param {View} view
 */
export function noteRunningClock({ id, seq, deadline, you, to_act: toAct }) {
  if (!you || !deadline || !toAct.includes(you.seat)) return;
  keep([
    { type: "your_turn", player: me()?.id ?? "", game: id, seq, deadline },
    ...kept().filter(({ game, dispute }) => dispute || game !== id),
  ]);
}

/** @param {Notice | undefined} note */
const clockOf = (note) =>
  note?.deadline && (note.type === "your_turn" || note.tournament)
    ? ` ${timeUntil(note.deadline)}`
    : "";

async function readTheFeed() {
  // A channel does not hear its own messages, so this cannot be `rulingsHeard`.
  const rulings = new BroadcastChannel(RULINGS);
  for (; ; await sleep(1000)) {
    if (!me()) continue;
    try {
      for await (const notice of client.feed()) {
        if (notice.type === "game_ruled" || notice.dispute) rulings.postMessage(notice.game);
        addNote(notice);
      }
    } catch {
      // Just retry. Notes are not essential, and the open screen reports a lost connection.
      await sleep(4000);
    }
  }
}

/**
 * Calls `show` now, and whenever the notes change.
 * @param {(notes: Notice[]) => unknown} show
 * @param {AbortSignal} [signal]
 */
export function watchNotes(show, signal) {
  const tell = () => show(kept().filter((note) => !isOpenHere(note)));
  changes.addEventListener("change", tell, { signal });
  tell();
}

/**
 * A dialog makes the rest of the page inert, so the call to a table moves into it, unless it has
 * its own way to that tournament's tables.
 * @type {(list: HTMLElement, call: Notice | null) => void}
 */
function placeNotes(list, call) {
  const box = [...document.querySelectorAll("dialog[open]")].at(-1);
  const home =
    call && box && !box.querySelector(`[data-leads-on="${CSS.escape(call.tournament ?? "")}"]`)
      ? box
      : document.body;
  if (list.parentNode !== home) home.insertBefore(list, home === box ? box.children[1] : null);
}

export function startNotes() {
  for (const type of ["storage", "hashchange", "visibilitychange"]) addEventListener(type, changed);
  setInterval(changed, 1000);
  if (navigator.locks) navigator.locks.request("rummy.feed", readTheFeed);
  else readTheFeed();
  const list = h("div", { class: "notes", role: "status", "aria-label": "Notes" });
  const clock = h("span", { role: "timer" });
  watchNotes(([note, ...more]) => {
    const wanted = note ? `${addressOf(note)} ${note.type} ${more.length}` : "";
    clock.textContent = clockOf(note);
    const isReady = Boolean(note) && isTableReady(note);
    placeNotes(list, isReady ? note : null);
    if (list.dataset.shows === wanted) return;
    list.dataset.shows = wanted;
    if (isReady) chime();
    if (isReady || document.title === READY_TITLE) document.title = isReady ? READY_TITLE : "Rummy";
    redraw(
      list,
      note && [
        h(
          "a",
          { href: addressOf(note) },
          wordsFor(note)?.[1],
          clock,
          more.length > 0 && h("span", { class: "aside" }, ` (${more.length} more)`),
        ),
        button("×", () => keep(more), { class: "small", "aria-label": "Dismiss" }),
      ],
    );
  });
}

/**
 * Shows the newest note as a short link. Tables use it, because nothing may cover the cards there.
 * Its words must not read as if they were about the table on show.
 * @param {AbortSignal} signal
 */
export function shortNote(signal) {
  const [words, clock] = [h("span"), h("span", { class: "time-left" })];
  const link = h("a", { class: "button small elsewhere" }, words, clock, "\u00a0›");
  watchNotes(([note]) => {
    const [short, long] = (note && wordsFor(note)) ?? ["", ""];
    Object.assign(link, {
      hidden: !note,
      href: note ? addressOf(note) : "#/",
      ariaLabel: long,
      title: long,
    });
    if (words.textContent !== short) words.textContent = short;
    clock.textContent = clockOf(note);
  }, signal);
  return link;
}

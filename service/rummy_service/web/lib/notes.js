// Shows notices from the feed, such as a turn at another table, an invitation or a ruling. One tab
// reads the feed for all tabs.

/** @import { Api, View } from "../types.js" */
/** @typedef {Api["Notice"]} Notice */

import { client, me, serverNow, stored } from "./api.js";
import { button, h, redraw, sleep } from "./dom.js";
import { timeLeft } from "./time.js";

const MOST_KEPT = 30;

/** @type {Record<Notice["type"], [short: string, long: string] | null>} */
const WORDS = {
  your_turn: ["Your turn", "It is your turn at a table."],
  reveal_due: ["Ready", "A table of yours is full, and waits for you."],
  invited: ["Invited", "A seat is being kept for you."],
  away: ["Away", "You missed two turns, so a bot is playing for you."],
  dispute_ruled: ["Ruling", "The operator has ruled on a dispute."],
  game_ruled: ["Ruling", "The operator has ruled on a game of yours."],
  game_ended: null,
};

const changes = new EventTarget();

/** The channel on which the tab that reads the feed names each game that was ruled on. */
const RULINGS = "rummy.rulings";
const rulingsHeard = new BroadcastChannel(RULINGS);

/**
 * Calls `hear` with a game's id whenever the feed tells of a ruling on it, or on a dispute of it.
 * @type {(hear: (game: string) => unknown, signal?: AbortSignal) => void}
 */
export function onRuling(hear, signal) {
  rulingsHeard.addEventListener("message", ({ data }) => hear(data), { signal });
}

/** @param {Notice} notice */
const addressOf = ({ game, dispute }) => (dispute ? `#/dispute/${dispute}` : `#/game/${game}`);

/** @param {Notice} notice */
const isOpenHere = ({ game, dispute }) =>
  new RegExp(`^#/(game|learn|match|dispute)/${dispute ?? game}\\b`).test(location.hash);

/** @returns {Notice[]} */
function kept() {
  const isCurrent = (/** @type {Notice} */ { player, deadline }) =>
    player === me()?.id && !(deadline && Date.parse(deadline) < serverNow());
  return (stored.get("notes") ?? []).filter(isCurrent);
}

/** @param {Notice[]} notes */
function keep(notes) {
  stored.set("notes", notes.slice(0, MOST_KEPT));
  changed();
}

function changed() {
  const notes = kept();
  if (!document.hidden && notes.some(isOpenHere)) keep(notes.filter((note) => !isOpenHere(note)));
  else changes.dispatchEvent(new Event("change"));
}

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
  note?.deadline && note.type === "your_turn"
    ? ` ${timeLeft(Math.max(0, Math.ceil((Date.parse(note.deadline) - serverNow()) / 1000)))}`
    : "";

async function readTheFeed() {
  // A channel does not hear its own messages, so this cannot be `rulingsHeard`.
  const rulings = new BroadcastChannel(RULINGS);
  for (; ; await sleep(1000)) {
    if (!me()) continue;
    try {
      for await (const notice of client.feed()) {
        if (notice.type === "game_ruled" || notice.type === "dispute_ruled")
          rulings.postMessage(notice.game);
        keep([
          ...(WORDS[notice.type] ? [notice] : []),
          ...kept().filter((note) => addressOf(note) !== addressOf(notice)),
        ]);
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

export function startNotes() {
  for (const type of ["storage", "hashchange", "visibilitychange"]) addEventListener(type, changed);
  setInterval(changed, 1000);
  if (navigator.locks) navigator.locks.request("rummy.feed", readTheFeed);
  else readTheFeed();
  const list = h("div", { class: "notes", role: "status", "aria-label": "Notes" });
  const clock = h("span", { role: "timer" });
  document.body.append(list);
  watchNotes(([note, ...more]) => {
    const wanted = note ? `${addressOf(note)} ${note.type} ${more.length}` : "";
    clock.textContent = clockOf(note);
    if (list.dataset.shows === wanted) return;
    list.dataset.shows = wanted;
    redraw(
      list,
      note && [
        h(
          "a",
          { href: addressOf(note) },
          WORDS[note.type]?.[1],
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
 * @param {AbortSignal} signal
 */
export function shortNote(signal) {
  const link = h("a", { class: "button small primary" });
  watchNotes(([note]) => {
    const [short, long] = (note && WORDS[note.type]) ?? ["", ""];
    Object.assign(link, {
      hidden: !note,
      href: note ? addressOf(note) : "#/",
      ariaLabel: long,
      title: long,
    });
    const text = `${short}${clockOf(note)} ›`;
    if (link.textContent !== text) link.textContent = text;
  }, signal);
  return link;
}

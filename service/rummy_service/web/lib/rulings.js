// The operator's rulings on games, as players are shown them. A ruling is the operator's word and
// no part of the record, so it has a look of its own and never a tick.

/** @import { Api, Child, View } from "../types.js" */
/** @typedef {Pick<View, "ruled" | "ruled_winners" | "sides">} Ruled */

import { everyPage } from "./api.js";
import { h } from "./dom.js";
import { onRuling } from "./notes.js";
import { whenSeenAndIdle } from "./poll.js";

const FIRST_PAUSE_MS = 300;
const LONGEST_PAUSE_MS = 30_000;

let lastRulingAt = -Infinity;
onRuling(() => (lastRulingAt = performance.now()));

/** @type {(seats: number[], names: string[]) => Child} */
export const listed = (seats, names) =>
  seats.map((seat, place) => [
    place > 0 && (place === seats.length - 1 ? " and " : ", "),
    h("bdi", {}, names[seat]),
  ]);

/**
 * Names the seats, and makes the verb agree with them.
 * @type {(seats: number[], names: string[], verb: string) => Child}
 */
export const doing = (seats, names, verb) => [
  listed(seats, names),
  ` ${verb}${seats.length > 1 ? "" : "s"}`,
];

/** @type {(game: Partial<Ruled>, names: string[]) => Child} */
export function rulingWords({ ruled, ruled_winners: winners, sides }, names) {
  if (ruled?.type === "void") return "The game is void, and counts for nobody.";
  if (ruled?.seat === undefined) return "The game stands as it was played.";
  const { seat } = ruled;
  return [
    doing(sides?.find((side) => side.includes(seat)) ?? [seat], names, "forfeit"),
    winners?.length ? [", and ", doing(winners, names, "win")] : "",
    ".",
  ];
}

/**
 * The ruling in one line, or nothing if there is none.
 * @type {(game: Ruled, names: string[]) => Child}
 */
export const rulingLine = (game, names) =>
  game.ruled &&
  h("p", { class: "ruled" }, h("strong", {}, "The operator's ruling: "), rulingWords(game, names));

/**
 * The ruling in full, or nothing if there is none. Its reasons follow for those who may read them.
 * @type {(view: View, names: string[], access?: { token?: string }) => Child}
 */
export function rulingNotice(view, names, { token } = {}) {
  if (!view.ruled) return null;
  const reasons = h("p", { class: "reasons", hidden: true });
  if (token || view.you)
    everyPage(`/games/${view.id}/rulings`, { token }).then(
      (/** @type {Api["GameRuling"][]} */ rulings) => {
        const { note, dispute } = rulings.findLast(({ by }) => by === "operator") ?? {};
        reasons.hidden = !note;
        reasons.append(h("q", {}, h("bdi", {}, note)), " ");
        const href = `#/dispute/${dispute}${token ? "?operator=1" : ""}`;
        if (dispute) reasons.append(h("a", { href }, "The dispute"));
      },
      () => {},
    );
  const played = view.winners.length ? [listed(view.winners, names), " won"] : "nobody won";
  return h(
    "section",
    { class: "ruled in-full", "aria-label": "Ruling" },
    h("p", {}, h("strong", {}, "The operator's ruling: "), rulingWords(view, names)),
    reasons,
    h(
      "p",
      { class: "aside" },
      "This is the operator's word, which no check covers. The record is unchanged",
      view.status === "finished" && [", and in it ", played],
      ".",
    ),
  );
}

/**
 * Calls `read` whenever a result may have changed, which no event of a game tells.
 *
 * Lists and ratings follow a ruling a moment after the feed has told of it, so `read` is repeated
 * with growing pauses. It goes on at the longest pause, for spectators, whom no feed tells.
 * @param {{ game?: string, isChanging?: boolean, signal: AbortSignal }} what
 *   Without `game`, any ruling counts. `isChanging` starts with short pauses.
 * @param {() => Promise<unknown>} read
 */
export function watchResults({ game, isChanging, signal }, read) {
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  // After a failure, what is on show stays and the next read tries again.
  const readNow = whenSeenAndIdle(() => read().catch(() => {}));

  /** @param {number} pause */
  function readAfter(pause) {
    clearTimeout(timer);
    timer = setTimeout(() => {
      if (signal.aborted) return;
      readAfter(Math.min(2 * pause, LONGEST_PAUSE_MS));
      readNow();
    }, pause);
  }

  // A ruling may have come while the screen was loading, after it had read the result.
  const isRecent = performance.now() - lastRulingAt < LONGEST_PAUSE_MS;
  readAfter(isChanging || isRecent ? FIRST_PAUSE_MS : LONGEST_PAUSE_MS);
  onRuling((ruled) => (game ?? ruled) === ruled && readAfter(FIRST_PAUSE_MS), signal);
  document.addEventListener("visibilitychange", readNow, { signal });
}

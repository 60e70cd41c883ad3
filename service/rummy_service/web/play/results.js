// The dialog at the end of a hand. Its points and totals come from the events that this browser has
// checked.

/** @import { Api, Check, Child, Coach, Game, View } from "../types.js" */
/**
 * @typedef {{ root: HTMLElement, game: Game, view: View, names: string[], coach?: Coach,
 *   signal: AbortSignal, offer: Child, aftermath: Child }} Setting
 *   `aftermath` is the element that `Aftermath` keeps up to date.
 */

import { minus } from "../board/words.js";
import { call } from "../lib/api.js";
import { prose } from "../lib/cards.js";
import { alertLine, button, dialog, h, redraw } from "../lib/dom.js";
import { accessTo, withQuery } from "../lib/tournaments.js";
import { disputeButton } from "../screens/disputes.js";
import { agrees } from "../table/agreement.js";
import { finalTotals, scoreSheet, signed } from "../table/sheet.js";
import { handVerdict } from "../table/verdict.js";
import { wayOn } from "../tournament/at-table.js";
import { rematchButton } from "./rematch.js";

const UNREAD = "The lines behind these points could not be loaded. Open Scores to try again.";
const AT_ODDS =
  "The server's account of these points does not match the game that your browser checked, so " +
  "it is not shown. You can dispute the hand.";

/** @type {(view: View, names: string[]) => string} */
function outcome({ winners: played, ruled, ruled_winners: ruledWinners, you }, names) {
  if (ruled?.type === "void") return "Void, by a ruling";
  const byRuling = ruled?.type === "forfeit" ? ", by a ruling" : "";
  const winners = ruledWinners ?? played;
  if (!winners.length) return "Nobody wins";
  if (winners.includes(you?.seat ?? -1)) return `You win${byRuling || "!"}`;
  const who = winners.map((seat) => names[seat]).join(" and ");
  return `${who} ${winners.length > 1 ? "win" : "wins"}${byRuling}`;
}

/**
 * Keeps the heading of an ended game's sheet true after a ruling.
 * @type {(box: HTMLDialogElement, view: View, names: string[]) => void}
 */
export function retitle(box, view, names) {
  const title = outcome(view, names);
  if (box.ariaLabel !== title) box.children[0].textContent = box.ariaLabel = title;
  box.classList.toggle("overruled", Boolean(view.ruled && view.ruled.type !== "stands"));
}

/**
 * Reads the lines behind a hand's points, or says why there are none to show.
 * @type {(game: Game, hand: number, check: Check, signal: AbortSignal)
 *   => Promise<{ sheet?: Api["ScoreSheet"], problem?: string }>}
 */
async function readSheet(game, hand, check, signal) {
  const path = withQuery(`/games/${game.id}/hands/${hand}`, accessTo(game));
  try {
    const { sheet } = await call(path, undefined, { signal });
    return agrees(sheet, hand, check) ? { sheet } : { problem: AT_ODDS };
  } catch {
    return { problem: UNREAD };
  }
}

/**
 * A stopped game has no winner to explain, and `Aftermath` says who stopped it.
 * @type {(final: Api["FinalSheet"], view: View, names: string[]) => Child}
 */
const result = (final, view, names) =>
  !view.stopped_by && [
    h("p", {}, h("span", { class: "as-played" }, "As it was played: "), prose(final.ending, names)),
    finalTotals(final, names),
  ];

/** @type {(hands: Check["hands"], names: string[], show: (hand: number) => void) => HTMLElement} */
function everyHand(hands, names, show) {
  const cells = (/** @type {Child[]} */ figures) => figures.map((figure) => h("td", {}, figure));
  return h(
    "div",
    { class: "scrolls", tabindex: 0, role: "group", "aria-label": "Every hand" },
    h(
      "table",
      { class: "figures" },
      h(
        "thead",
        {},
        h(
          "tr",
          {},
          h("td"),
          names.map((name) => h("th", { scope: "col" }, h("bdi", { class: "clipped" }, name))),
        ),
      ),
      h(
        "tbody",
        {},
        hands.map(({ hand, sheet }) =>
          h(
            "tr",
            {},
            h(
              "th",
              { scope: "row" },
              button(`Hand ${hand}`, () => show(hand), { class: "small", "data-repeats": true }),
            ),
            cells(
              sheet?.points.map((points, seat) => [
                signed(points),
                sheet.rejoined.includes(seat) &&
                  h("span", { class: "trace" }, `rejoined at ${sheet.scores[seat]}`),
              ]) ?? [],
            ),
          ),
        ),
      ),
      h(
        "tfoot",
        {},
        h(
          "tr",
          {},
          h("th", { scope: "row" }, "Total"),
          cells(hands.at(-1)?.sheet?.scores.map(minus) ?? []),
        ),
      ),
    ),
  );
}

/**
 * Opens the score sheet of the last hand shown, with a list of all hands. Returns null if no hand
 * has ended.
 * @type {(setting: Setting, check: Check) => HTMLDialogElement | null}
 */
export function showResults(setting, check) {
  const { root, game, view, names, coach, offer, aftermath } = setting;
  const hands = check.hands.filter(({ seq }) => seq <= view.seq);
  if (!hands.length) return null;
  const [final, lines, verdict] = [1, 2, 3].map(() => h("div", { class: "stack" }));
  const [heading, about] = [h("h3"), h("span", { class: "row" })];
  const [alert, isOver] = [alertLine(), view.status === "finished"];
  const closing = new AbortController();
  const signal = AbortSignal.any([setting.signal, closing.signal]);
  let shown = 0;

  /** @param {number} hand */
  async function show(hand) {
    shown = hand;
    const found = hands[hand - 1];
    const checked = found.verdict !== "failed" && found.sheet;
    const href = withQuery(`#/replay/${view.id}`, { hand, ...accessTo(game) });
    heading.textContent = `Hand ${hand}`;
    redraw(lines, checked && scoreSheet(checked, names));
    redraw(verdict, handVerdict(found, check, names));
    redraw(
      about,
      h("a", { class: "button", href }, "Replay"),
      view.you && disputeButton(root, game, hand),
    );
    if (!checked) return;
    const { sheet, problem } = await readSheet(game, hand, check, signal);
    if (sheet?.final && check.ended) redraw(final, result(sheet.final, view, names));
    if (shown !== hand) return;
    redraw(
      lines,
      scoreSheet({ ...checked, sheet }, names),
      problem && h("p", { class: "alert" }, problem),
    );
  }

  /** @param {number} hand */
  function turnTo(hand) {
    const reveal = () => shown === hand && heading.scrollIntoView({ block: "start" });
    show(hand).then(reveal);
    reveal();
  }

  show(hands.length);
  const goOn =
    isOver &&
    (coach
      ? h("a", { class: "button primary", href: "#/" }, "Play a game")
      : (wayOn(game, signal) ?? (view.you && rematchButton({ ...setting, signal }, alert))));
  const box = dialog(
    root,
    isOver ? outcome(view, names) : hands.length > 1 ? "Scores" : "Hand 1",
    // The tutorial has a target of 1 only so that it ends after a hand, which needs no telling.
    isOver && [coach ? coach.closing(view) : final, aftermath],
    offer,
    (isOver || hands.length > 1) && heading,
    lines,
    hands.length > 1 && everyHand(hands, names, turnTo),
    h(
      "div",
      { class: "foot stack" },
      verdict,
      alert,
      h(
        "div",
        { class: "row" },
        goOn,
        !isOver && button("Continue", () => box.close(), { class: "primary" }),
        about,
        isOver && button("Close", () => box.close()),
      ),
    ),
  );
  box.classList.add("results");
  box.addEventListener("close", () => closing.abort());
  return box;
}

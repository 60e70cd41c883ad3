// The score sheets. Their figures come from the events that this browser has checked.

/** @import { Check, Child, Coach, Game, View } from "../types.js" */
/**
 * @typedef {{ root: HTMLElement, game: Game, view: View, names: string[], coach?: Coach,
 *   signal: AbortSignal, offer: Child, aftermath: Child }} Setting
 *   `aftermath` is the element in which the table keeps `aftermathOf` up to date.
 */

import { hasOffers } from "../board/offer.js";
import { minus } from "../board/words.js";
import { alertLine, button, dialog, h, redraw } from "../lib/dom.js";
import { rulingNotice } from "../lib/rulings.js";
import { accessTo, withQuery } from "../lib/tournaments.js";
import { firstResult } from "../replay/again.js";
import { disputeButton } from "../screens/disputes.js";
import { finalScores, scoreSheet, signed } from "../table/sheet.js";
import { wayOn } from "../tournament/at-table.js";
import { ending } from "./prompts.js";
import { ratingChanges } from "./ratings.js";
import { rematchButton } from "./rematch.js";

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
 * The part of an ended game's sheet that can change with no event.
 * @type {(view: View, names: string[]) => Child}
 */
export const aftermathOf = (view, names) => [
  !view.winners.length &&
    h("p", {}, view.stopped_by ? ending(view) : "Nobody played enough of their own turns to win."),
  rulingNotice(view, names),
  ratingChanges(view, names),
  firstResult(view, names),
];

/**
 * Keeps the title of an ended game's sheet true after a ruling.
 * @type {(box: HTMLDialogElement, view: View, names: string[]) => void}
 */
export function retitle(box, view, names) {
  const title = outcome(view, names);
  if (box.ariaLabel !== title) box.children[0].textContent = box.ariaLabel = title;
}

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
  const [sheet, about, alert, isOver] = [
    h("div", { class: "stack" }),
    h("span", { class: "row" }),
    alertLine(),
    view.status === "finished",
  ];

  /** @param {number} hand */
  function show(hand) {
    const resigned = game.events
      .slice(0, hands[hand - 1].seq)
      .flatMap((each) => (each.type === "resigned" ? each.data.seat : []));
    redraw(
      sheet,
      (isOver || hands.length > 1) && h("h3", { tabindex: -1, "data-home": true }, `Hand ${hand}`),
      scoreSheet({
        report: check,
        hand,
        names,
        resigned,
        book: view.book_name,
        options: view.options,
        byOffer: hasOffers(view),
      }),
    );
    const href = withQuery(`#/replay/${view.id}`, { hand, ...accessTo(game) });
    redraw(
      about,
      h("a", { class: "button", href }, "Replay"),
      view.you && disputeButton(root, game, hand),
    );
    sheet.scrollIntoView({ block: "nearest" });
  }

  show(hands.length);
  const closing = new AbortController();
  const signal = AbortSignal.any([setting.signal, closing.signal]);
  const goOn =
    isOver &&
    (coach
      ? h("a", { class: "button primary", href: "#/" }, "Play a game")
      : (wayOn(game, signal) ?? (view.you && rematchButton({ ...setting, signal }, alert))));
  const box = dialog(
    root,
    isOver ? outcome(view, names) : hands.length > 1 ? "Scores" : "Hand 1",
    isOver && [coach?.closing(view), aftermath],
    offer,
    sheet,
    isOver && finalScores(view, hands.at(-1)?.sheet ?? null, names),
    hands.length > 1 && everyHand(hands, names, show),
    alert,
    h(
      "div",
      { class: "row" },
      goOn,
      !isOver && button("Continue", () => box.close(), { class: "primary" }),
      about,
      isOver && button("Close", () => box.close()),
    ),
  );
  box.addEventListener("close", () => closing.abort());
  return box;
}

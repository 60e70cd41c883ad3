// A review of one seat's costliest moves: its flags on the timeline, and its panel.

/** @import { Api, Child } from "../types.js" */
/**
 * @typedef {{ seq: number, hand: number, move: string, advice: string }} Mark
 *   `seq` is the moment before the move, when the seat still held what the advice is about.
 */

import { prose, spoken } from "../lib/cards.js";
import { button, field, h, select } from "../lib/dom.js";

/** A fraction of the timeline. Marks that are closer than this share one flag. */
const FLAG_WIDTH = 0.09;

/**
 * In the order played. Only the reviewed seat's own player is called "you".
 * @type {(review: Api["Replay"]["review"], own?: number) => Mark[]}
 */
export const marksOf = (review, own) =>
  review?.marks.map(({ seq, hand, text, reason, public_reason: forOthers }) => ({
    seq: seq - 1,
    hand,
    move: text,
    advice: (review.seat !== own && forOthers) || reason,
  })) ?? [];

/**
 * @param {Mark[]} marks
 * @param {string[]} names
 * @param {{ first: number, last: number, seq: number }} timeline
 * @param {(mark: Mark) => unknown} visit
 * @returns {Child}
 */
export function flags(marks, names, timeline, visit) {
  /** @type {{ share: number, near: Mark[] }[]} */
  const groups = [];
  for (const mark of marks) {
    const share = (mark.seq - timeline.first) / (timeline.last - timeline.first);
    const group = groups.at(-1);
    if (group && share - group.share < FLAG_WIDTH) group.near.push(mark);
    else groups.push({ share, near: [mark] });
  }
  return groups.map(({ share, near }) => {
    const name = `Costly move: ${near.map(({ move }) => spoken(move, names)).join(" ")}`;
    return h(
      "button",
      {
        type: "button",
        class: "flag",
        "--share": share,
        "aria-label": name,
        title: name,
        onclick: () => visit(near.find(({ seq }) => seq > timeline.seq) ?? near[0]),
      },
      near.length > 1 ? near.length : "!",
    );
  });
}

/**
 * @param {Mark[]} marks
 * @param {string[]} names
 * @param {number | undefined} reviewed The seat that the marks are about.
 * @param {{ ask: (seat: number) => unknown, visit: (mark: Mark) => unknown }} actions
 */
export function reviewPanel(marks, names, reviewed, { ask, visit }) {
  const choice = select(
    names.map((name, seat) => [seat, name]),
    reviewed,
  );
  const row = (/** @type {Mark} */ mark) =>
    h(
      "li",
      {},
      h(
        "button",
        { type: "button", onclick: () => visit(mark) },
        `Hand ${mark.hand}`,
        h("span", { class: "trace" }, prose(mark.advice, names)),
      ),
    );
  return h(
    "section",
    { class: "panel review" },
    h("h2", {}, "Review"),
    h(
      "div",
      { class: "row bottom" },
      field("Costliest moves of", choice),
      button("Review", () => ask(Number(choice.value))),
    ),
    reviewed !== undefined && !marks.length && h("p", { class: "aside" }, "Nothing to fault."),
    h("ul", { class: "marks" }, marks.map(row)),
  );
}

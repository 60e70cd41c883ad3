// Checks whom a hand puts out, and that a game ends when it should, with the right winners.

/** @import { GameEvent, Json } from "../types.js" */
/** @import { Attendance } from "./attendance.js" */
/** @import { Rules } from "./rulesets.js" */
/** @typedef {{ rules: Rules, options: Json, attendance: Attendance }} Contest */

import { demand } from "./fault.js";

const MOST_HANDS = 200;

/**
 * A seat that reaches the target stays in if it has a rejoin left and two others are left. It then
 * has the highest total of those.
 * @param {GameEvent} ended
 * @param {number[]} before The scores before the hand.
 * @param {Contest} contest
 */
export function checkStanding({ seq, data }, before, { rules, options, attendance }) {
  const { contenders, eliminated: outAlready } = attendance;
  const totals = before.map((score, seat) => score + data.points[seat]);
  const target = (rules.eliminates && options.target) || Infinity;
  const over = [...totals.keys()].filter(
    (seat) => totals[seat] >= target && !outAlready.includes(seat),
  );
  const left = contenders.filter((seat) => !over.includes(seat));
  const rejoined = over.filter(
    (seat) =>
      left.length >= 2 &&
      contenders.includes(seat) &&
      attendance.timesRejoined(seat) < (options.rejoins ?? 0),
  );
  const highest = Math.max(...left.map((seat) => totals[seat]));
  demand(
    String(data.rejoined ?? []) === String(rejoined),
    "wrong_score",
    seq,
    `The seats that rejoin after hand ${data.hand} are not those that are due to.`,
  );
  demand(
    rejoined.every((seat) => data.scores[seat] === highest),
    "wrong_score",
    seq,
    `A seat rejoins after hand ${data.hand} at another total than the highest of those left.`,
  );
  demand(
    String(data.eliminated ?? []) === String(over.filter((seat) => !rejoined.includes(seat))),
    "wrong_score",
    seq,
    `The seats that are eliminated after hand ${data.hand} are not those whose totals have ` +
      "reached the target.",
  );
}

/**
 * @param {GameEvent} event The deal or the end of the game that follows a hand.
 * @param {GameEvent} ended That hand's end.
 * @param {Contest} contest
 */
export function checkFinish({ seq, type, data }, { data: { hand, scores, reason } }, contest) {
  if (reason === "stopped") {
    demand(type === "game_ended", "wrong_score", seq, "The game was stopped, and yet it goes on.");
    return;
  }
  const isOver = contest.attendance.isUncontested || isReached(hand, scores, contest);
  demand(
    isOver === (type === "game_ended"),
    "wrong_score",
    seq,
    `The game should have ${isOver ? "ended" : "gone on"} after hand ${hand}.`,
  );
  demand(
    !isOver || String(data.winners) === String(winnersBy(scores, contest)),
    "wrong_score",
    seq,
    "The winners are not those that the scores give.",
  );
}

/** @type {(hands: number, scores: number[], contest: Contest) => boolean} */
function isReached(hands, scores, { rules, options }) {
  if (hands >= (options.hands ?? rules.mostHands ?? MOST_HANDS)) return true;
  const reached = rules.endsBelowZero ? scores.map(Math.abs) : scores;
  return options.target !== null && !rules.eliminates && Math.max(...reached) >= options.target;
}

/** @type {(scores: number[], contest: Contest) => number[]} */
function winnersBy(scores, { rules, attendance }) {
  const among = attendance.mayWin();
  const best = (rules.lowestWins ? Math.min : Math.max)(...among.map((seat) => scores[seat]));
  return among.filter((seat) => scores[seat] === best);
}

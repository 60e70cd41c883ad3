// Checks that a game ends when it should, with the right winners.

/** @import { GameEvent, Json } from "../types.js" */
/** @import { Attendance } from "./attendance.js" */
/** @import { Rules } from "./rulesets.js" */
/** @typedef {{ rules: Rules, options: Json, attendance: Attendance }} Contest */

import { demand } from "./fault.js";

const MOST_HANDS = 200;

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

// A table's rules in words, with its own seats and options in the text.
//
// Every revision so far only adds seats or options to the one before, so one text serves them all.
// An option that a table does not state has its default.

/** @import { Api } from "../types.js" */
/** @import { Table, Terms, Text, Writer } from "./types.js" */

import { optionsOf } from "../lib/games.js";
import { duration } from "../lib/time.js";
import { canasta, handAndFoot } from "./games/books.js";
import { conquian } from "./games/conquian.js";
import { contract } from "./games/contract.js";
import { indian } from "./games/indian.js";
import { kalooki } from "./games/kalooki.js";
import { gin, knock } from "./games/knocking.js";
import { basic, fiveHundred, straight } from "./games/tabling.js";

/** The ruleset that the tutorial teaches. */
export const TAUGHT = "straight";

/** @type {Partial<Record<string, Writer>>} */
const WRITERS = {
  straight,
  basic,
  knock,
  five_hundred: fiveHundred,
  contract,
  gin,
  indian,
  kalooki,
  canasta,
  hand_and_foot: handAndFoot,
  conquian,
};

/** @type {(table: Table, ruleset: Api["Ruleset"]) => Terms} */
export function termsOf(table, ruleset) {
  const seats = Array.isArray(table.seats) ? table.seats.length : table.seats;
  const defaults = Object.entries(optionsOf(ruleset)).map(([name, each]) => [name, each.default]);
  return {
    seats,
    hasPartners: ruleset.seats.partners.includes(seats),
    options: { ...Object.fromEntries(defaults), ...table.options },
  };
}

/** @type {(text: Text) => string[]} */
const sentences = (text) => (Array.isArray(text) ? text.flatMap(sentences) : text ? [text] : []);

/** @type {(seconds: Table["turn_seconds"]) => Text} */
function clock(seconds) {
  if (seconds === undefined) return false;
  if (seconds === null) return "There is no limit on the time for a turn.";
  return [
    `You have ${duration(seconds)} for a turn. After that, a bot finishes it for you.`,
    "If that happens twice in a row, the bot plays on until you come back.",
    "If you stay away for long, you are resigned.",
    "You can win only if you ended at least half of your own turns.",
  ];
}

/** @param {Api["Ruleset"]} ruleset */
export const hasOwnText = ({ id }) => id in WRITERS;

/** A ruleset with no text of its own is described by its summary.
 * @type {(table: Table, ruleset: Api["Ruleset"]) => { aim: string, examples: [string, string][],
 *   topics: [string, string[]][], advice: string[] }} */
export function rulebook(table, ruleset) {
  const inBrief = { aim: ruleset.summary, examples: [], topics: {}, advice: [] };
  const chapter = WRITERS[ruleset.id]?.(termsOf(table, ruleset)) ?? inBrief;
  const topics = Object.entries({ ...chapter.topics, "The clock": clock(table.turn_seconds) });
  return {
    ...chapter,
    topics: topics.flatMap(([title, text]) =>
      sentences(text).length ? [[title, sentences(text)]] : [],
    ),
    advice: sentences(chapter.advice),
  };
}

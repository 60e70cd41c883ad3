// A table's house rules: a few words for each way in which it differs from the standard game.

/** @import { Api } from "../types.js" */
/** @import { Table, Terms } from "./types.js" */

import { optionsOf } from "../lib/games.js";
import { counted, duration } from "../lib/time.js";
import { figure } from "./phrases.js";
import { hasOwnText, rulebook, termsOf } from "./rulebook.js";

/** @type {(name: string) => (points: number) => string} */
const bonus = (name) => (points) =>
  points ? `Bonus of ${figure(points)} for ${name}` : `No bonus for ${name}`;

/** @type {(kind: string) => (books: number) => string} */
const books = (kind) => (number) =>
  number ? `${counted(number, `${kind} book`)} to go out` : `No ${kind} book needed`;

/** @type {(which: string) => (points: number) => string} */
const drop = (which) => (points) =>
  points ? `${which} drop costs ${figure(points)}` : `${which} drop is free`;

/** @type {(points: number | null, terms: Terms) => string} */
function target(points, { options }) {
  const eliminates = "rejoins" in options;
  if (points === null) return eliminates ? "Nobody is put out" : "No target score";
  return `${eliminates ? "Out at" : "Game to"} ${figure(points)}`;
}

/** What to say of each option, at a value other than its default.
 * @type {Partial<Record<string, (value: any, terms: Terms) => string>>} */
const WORDS = {
  target,
  hands: (hands, { options }) =>
    hands ? counted(hands, "hand") + (options.target ? " at most" : "") : "No limit on hands",
  take_for_lay_off: () => "No taking a discard to lay it off",
  ace_high: () => "Aces high or low",
  round_the_corner: () => "Runs go round the corner",
  jokers: (jokers) => counted(jokers, "wild joker"),
  wild_deuces: () => "Twos are wild",
  rummy_bonus: () => "Going out in one turn doubles the points",
  first_round: () => "No knocking in your first turn",
  buys: (buys) =>
    buys ? `${counted(buys, "buy")} a hand` : buys === 0 ? "No buying" : "No limit on buys",
  buy_seconds: (seconds) => `${duration(seconds)} to ask for a buy`,
  knock_limit: (most) => (most ? `Knock on ${most} or less` : "Knock only with gin"),
  oklahoma: () => "Oklahoma: the upcard sets the limit, and a spade doubles",
  gin_bonus: bonus("gin"),
  undercut_bonus: bonus("an undercut"),
  big_gin_bonus: (points) => (points ? bonus("Big Gin")(points) : "Big Gin, with no bonus"),
  box_bonus: bonus("each hand won"),
  game_bonus: bonus("winning the game"),
  first_drop: drop("A first"),
  middle_drop: drop("A later"),
  rejoins: (rejoins, { seats }) =>
    `${counted(rejoins, "rejoin")} each${seats === 2 ? ", of no use with two players" : ""}`,
  first_meld: (points) => (points ? `${points} to go down` : "No minimum to go down"),
  canastas: (canastas) => `${counted(canastas, "canasta")} to go out`,
  clean_books: books("clean"),
  dirty_books: books("dirty"),
  three_wilds: () => "Up to three wild cards in a book",
  ask_partner: () => "Ask your partner before going out",
};

/** @type {(option: Api["RulesetOption"], value: unknown) => string} */
function labelled({ label, if_null: ifNull }, value) {
  if (typeof value === "boolean") return `${label}: ${value ? "yes" : "no"}`;
  return `${label}: ${value ?? ifNull}`;
}

/**
 * An option that changes nothing in the rules is left out, such as a limit for knocking at a table
 * where the upcard sets it.
 * @type {(table: Table, ruleset: Api["Ruleset"] | undefined) => string[]}
 */
export function houseRules(table, ruleset) {
  if (!ruleset) return [];
  const terms = termsOf(table, ruleset);
  const textWith = (/** @type {Table["options"]} */ changed) =>
    String(rulebook({ ...table, options: { ...table.options, ...changed } }, ruleset).topics);
  return Object.entries(optionsOf(ruleset)).flatMap(([name, option]) => {
    const value = terms.options[name];
    if (value === option.default) return [];
    if (!hasOwnText(ruleset)) return labelled(option, value);
    if (textWith({}) === textWith({ [name]: option.default })) return [];
    return WORDS[name]?.(value, terms) ?? labelled(option, value);
  });
}

// The server's report on a game, beyond its verdict: a warning in brief, and the answers.

/** @import { Api, Child, View } from "../types.js" */
/** @typedef {Api["Dispute"]["evidence"]} Evidence */
/** @typedef {Api["Report"]["answers"][number]} Answer */

import { canSign } from "/client/index.js";
import { client, me } from "../lib/api.js";
import { prose } from "../lib/cards.js";
import { h } from "../lib/dom.js";
import { checkList } from "../table/verdict.js";

/** As many as a report gives. */
const KEY_DIGITS = 16;

/** @type {Record<string, [title: string, why: string]>} */
const WARNINGS = {
  unauthenticated: ["Unauthenticated", "This game may be invented."],
  incomplete: ["Incomplete", "Not all of it could be checked."],
  contested: ["Contested", "A player's own check failed."],
};

/**
 * The audit never judges what a player's own check found, so it cannot clear it.
 * @type {(report: Api["Report"], evidence?: Evidence) => Api["Report"]["verdict"] | "contested"}
 */
export const verdictOf = ({ verdict }, evidence) =>
  verdict !== "faulty" && evidence?.findings.length ? "contested" : verdict;

/**
 * One line for a verdict that a small screen would hide. A fault has a button of its own.
 * @type {(verdict: string) => Child}
 */
export function verdictWarning(verdict) {
  const [title, why] = WARNINGS[verdict] ?? [];
  return title && h("p", { class: "doubt" }, h("strong", {}, `${title}. `), why);
}

/**
 * A report tells its reader to compare keys. This gives the browser's own, and compares it.
 * @type {(seats: View["seats"], names: string[], own?: number) => Promise<Child>}
 */
export async function keyComparison(seats, names, own) {
  if (!me() || !seats.some(({ key }) => key) || !(await canSign())) return null;
  const key = await client.publicKey();
  const signer = seats.find((seat) => seat.key === key);
  const differs =
    own !== undefined && seats[own].key
      ? "Your seat has another. That is right only if you sat down on another device, or have " +
        "made a new key since."
      : "No seat in this game has it.";
  return h(
    "p",
    { role: "note", "aria-label": "Your key" },
    "Your key is ",
    h("code", { translate: "no" }, key.slice(0, KEY_DIGITS)),
    ". ",
    signer ? ["It is the one given for ", h("bdi", {}, names[signer.seat]), "."] : differs,
  );
}

/**
 * The answers about the deal and the movers are long and quote keys, so all but their first
 * sentence is folded away. An answer that finds a fault is shown whole. So is one from release
 * 0.2.0 or before, which may open with a seat's count of moves and not with its conclusion.
 * @type {(answer: Answer, names?: string[]) => Child}
 */
function worded({ topic, ok, answer }, names) {
  const [first, ...rest] = answer.split(/(?<=\.) /);
  const line = (/** @type {string} */ text) => h("p", {}, prose(text, names));
  const isShownWhole = ok === false || !rest.length || /^Seat 0[:,]/.test(answer);
  if (isShownWhole || !["deal", "movers"].includes(topic)) return line(answer);
  return [line(first), h("details", {}, h("summary", {}, "More"), line(rest.join(" ")))];
}

/**
 * A lost or faulty record leaves most questions unknown for one reason, which is given once.
 * @param {Api["Report"]} report
 * @param {string[] | undefined} names
 * @param {{ key?: Child, refusals?: Child }} more `refusals` stands in for the answer about them.
 */
export function answerList({ answers }, names, { key, refusals }) {
  const texts = new Set(answers.map(({ answer }) => answer));
  return checkList(
    [...texts].map((text) => {
      const alike = answers.filter(({ answer }) => answer === text);
      const topics = alike.map(({ topic }) => topic);
      return {
        ok: alike[0].ok,
        text: [
          h("strong", {}, alike.map(({ question }) => question).join(" ")),
          (topics[0] === "refusals" && refusals) || worded(alike[0], names),
          topics.includes("movers") && key,
        ],
      };
    }),
  );
}

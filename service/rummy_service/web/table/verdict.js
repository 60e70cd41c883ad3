// What this browser found when it checked a hand: a line for the player, and the details under it.

/** @import { Check, Child } from "../types.js" */

import { client } from "../lib/api.js";
import { prose } from "../lib/cards.js";
import { button, h } from "../lib/dom.js";

const TITLES = {
  proved: "✓ Your browser verified this deal",
  unproved: "Nothing was found wrong, but this hand is not proved",
  unchecked: "This hand was not checked",
  failed: "✗ This game failed your browser's check",
};

const QUESTIONS = {
  deal: "Was the deal fair?",
  score: "Are the scores right?",
  moves: "Was every move legal?",
  movers: "Who made the moves?",
  bots: "Did the bots play fairly?",
  record: "Can the record be changed?",
};

const ELSEWHERE =
  "To have the points, the moves and the bots checked too, open a dispute or run rummy verify.";

const UNKNOWN_KEY =
  "No key that this browser trusts has vouched for the server's new one. The old key may have " +
  "been lost or stolen, or this may be another server. Trust the new key only if the operator " +
  "has told you of the change.";

/** @param {{ ok: boolean | null, text: Child }[]} checks */
export function checkList(checks) {
  const items = checks.map(({ ok, text }) => {
    const [look, mark, name] =
      ok === null ? ["", "•", "Note"] : ok ? ["good", "✓", "Passed"] : ["bad", "✗", "Failed"];
    return h(
      "li",
      { class: look },
      h("span", { class: "mark", role: "img", "aria-label": name }, mark),
      h("div", {}, text),
    );
  });
  return h("ul", { class: "checks" }, items);
}

/**
 * The details start open only when the player has something to do about them.
 * @type {(hand: Check["hands"][number], check: Check, names: string[]) => HTMLElement}
 */
export function handVerdict({ verdict, caveat, doubt, checks }, check, names) {
  const answers = checks.map(({ ok, topic, text }) => ({
    ok,
    text: [h("strong", {}, QUESTIONS[topic]), " ", h("p", {}, prose(text, names))],
  }));
  const details = {
    proved: answers,
    unproved: answers,
    unchecked: checks.slice(0, 1).map(({ ok, text }) => ({ ok, text: prose(text, names) })),
    failed: check.findings.map(({ text }) => ({ ok: false, text: prose(text, names) })),
  }[verdict];
  const hasNewKey = verdict === "unproved" && check.unexpectedKeys.length > 0;
  const gist = verdict === "proved" ? caveat : doubt;
  const trust = async () => {
    await client.trustKeys();
    location.reload();
  };
  return h(
    "details",
    {
      class: ["verdict", verdict === "failed" && "bad", verdict === "proved" && "good"],
      open: verdict === "failed" || verdict === "unchecked" || hasNewKey,
    },
    h("summary", {}, TITLES[verdict], gist && [". ", h("span", { class: "aside" }, gist)]),
    h(
      "div",
      { class: "stack", tabindex: 0, role: "group", "aria-label": "What was checked" },
      hasNewKey && [
        h("p", {}, UNKNOWN_KEY),
        button("Trust the new key", trust, { class: "small" }),
      ],
      checkList(details),
      details === answers && h("p", { class: "aside" }, ELSEWHERE),
    ),
  );
}

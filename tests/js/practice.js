// Prints the `practice` that practiceDeal makes of each case, or why it will not.

import { readFileSync } from "node:fs";

import { practiceDeal } from "../../client/js/practice.js";

function outcomeOf([ruleset, deal]) {
  try {
    return practiceDeal(ruleset, deal);
  } catch ({ code, message }) {
    return { code, message };
  }
}

console.log(JSON.stringify(JSON.parse(readFileSync(0, "utf8")).map(outcomeOf)));

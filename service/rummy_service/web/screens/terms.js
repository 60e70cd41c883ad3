// A table's house rules, rating and clock, in one line.

/** @import { Api, View } from "../types.js" */
/** @import { Table } from "../rules/types.js" */

import { duration } from "../lib/time.js";
import { houseRules } from "../rules/table-rules.js";

/**
 * @type {(game: Table & Pick<View, "rated" | "turn_seconds">,
 *   ruleset: Api["Ruleset"] | undefined) => string}
 */
export function terms(game, ruleset) {
  const { rated, turn_seconds: seconds } = game;
  return [
    ...houseRules(game, ruleset),
    ...(rated ? ["Rated"] : []),
    seconds ? `${duration(seconds)} a turn` : "No clock",
  ].join(" · ");
}

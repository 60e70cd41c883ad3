// Setting a table and sitting down.

import { CheckFailed } from "/client/index.js";
import { client, everyPage } from "./api.js";

let known;

export const rulesets = () => (known ??= everyPage("/rulesets").catch((error) => {
  known = undefined;
  throw error;
}));

export const optionsOf = (ruleset) => ({ ...ruleset?.options, ...ruleset?.more_options });

export const rulesetName = async (id) => (await rulesets()).find((each) => each.id === id)?.name ?? id;

// A table that fails its check is opened all the same, since its page shows the finding.
export async function createAndSit(asked) {
  try {
    return await client.create(asked);
  } catch (error) {
    if (error instanceof CheckFailed) return client.game(error.game);
    throw error;
  }
}

// Setting a table and sitting down.

import { keep, kept } from "../proof/kept.js";
import { call, everyPage, randomHex, signIn } from "./api.js";

let known;

export const rulesets = () => (known ??= everyPage("/rulesets"));

export const rulesetName = async (id) => (await rulesets()).find((each) => each.id === id).name;

// The commitment is noted before the entropy is drawn: that order is what makes the deal fair.
export async function sit(view, invite) {
  await signIn();
  const entropy = randomHex(32);
  const seated = await call(`/games/${view.id}/seats`, { invite, entropy });
  keep(view.id, { ...kept(view.id), commitment: view.commitment, entropy });
  return seated;
}

export async function createAndSit(asked) {
  await signIn();
  return sit(await call("/games", asked));
}

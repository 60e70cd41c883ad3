// What this browser keeps of a game: its entropy, its receipts, and the cards that it was shown.

import { stored } from "../lib/api.js";

const GAMES_KEPT = 100;

export const kept = (id) => stored.get(`game.${id}`) ?? { receipts: {}, shown: {}, checks: {} };

export function keep(id, record) {
  const games = [id, ...(stored.get("games") ?? []).filter((each) => each !== id)];
  for (const old of games.splice(GAMES_KEPT)) localStorage.removeItem(`rummy.game.${old}`);
  stored.set("games", games);
  stored.set(`game.${id}`, record);
}

export function noteView(view) {
  if (!view.you) return;
  const record = kept(view.id);
  // A receipt is replaced only by a later one of the same hand, which covers all that it did.
  if (view.receipt?.seq > (record.receipts[view.hand]?.seq ?? 0)) record.receipts[view.hand] = view.receipt;
  if (!record.checks[view.hand]) (record.shown[view.hand] ??= {})[view.seq] ??= view.you.cards.join(" ");
  keep(view.id, record);
}

export function noteCheck(id, hand, checks) {
  const record = kept(id);
  record.checks[hand] = checks;
  delete record.shown[hand];
  keep(id, record);
}

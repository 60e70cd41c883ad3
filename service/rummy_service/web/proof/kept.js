// What this browser keeps of a game: its entropy, its receipts, and the cards that it was shown.

import { stored } from "../lib/api.js";
import { sorted } from "../lib/cards.js";

const GAMES_KEPT = 100;

export const kept = (id) => stored.get(`game.${id}`) ?? { receipts: {}, shown: {}, checks: {} };

export function keep(id, record) {
  const games = [id, ...(stored.get("games") ?? []).filter((each) => each !== id)];
  for (const old of games.splice(GAMES_KEPT)) localStorage.removeItem(`rummy.game.${old}`);
  stored.set("games", games);
  stored.set(`game.${id}`, record);
}

// The cards on show at one moment: in the hand, on the pile and in melds.
export const sight = (hand, pile, melded) => [sorted(hand), pile, sorted(melded)].join("|");

export function noteView(view) {
  if (!view.you) return;
  const record = kept(view.id);
  // A receipt is replaced only by a later one of the same hand, which covers all that it did.
  if (view.receipt?.seq > (record.receipts[view.hand]?.seq ?? 0)) record.receipts[view.hand] = view.receipt;
  const seen = sight(view.you.cards, view.discard_pile, view.melds.flatMap(({ cards }) => cards));
  if (!record.checks[view.hand]) (record.shown[view.hand] ??= {})[view.seq] ??= seen;
  keep(view.id, record);
}

export function noteCheck(id, hand, checks) {
  const record = kept(id);
  record.checks[hand] = checks;
  delete record.shown[hand];
  keep(id, record);
}

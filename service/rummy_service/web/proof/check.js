// Checking a finished hand in the browser, without taking the server's word for anything.

import { sorted, without } from "../lib/cards.js";
import { commitmentOf, dealOf, dice, hashOf, isGenuine } from "./fair-deal.js";
import { kept, noteCheck, sight } from "./kept.js";

// Each check is {ok, text}. `ok` is null where this browser has nothing to check with.
export async function checkedHand(events, hand, seat) {
  const { game } = events[0];
  const checks = kept(game).checks[hand] ?? (await checkHand(events, hand, seat, kept(game)));
  if (seat !== undefined) noteCheck(game, hand, checks);
  return checks;
}

async function checkHand(events, hand, seat, record) {
  if (!crypto.subtle) return [{ ok: null, text: "Browsers check hands only over HTTPS or on localhost." }];
  const ended = events.find(({ type, data }) => type === "hand_ended" && data.hand === hand);
  const entropy = [];
  for (const { type, data } of events) if (type === "seat_taken") entropy[data.seat] = data.entropy;
  const source = { seed: ended.data.seed, game: ended.game, hand, entropy };
  const unreadable = () => ({ ok: false, text: "The hand's events do not fit its cards." });
  return Promise.all([
    checkChain(events, Object.values(record.receipts)),
    checkCommitment(events[0].data, source, record),
    checkEntropy(entropy[seat], record),
    checkCards(events.slice(0, ended.seq), source, seat, record.shown[hand]).catch(unreadable),
  ]);
}

async function checkChain(events, receipts) {
  let prev = "0".repeat(64);
  for (const [index, event] of events.entries()) {
    if (event.seq !== index + 1 || event.prev !== prev || event.hash !== (await hashOf(event))) {
      return { ok: false, text: `The record is broken at event ${index + 1}.` };
    }
    prev = event.hash;
  }
  const due = receipts.filter(({ seq }) => seq <= events.length);
  for (const receipt of due) {
    if (receipt.hash !== events[receipt.seq - 1].hash || (await isGenuine(receipt)) === false) {
      return { ok: false, text: `The record does not match your receipt for event ${receipt.seq}.` };
    }
  }
  return { ok: true, text: `The record is unbroken${due.length ? ", and matches your receipts" : ""}.` };
}

async function checkCommitment(setup, { seed, hand }, record) {
  const ok = (await commitmentOf(seed, hand)) === (record.commitment ?? setup.commitment);
  if (ok && !record.commitment) return { ok: null, text: "The seed fits the record's commitment, but this browser did not see that made." };
  return { ok, text: `The seed is ${ok ? "" : "not "}the one that the server committed to before anyone sat.` };
}

function checkEntropy(recorded, record) {
  if (!record.entropy) return { ok: null, text: "This browser added no randomness to the shuffle." };
  const ok = recorded === record.entropy;
  return { ok, text: `Your own randomness ${ok ? "is recorded for" : "was left out of"} the shuffle.` };
}

// Deals the hand again from its seed, and follows every card to the end.
async function checkCards(events, source, seat, shown = {}) {
  const { practice, seats } = events[0].data;
  const dealt = events.findLast(({ type }) => type === "hand_dealt");
  const first = events.find(({ type }) => type === "hand_dealt").data.dealer;
  const drawn = practice?.dealer ?? (source.hand === 1 ? await (await dice(source, "dealer")).below(seats) : first);
  const stacked = practice?.decks[source.hand - 1];
  const table = { ...(await dealOf(source, dealt.data, stacked)), melded: [], reshuffles: 0 };
  const same = (a, b) => String(sorted(a)) === String(sorted(b));
  const wrong = (seq) => ({ ok: false, text: `The cards at event ${seq} are not those that the seed gives.` });

  if (dealt.data.dealer !== (drawn + source.hand - 1) % seats || dealt.data.upcard !== table.pile[0]) return wrong(dealt.seq);
  for (const event of events.slice(dealt.seq - 1)) {
    const { card, cards } = event.private ?? {};
    if ((card && card !== table.stock[0]) || (cards && !same(cards, table.hands[seat]))) return wrong(event.seq);
    if (event.type === "discard_taken" && !same(event.data.cards, table.pile.slice(-event.data.cards.length))) return wrong(event.seq);
    await moveCards(table, event, source);
    const seen = shown[event.seq];
    if (table.hands.includes(null) || (seen && seen !== sight(table.hands[seat], table.pile, table.melded))) return wrong(event.seq);
  }
  const { seq, data } = events.at(-1);
  if (!data.cards_left.every((cards, each) => same(cards, table.hands[each]))) return wrong(seq);
  const which = Object.keys(shown).length ? "Every card that you were shown" : "Every card played";
  return { ok: true, text: `${which} follows from ${stacked ? "the practice deck" : "that shuffle"}.` };
}

async function moveCards(table, { type, data }, source) {
  const { hands } = table;
  switch (type) {
    case "stock_drawn":
      return hands[data.seat].push(table.stock.shift());
    case "discard_taken":
      return hands[data.seat].push(...table.pile.splice(-data.cards.length));
    case "melded":
    case "laid_off":
      table.melded.push(...data.cards);
      return (hands[data.seat] = without(hands[data.seat], data.cards));
    case "joker_swapped":
      table.melded = without([...table.melded, data.card], ["JK"]);
      return (hands[data.seat] = without([...hands[data.seat], "JK"], [data.card]));
    case "discarded":
    case "knocked":
      table.pile.push(data.card);
      return (hands[data.seat] = without(hands[data.seat], [data.card]));
    case "stock_reshuffled": {
      const { shuffle } = await dice(source, `reshuffle-${++table.reshuffles}`);
      return (table.stock = await shuffle(table.pile.splice(0, table.pile.length - 1)));
    }
  }
}

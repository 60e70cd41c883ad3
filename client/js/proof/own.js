// Compares what one player sent and was shown with the record.

/** @import { GameEvent, Kept, Sent } from "../types.js" */
/** @import { GameRecord } from "./record.js" */

import { eventsCaused } from "./commands.js";
import { demand } from "./fault.js";
import { seatOf } from "./lobby.js";
import { botsFingerprint, handFingerprint } from "./fingerprints.js";
import { transferIn } from "./transfers.js";

/** @type {(record: GameRecord, kept: Kept) => void} */
export function checkReveal({ chain }, { reveal }) {
  if (!reveal) return;
  demand(
    chain[reveal.seq - 1]?.hash === reveal.hash,
    "forked",
    reveal.seq,
    "The table was set again after you had revealed your randomness.",
  );
}

/** @type {(record: GameRecord, kept: Kept) => void} */
export function checkSent({ chain, moments, lobby }, { sent, player }) {
  /** @type {(move: Sent, event: GameEvent) => boolean} */
  const stands = ({ command, signature }, { seq, last, data }) =>
    data.seat === seatOf(moments[seq - 1].seats, player) &&
    data.by === "player" &&
    data.signed?.signature === signature &&
    eventsCaused(command, chain.slice(seq - 1, last), lobby?.setup) > 0;
  for (const move of sent) {
    const { seq, acceptedAt: at, refusedAt, signature } = move;
    if (at && (at <= moments.length || at > chain.length)) {
      demand(
        at > seq && chain[at - 1] && stands(move, chain[at - 1]),
        "wrong_move",
        at,
        `The server accepted your move, but event ${at} records another.`,
      );
    }
    const used =
      signature &&
      refusedAt &&
      chain.slice(refusedAt).find(({ data }) => data.signed?.signature === signature);
    if (used)
      demand(
        false,
        "wrong_move",
        used.seq,
        `The server refused a move of yours, and then played it at event ${used.seq}.`,
      );
  }
}

/** @type {(record: GameRecord, kept: Kept) => void} */
export function checkViews({ chain, moments }, { shown, player }) {
  for (const { seq, seat, table, bots, cards, hand } of shown) {
    demand(
      seq <= chain.length,
      "wrong_view",
      seq,
      `You were shown event ${seq}, and the record stops before it.`,
    );
    const moment = moments[seq - 1];
    if (!moment) continue;
    demand(
      bots === undefined || bots === botsFingerprint(moment.seats),
      "wrong_view",
      seq,
      `The bots that you were shown at event ${seq} are not those of the record.`,
    );
    // A view with no seat may date from before this device signed in.
    demand(
      [null, seatOf(moment.seats, player)].includes(seat) && table === moment.table,
      "wrong_view",
      seq,
      `The seats or scores that you were shown at event ${seq} are not those of the record.`,
    );
    const { layout } = moment;
    demand(
      !layout ||
        (cards === layout.open && hand === handFingerprint(layout.hands[seat ?? -1] ?? [])),
      "wrong_view",
      seq,
      `The cards that you were shown at event ${seq} are not those that the shuffle gives.`,
    );
  }
}

/** @type {(record: GameRecord, kept: Kept) => void} */
export function checkPrivateCards({ chain, moments, lobby }, { player }) {
  const seat = seatOf(lobby?.seats ?? [], player);
  if (seat === null) return;
  for (const { seq, type, data, private: told } of chain.filter(Boolean)) {
    const hand = moments[seq - 1]?.layout?.hands[seat];
    const source = hand && data.seat === seat && transferIn({ type, data })?.source;
    const isWholeHand = type === "hand_dealt" || source === "foot";
    if (!hand || !(isWholeHand || source === "stock")) continue;
    const isDue = isWholeHand ? String(told?.cards) === String(hand) : told?.card === hand.at(-1);
    demand(
      isDue,
      "wrong_view",
      seq,
      `The cards that you were given at event ${seq} are not those that the shuffle gives.`,
    );
  }
}

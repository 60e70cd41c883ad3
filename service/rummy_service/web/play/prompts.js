// What the table tells a player to do, or that it waits for.

/** @import { GameEvent, View } from "../types.js" */

import { hasOffers } from "../board/offer.js";
import { dated } from "../lib/time.js";

const STOPPED = {
  host: "The host stopped the game.",
  tournament: "The tournament stopped the game.",
  operator: "The operator stopped the game.",
  clock: "The game was stopped, as nobody came back.",
};

/** @param {View} view */
export const ending = ({ stopped_by: by, winners, ruled, tournament }) =>
  (by ? STOPPED[tournament && by === "host" ? "tournament" : by] : "The game is over.") +
  (winners.length || ruled ? "" : " Nobody wins.");

/**
 * What becomes of the player if a drop costs that much.
 * @type {(view: View, points: number) => string}
 */
function afterADrop({ you, seats, hand, options: { target, hands } }, points) {
  const { score, rejoins_left: rejoins } = seats[you?.seat ?? 0];
  const total = `That takes you to ${score + points}`;
  if (hand === hands) return `${total}, and this is the last hand.`;
  if (typeof target !== "number" || score + points < target)
    return "You are back in with the next deal.";
  return rejoins
    ? `${total}, so you are out unless two others stay in and you can rejoin.`
    : `${total}, which puts you out of the game.`;
}

/** @param {View} view */
export const dropWarning = (view) =>
  `A drop gives up this hand. ${afterADrop(view, view.you?.drop_points ?? 0)}`;

/**
 * Why the player has no move, or null if they have one.
 * @type {(view: View, events: GameEvent[]) => string | null}
 */
export function waiting(view, events) {
  const own = view.you && view.seats[view.you.seat];
  if (view.status === "finished") return ending(view);
  if (view.stops_at) {
    const paused = own?.away
      ? "You are away, and the game is paused"
      : "The game is paused while its players are away";
    return `${paused}. It will be stopped on ${dated(view.stops_at)} if nobody comes back.`;
  }
  if (own?.away)
    return "You missed two turns, so you are marked away. A bot plays for you until you are back.";
  if (own?.resigned) {
    const wasByClock = events.some(
      (each) => each.type === "resigned" && each.data.seat === own.seat && each.data.by === "clock",
    );
    const cause = wasByClock
      ? "You were away for too long, and are out of this game"
      : "You resigned";
    return `${cause}. A bot plays your seat.`;
  }
  if (own?.eliminated) return "You are out of this game. You may stay and watch.";
  if (own?.dropped) {
    const drops = events.flatMap((each) => (each.type === "dropped" ? each.data : []));
    const drop = drops.findLast(({ seat }) => seat === own.seat);
    return `You dropped. ${afterADrop(view, drop?.points ?? 0)}`;
  }
  if (view.you?.legal.length) return null;
  const others = view.to_act.filter((seat) => seat !== own?.seat);
  if (view.phase === "ask" && others.length)
    return `Waiting for seat ${others[0]} to say yes or no…`;
  return others.length
    ? `Waiting for ${others.map((seat) => `seat ${seat}`).join(" and ")}…`
    : "One moment…";
}

export const FIRST_TURN = "Nobody may knock in their first turn of a hand.";

/** @type {(view: View, types: string[]) => boolean} */
const allows = ({ you }, types) => Boolean(you?.legal.some(({ type }) => types.includes(type)));

/** Whether a house rule bars a knock, which nothing else would. @param {View} view */
export const isFirstTurn = (view) =>
  Boolean(view.options.first_round) && view.phase === "play" && !allows(view, ["knock"]);

/** @param {View} view */
function offerTask(view) {
  const { phase, on_offer: card, stock_count: stock } = view;
  const mayForce = allows(view, ["force"]);
  if (phase === "play") return mayForce ? "Discard, or force a marked card." : "Discard a card.";
  if (phase === "forced") return `${card} is forced on you. You must meld it.`;
  if (!card) return "Your turn. Turn up a card.";
  const uses = [allows(view, ["arrange"]) && "meld it", mayForce && "force it"].filter(Boolean);
  const refusal =
    phase === "turned" ? "pass it" : stock ? "turn up the next" : "pass to end the hand";
  return uses.length
    ? `${card} is yours: ${uses.join(", ")}, or ${refusal}.`
    : `You cannot use ${card}, so ${refusal}.`;
}

/** @param {View} view */
export function task(view) {
  if (hasOffers(view)) return offerTask(view);
  if (view.phase === "ask") return `Seat ${view.turn} asks: may I go out?`;
  const answer = { given: "Your partner says yes. ", refused: "Your partner says no. " };
  const { permission } = view;
  const isAnswered = permission === "given" || permission === "refused";
  return isAnswered
    ? answer[permission] + drawOrPlay(view).replace("Your turn. ", "")
    : drawOrPlay(view);
}

/** @param {View} view */
function drawOrPlay(view) {
  const { phase, you, discard_pile: pile, stock_count: stock } = view;
  const may = (/** @type {string[]} */ ...types) => allows(view, types);
  if (phase === "offer") return "Your turn. Take the upcard, or pass.";
  if (phase === "buy") return `Buy ${pile.at(-1)}? It comes with one more card.`;
  if (phase === "draw" && !stock) {
    const choices = may("take_discard") ? "Take from the pile, or pass" : "Pass";
    return may("pass")
      ? `The stock is empty. ${choices} to end the hand.`
      : "The stock is empty. Take from the pile.";
  }
  if (phase === "draw")
    return `Your turn. Draw from the stock${may("take_discard") ? ", or take from the pile" : ""}.`;
  if (may("declare")) return "Your cards are all in groups. You can declare.";
  if (you?.legal.some((each) => each.type === "knock" && !each.card))
    return "All eleven cards are in melds. You have Big Gin.";
  if (isFirstTurn(view)) return "Discard a card. Nobody may knock in their first turn.";
  if (may("knock")) return "Discard a card, or knock.";
  if (may("go_down")) return "You can go down. End with a discard.";
  return may("meld", "lay_off", "swap_joker")
    ? "Play the marked cards if you like, then discard."
    : "Discard a card.";
}

// Matches a command to the events that it causes. It does not check that the move is legal.

/** @import { Command, GameEvent, Json } from "../types.js" */

import { areSame, sorted } from "./cards.js";
import { dealingOf } from "./rulesets.js";

/** @param {string[][]} melds */
const inAnyOrder = (melds) =>
  melds
    .map((meld) => sorted(meld).join(" "))
    .sort()
    .join();

/**
 * Returns how many of the leading `events` the command caused, or 0 if they record another command.
 * @param {Command} command
 * @param {GameEvent[]} events
 * @param {Json} [setup]
 * @returns {number}
 */
export function eventsCaused(command, events, setup) {
  if (!events.length) return 0;
  const [{ type, data }, ...rest] = events;
  const {
    draws = 1,
    builds = false,
    showsBestMelds = false,
  } = (setup && dealingOf(setup, 1)) ?? {};
  switch (`${command.type} ${type}`) {
    case "resign resigned":
    case "return returned":
    case "pass passed":
    case "drop dropped":
    case "buy buy_asked":
    case "ask partner_asked":
    case "draw_stock card_turned":
    case "draw_stock discard_declined":
      return 1;
    case "answer partner_answered":
      return Number(command.allow === data.allow);
    case "arrange arranged":
      return Number(inAnyOrder(command.melds) === inAnyOrder(data.melds));
    case "draw_stock stock_drawn":
      return rest[0]?.type === type ? draws : 1;
    case "reveal entropy_revealed":
      return Number(command.entropy === data.entropy);
    case "discard discarded":
    case "force forced":
    case "declare declared":
      return Number(command.card === data.card);
    case "knock knocked":
    case "knock big_gin_shown":
      return Number(
        (command.card ?? undefined) === data.card &&
          (showsBestMelds || inAnyOrder(command.melds ?? data.melds) === inAnyOrder(data.melds)),
      );
    case "swap_joker joker_swapped":
      return Number(command.card === data.card && command.meld === data.meld);
    case "swap_joker joker_freed":
      return command.play && command.meld === data.meld && areSame(command.cards ?? [], data.cards)
        ? withPlay(command.play, rest)
        : 0;
    case "meld melded":
      return Number(areSame(command.cards, data.cards));
    case "lay_off laid_off": {
      const isSameEnd = !command.end || !data.end || command.end === data.end;
      return Number(areSame(command.cards, data.cards) && command.meld === data.meld && isSameEnd);
    }
    case "take_discard discard_taken":
      if ((command.count ?? 1) !== data.cards.length && !(builds && (command.count ?? 1) === 1))
        return 0;
      return command.play ? withPlay(command.play, rest) : 1;
    case "go_down went_down": {
      const melded = rest
        .slice(0, data.melds.length)
        .map((each) => (each.type === "melded" ? each.data.cards : []));
      const isSame = [data.melds, melded].every(
        (melds) => inAnyOrder(melds) === inAnyOrder(command.melds),
      );
      return isSame ? 1 + melded.length : 0;
    }
    default:
      return 0;
  }
}

/** @type {(play: Command, rest: GameEvent[]) => number} */
function withPlay(play, rest) {
  const caused = ["meld", "lay_off", "go_down"].includes(play.type) ? eventsCaused(play, rest) : 0;
  return caused && 1 + caused;
}

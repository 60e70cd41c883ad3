// Live events and legal commands as sentences, in the notation that `prose` draws.

const list = (cards) => cards.join(" ");

export function tell({ type, data, private: own }) {
  const who = `Seat ${data.seat}${data.by === "clock" ? ", out of time," : ""}`;
  const earning = data.points ? ` for ${data.points}` : "";
  switch (type) {
    case "hand_dealt": return `Seat ${data.dealer} deals hand ${data.hand} and turns up ${data.upcard}.`;
    case "stock_drawn": return `${who} draws ${own?.card ?? "from the stock"}.`;
    case "discard_taken": return `${who} ${data.seat === data.next.turn ? "takes" : "buys"} ${list(data.cards)}.`;
    case "melded": return `${who} melds ${list(data.cards)}${earning}.`;
    case "laid_off": return `${who} lays off ${list(data.cards)}${earning}.`;
    case "discarded": return `${who} discards ${data.card}.`;
    case "knocked": return `${who} knocks, throwing ${data.card}.`;
    case "passed": return `${who} passes.`;
    case "discard_declined": return `${who} declines the discard.`;
    case "buy_asked": return `${who} asks to buy it.`;
    case "went_down": return `${who} goes down.`;
    case "joker_swapped": return `${who} swaps ${data.card} for a joker.`;
    case "resigned": return `${who} resigns.`;
    case "stock_reshuffled": return "The discards are shuffled into a new stock.";
    case "hand_ended": return `Hand ${data.hand} is over.`;
    case "game_ended": return `The game is won by ${data.winners.map((seat) => `seat ${seat}`).join(" and ")}.`;
    default: return null;
  }
}

export function label(command, view) {
  const onto = (id) => {
    const { cards, kind } = view.melds[id - 1];
    if (cards.length <= 3) return list(cards);
    return kind === "run" ? `${cards[0]} to ${cards.at(-1)}` : `the set of ${cards[0]}`;
  };
  switch (command.type) {
    case "draw_stock": return "Draw from the stock";
    case "take_discard": {
      const { count = 1, play } = command;
      const take = `Take ${count > 1 ? `${count} cards` : view.discard_pile.at(-1)}`;
      return play ? `${take} and ${label(play, view).replace(/^./, (first) => first.toLowerCase())}` : take;
    }
    case "meld": return `Meld ${list(command.cards)}`;
    case "lay_off": return `Lay off ${list(command.cards)} ${{ low: "below", high: "above" }[command.end] ?? "on"} ${onto(command.meld)}`;
    case "discard": return `Discard ${command.card}`;
    case "knock": return `Knock with ${command.card}`;
    case "go_down": return `Go down with ${command.melds.map(list).join(" + ")}`;
    case "swap_joker": return `Swap ${command.card} for a joker`;
    case "buy": return `Buy ${view.discard_pile.at(-1)}`;
    default: return "Pass";
  }
}

export function prompt(view) {
  if (view.status === "finished") return "The game is over.";
  if (view.you && view.seats[view.you.seat].resigned) return "You resigned. A bot plays your seat.";
  if (!view.you?.legal.length) {
    const others = view.to_act.filter((seat) => seat !== view.you?.seat);
    return others.length ? `Waiting for ${others.map((seat) => `seat ${seat}`).join(" and ")}…` : "One moment…";
  }
  return {
    draw: "Your turn. Draw a card.",
    offer: "Your turn. Take the upcard, or pass.",
    play: "Your turn. Play, then discard.",
    buy: `Buy ${view.discard_pile.at(-1)}? It comes with one more card.`,
  }[view.phase];
}

// Most of the server's reasons are fit for a player. These few speak to a programmer.
export function explain({ code, message }) {
  return {
    discard_must_be_played: "You may take that only if you can play it at once.",
    stale_view: "The table changed just as you moved. Please look again.",
  }[code] ?? message;
}

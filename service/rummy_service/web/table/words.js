// Live events and legal commands as sentences, in the notation that `prose` draws.

const list = (cards) => cards.join(" ");

const LOBBY_EVENTS = ["game_created", "seat_taken", "entropy_revealed", "seat_left", "seat_freed", "game_cancelled"];

export function tell({ type, text }) {
  return LOBBY_EVENTS.includes(type) ? null : text;
}

export function label(command, view) {
  const onto = (id) => {
    const { cards, kind } = view.melds[id - 1];
    if (cards.length <= 3) return list(cards);
    return kind === "run" ? `${cards[0]} to ${cards.at(-1)}` : `the set of ${cards[0]}`;
  };
  const andThen = (play) => (play ? ` and ${label(play, view).replace(/^./, (first) => first.toLowerCase())}` : "");
  switch (command.type) {
    case "draw_stock": return "Draw from the stock";
    case "take_discard": {
      const { count = 1, play } = command;
      const take = `Take ${count > 1 ? `${count} cards` : view.discard_pile.at(-1)}`;
      return take + andThen(play);
    }
    case "meld": return `Meld ${list(command.cards)}`;
    case "lay_off": return `Lay off ${list(command.cards)} ${{ low: "below", high: "above" }[command.end] ?? "on"} ${onto(command.meld)}`;
    case "discard": return `Discard ${command.card}`;
    case "knock": return `Knock with ${command.card}`;
    case "go_down": return `Go down with ${command.melds.map(list).join(" + ")}`;
    case "declare": return `Declare with ${command.card}`;
    case "drop": return `Drop for ${view.you.drop_points}`;
    case "swap_joker": return `Swap ${list(command.cards ?? [command.card])} for a joker${andThen(command.play)}`;
    case "buy": return `Buy ${view.discard_pile.at(-1)}`;
    default: return "Pass";
  }
}

const STOPPED = {
  host: "The host stopped the game.",
  operator: "The operator stopped the game.",
  clock: "The game was stopped, as nobody came back.",
};

export function prompt(view, events = []) {
  if (view.status === "finished") return `${STOPPED[view.stopped_by] ?? "The game is over."}${view.winners.length ? "" : " Nobody wins."}`;
  if (view.stops_at) {
    const when = new Date(view.stops_at).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    return `${view.seats[view.you?.seat]?.away ? "You are away, and the game is paused" : "The game is paused while its players are away"}. It will be stopped on ${when} if nobody comes back.`;
  }
  if (view.seats[view.you?.seat]?.away) return "You missed two turns, so you are marked away. A bot plays for you until you are back.";
  const resignation = events.slice(0, view.seq).find(({ type, data }) => type === "resigned" && data.seat === view.you?.seat);
  if (resignation?.data.by === "clock") return "You were away for too long, and are out of this game. A bot plays your seat.";
  if (view.seats[view.you?.seat]?.eliminated) return "You are out of this game. You may stay and watch.";
  if (view.seats[view.you?.seat]?.dropped) return "You dropped. You are back in with the next deal.";
  if (view.you && view.seats[view.you.seat].resigned) return "You resigned. A bot plays your seat.";
  if (!view.you?.legal.length) {
    const others = view.to_act.filter((seat) => seat !== view.you?.seat);
    return others.length ? `Waiting for ${others.map((seat) => `seat ${seat}`).join(" and ")}…` : "One moment…";
  }
  return {
    draw: "Your turn. Draw a card.",
    offer: "Your turn. Take the upcard, or pass.",
    play: view.you.legal.some(({ type }) => type === "declare") ? "All your cards are in groups. You can declare."
      : view.you.melds ? "Your turn. Discard a card." : "Your turn. Play, then discard.",
    buy: `Buy ${view.discard_pile.at(-1)}? It comes with one more card.`,
  }[view.phase];
}

// Most of the server's reasons are fit for a player. These few speak to a programmer.
export function explain({ code, message }) {
  return {
    discard_must_be_played: message.includes("`") ? "You may take that only if you can play it at once." : message,
    stale_view: "The table changed just as you moved. Please look again.",
  }[code] ?? message;
}

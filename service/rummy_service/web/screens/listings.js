// A game as a row in a list.

/** @import { Child, Listing } from "../types.js" */

import { me } from "../lib/api.js";
import { seatNames } from "../lib/cards.js";
import { h } from "../lib/dom.js";
import { rulesetName, rulesets } from "../lib/games.js";
import { rulingLine } from "../lib/rulings.js";
import { counted, dated } from "../lib/time.js";
import { placeOf, tournamentAddress } from "../lib/tournaments.js";

/**
 * Returns the game's state for the viewer, and the action that they can take.
 * @type {(game: Listing) => [state: string, action?: string, address?: string]}
 */
function standing({
  id,
  status,
  seats,
  to_act: toAct,
  to_reveal: toReveal,
  free_seats: free,
  winners,
  tournament,
}) {
  const own = seats.find(({ player }) => player && player === me()?.id);
  if (status === "cancelled") return ["cancelled"];
  if (status === "finished")
    return [
      own?.resigned
        ? "you resigned"
        : winners.includes(own?.seat ?? -1)
          ? "you won"
          : winners.length
            ? "finished"
            : "no winner",
      "Replay",
      `replay/${id}`,
    ];
  if (status === "waiting" && own)
    return [toReveal.includes(own.seat) ? "waits for you" : "waiting", "Open", `game/${id}`];
  if (status === "waiting" && tournament) return ["waits for you", "Sit", `game/${id}?sit`];
  if (status === "waiting")
    return [free === 0 ? "reserved" : `${counted(free, "seat")} free`, "Join", `game/${id}?join`];
  if (!own || own.resigned || own.eliminated)
    return [
      own ? (own.resigned ? "you resigned" : "you are out") : "in progress",
      "Watch",
      `game/${id}`,
    ];
  return [toAct.includes(own.seat) ? "your turn" : "in progress", "Resume", `game/${id}`];
}

/** @type {(game: Listing, instead?: Child) => Promise<HTMLElement>} */
export async function gameRow(game, instead) {
  const sitters = seatNames(game.seats).filter(
    (_, seat) => game.seats[seat].player || game.seats[seat].bot,
  );
  const inPairs =
    game.status !== "waiting" &&
    (await rulesets())
      .find(({ id }) => id === game.ruleset)
      ?.seats.partners.includes(sitters.length);
  const seats = [...sitters.keys()];
  const sides = inPairs
    ? [0, 1].map((side) => seats.filter((seat) => seat % 2 === side))
    : seats.map((seat) => [seat]);
  const names = sides.flat().map((seat) => sitters[seat]);
  const before = (/** @type {number} */ index) =>
    !inPairs ? ", " : index === names.length / 2 ? " against " : " and ";
  const [played, action, address] = standing(game);
  const isOverruled = game.status === "finished" && game.ruled && game.ruled.type !== "stands";
  const state = isOverruled && played !== "finished" ? `as played, ${played}` : played;
  const series =
    game.series &&
    h(
      "a",
      { href: `#/standings?${new URLSearchParams({ host: game.host, series: game.series })}` },
      h("bdi", {}, game.series),
    );
  const place = placeOf(game.id);
  const operator = location.hash.startsWith("#/operator") ? 1 : undefined;
  const round =
    place &&
    h(
      "a",
      { href: tournamentAddress(place.tournament, { operator }) },
      `Tournament, round ${place.round}`,
    );
  return h(
    "li",
    {},
    h(
      "div",
      {},
      h(
        "p",
        { class: "clipped" },
        h("strong", {}, await rulesetName(game.ruleset)),
        game.name && [" · ", h("bdi", {}, game.name)],
        series && [" · ", series],
        round && [" · ", round],
      ),
      h(
        "p",
        { class: "aside" },
        [state, game.rated && "rated", game.practice && "practice", dated(game.created_at)]
          .filter(Boolean)
          .join(" · "),
      ),
      h(
        "p",
        { class: "aside clipped" },
        names.map((name, index) => [index > 0 && before(index), h("bdi", {}, name)]),
      ),
      rulingLine({ ...game, sides }, seatNames(game.seats)),
    ),
    instead ??
      (action &&
        h("a", { class: "button small", href: `#/${address}`, "data-key": game.id }, action)),
  );
}

// A game as a row in a list.

/** @import { Child, Listing } from "../types.js" */
/** @typedef {[state: Child, action?: string, address?: string]} Standing */

import { minus } from "../board/words.js";
import { me } from "../lib/api.js";
import { seatNames } from "../lib/cards.js";
import { h } from "../lib/dom.js";
import { rulesetName, rulesets } from "../lib/games.js";
import { listed, rulingLine } from "../lib/rulings.js";
import { counted, dated } from "../lib/time.js";
import { placeOf, tournamentAddress } from "../lib/tournaments.js";
import { houseRules } from "../rules/table-rules.js";

const MATCH_HOST = "server";

/** @param {Listing["seats"][0]} seat */
const isOwn = ({ player }) => Boolean(player) && player === me()?.id;

/**
 * Whether a waiting table is the player's own, or has a seat that is worth their taking.
 * @param {Listing} game
 */
export function isOpenToMe({ seats, abandoned, free_seats: free, host, invited }) {
  const id = me()?.id ?? "";
  return seats.some(isOwn) || (!abandoned && (free > 0 || host === id || invited.includes(id)));
}

/** @param {Listing["seats"][0]} own */
const howYouLeft = (own) => (own.resigned_away ? "you were away" : "you resigned");

/** @type {(game: Listing, names: string[]) => Child} */
function outcome({ seats, winners }, names) {
  const own = seats.find(isOwn);
  const won = winners.length > 0 && [listed(winners, names), " won"];
  if (winners.includes(own?.seat ?? -1)) return "you won";
  return own?.resigned ? [howYouLeft(own), won && [", ", won]] : won || "no winner";
}

/** @type {(game: Listing) => Standing} */
function whileWaiting({
  id,
  ruleset,
  host,
  seats,
  to_reveal: toReveal,
  free_seats: free,
  invited,
  abandoned,
  tournament,
}) {
  const own = seats.find(isOwn);
  if (abandoned) return ["a player has declined or left", "Open", `game/${id}`];
  if (own) return [toReveal.includes(own.seat) ? "waits for you" : "waiting", "Open", `game/${id}`];
  if (invited.includes(me()?.id ?? ""))
    return tournament
      ? ["waits for you", "Sit", `game/${id}?sit`]
      : ["waits for you", "Open", `game/${id}`];
  if (toReveal.length) return ["about to start", "Watch", `game/${id}`];
  if (free === 0) return ["seats reserved", "Open", `game/${id}`];
  const room = `${counted(free, "seat")} free`;
  // A quick match's own screen finds another table if the people at this one have gone.
  return host === MATCH_HOST
    ? [`quick match · ${room}`, "Join", `match?ruleset=${ruleset}&seats=${seats.length}`]
    : [room, "Join", `game/${id}?join`];
}

/** @type {(game: Listing, names: string[]) => Standing} */
function standing(game, names) {
  const { id, status, seats, to_act: toAct } = game;
  const own = seats.find(isOwn);
  if (status === "cancelled") return ["cancelled"];
  if (status === "finished") return [outcome(game, names), "Replay", `replay/${id}`];
  if (status === "waiting") return whileWaiting(game);
  if (!own) return ["in progress", "Watch", `game/${id}`];
  if (own.resigned || own.eliminated)
    return [own.resigned ? howYouLeft(own) : "you are out", "Watch", `game/${id}`];
  return [toAct.includes(own.seat) ? "your turn" : "in progress", "Resume", `game/${id}`];
}

/**
 * The seats that are taken, by side.
 * @type {(game: Listing) => Promise<number[][]>}
 */
async function sidesOf({ status, ruleset, seats }) {
  const taken = seats.flatMap(({ seat, player, bot }) => (player || bot ? seat : []));
  const partners = (await rulesets()).find(({ id }) => id === ruleset)?.seats.partners;
  return status !== "waiting" && taken.length === seats.length && partners?.includes(seats.length)
    ? [0, 1].map((side) => taken.filter((seat) => seat % 2 === side))
    : taken.map((seat) => [seat]);
}

/**
 * Who plays, with each side's score once there is one. A long name is cut, and a score never is.
 * @type {(game: Listing, sides: number[][], names: string[]) => Child}
 */
function players({ status, scores }, sides, names) {
  const hasScores = status === "finished" || scores.some(Boolean);
  const between = sides[0]?.length > 1 ? " against " : ", ";
  return sides.map((side, index) => [
    index > 0 && between,
    listed(side, names),
    hasScores && [" ", h("strong", {}, minus(scores[side[0]]))],
  ]);
}

/** @type {(game: Listing, instead?: Child) => Promise<HTMLElement>} */
export async function gameRow(game, instead) {
  const [names, sides] = [seatNames(game.seats), await sidesOf(game)];
  const [played, action, address] = standing(game, names);
  const isOverruled = game.status === "finished" && game.ruled && game.ruled.type !== "stands";
  const series =
    game.series &&
    h(
      "a",
      { href: `#/standings?${new URLSearchParams({ host: game.host, series: game.series })}` },
      h("bdi", {}, game.series),
    );
  const ruleset = (await rulesets()).find(({ id }) => id === game.ruleset);
  const rules = game.status === "waiting" ? houseRules(game, ruleset).join(" · ") : "";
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
        { class: "aside names" },
        isOverruled && "as played, ",
        played,
        [game.rated && "rated", game.practice && "practice", dated(game.created_at)].map(
          (detail) => detail && ` · ${detail}`,
        ),
      ),
      rules && h("p", { class: "aside clipped", title: rules }, rules),
      h("p", { class: "aside names" }, players(game, sides, names)),
      rulingLine({ ...game, sides }, names),
    ),
    instead ??
      (action &&
        h("a", { class: "button small", href: `#/${address}`, "data-key": game.id }, action)),
  );
}

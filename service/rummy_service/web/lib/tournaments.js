// The ids and addresses of tournaments and their games.

/** @import { Game } from "../types.js" */

/**
 * A game's id says where it belongs. Returns null for a game outside any tournament.
 * @param {string} game
 */
export function placeOf(game) {
  const [, tournament, round, table] = game.match(/^(t[0-9a-f]{16})_(\d+)_(\d+)_\d+$/) ?? [];
  return tournament ? { tournament, round: Number(round), table: Number(table) } : null;
}

/**
 * Adds a query to an address or a path, leaving out the parameters that have no value.
 * @type {(base: string, query: Record<string, string | number | null | undefined>) => string}
 */
export function withQuery(base, query) {
  const given = Object.entries(query).flatMap(([name, value]) =>
    value || value === 0 ? [[name, String(value)]] : [],
  );
  return given.length ? `${base}?${new URLSearchParams(given)}` : base;
}

/**
 * The parameters that let a spectator read a private game. A tournament's invite opens all its
 * games, but an ordinary table's opens only its waiting room.
 * @param {Pick<Game, "id" | "invite" | "shareCode">} game
 */
export const accessTo = ({ id, invite, shareCode }) => ({
  share: shareCode,
  invite: placeOf(id) ? invite : undefined,
});

/** @type {(id: string, query?: Parameters<typeof withQuery>[1]) => string} */
export const tournamentAddress = (id, query = {}) => withQuery(`#/tournament/${id}`, query);

/** Opening this address takes the seat that is kept for the player. @param {string} game */
export const seatAddress = (game) => `#/game/${game}?sit`;

// A tournament's terms, entries and figures in a player's words.

/** @import { Api, Child, Tournament } from "../types.js" */

import { h } from "../lib/dom.js";
import { counted } from "../lib/time.js";

/** @type {Record<Api["TournamentFormat"], { name: string, means: string }>} */
export const FORMATS = {
  swiss: {
    name: "Swiss",
    means: "Everybody plays every round, against others with about as many points.",
  },
  knockout: {
    name: "Knockout",
    means: "The better half of each table goes on, and the last table decides.",
  },
  round_robin: {
    name: "Round robin",
    means: "Everybody meets everybody else once. It takes up to 31 entries.",
  },
};

/** @param {Pick<Tournament, "name" | "format">} tournament */
export const titleOf = ({ name, format }) => name ?? `${FORMATS[format].name} tournament`;

/** @param {number} count */
export const entriesCounted = (count) => `${count} ${count === 1 ? "entry" : "entries"}`;

/** @type {(view: Tournament, entry: number) => string} */
export const entryName = ({ entries }, entry) =>
  entries[entry].names.map((name) => name ?? "A player").join(" & ");

/** @type {(view: Tournament, entry: number) => Child} */
export const entryLabel = (view, entry) => [
  h("bdi", {}, entryName(view, entry)),
  entry === view.you.entry && " (you)",
];

/** @type {(view: Tournament, entries: number[]) => Child} */
export const entriesListed = (view, entries) =>
  entries.map((entry, place) => [
    place > 0 && (place === entries.length - 1 ? " and " : ", "),
    entryLabel(view, entry),
  ]);

/** At larger tables, points come in thirds and the like. @param {number} points */
export const figure = (points) => String(Number(points.toFixed(2)));

/** @param {number} points */
export const pointsCounted = (points) => counted(Number(figure(points)), "point");

/** @type {Record<NonNullable<Api["TournamentEntry"]["withdrawn"]>, string>} */
export const WITHDRAWN_BY = {
  player: "Withdrew",
  director: "Removed by the director",
  operator: "Removed by the operator",
  forfeits: "Out by forfeit",
};

/** @param {Tournament} view */
export const hasEnded = ({ status }) => status === "finished" || status === "cancelled";

/** @param {Tournament} view */
export const isBetweenRounds = ({ status, rounds }) =>
  status === "playing" && Boolean(rounds.at(-1)?.ended_at);

/** The entries that have not been withdrawn. @param {Tournament} view */
export const stillEntered = ({ entries }) => entries.filter(({ withdrawn }) => !withdrawn);

/** @param {Tournament} view */
export const hasEntered = ({ you, entries }) => you.entry !== null && !entries[you.entry].withdrawn;

// The desk's ruling on a game: choosing its effect, with a dispute or without one.

/** @import { Api, Child, Screen, View } from "../types.js" */

import { call, everyPage } from "../lib/api.js";
import { seatNames } from "../lib/cards.js";
import { alertLine, attempt, field, h, redraw, select } from "../lib/dom.js";
import { rulesetName } from "../lib/games.js";
import { callAsOperator, operatorToken } from "../lib/operator.js";
import { hasCode } from "../lib/plain.js";
import { doing, listed, rulingLine, rulingWords } from "../lib/rulings.js";
import { dated } from "../lib/time.js";
import { tournamentAddress } from "../lib/tournaments.js";

/** Matches the id of a tournament, of one of its games, or of any other game. */
const ID = /\b(t[0-9a-f]{16}(_\d+){0,3}|[0-9a-f]{16})\b/;

/** @param {{ status: string }} game */
export const hasEnded = ({ status }) => status === "finished" || status === "cancelled";

/** @type {(view: View, names: string[]) => Child} */
function asPlayed({ status, winners }, names) {
  if (status === "cancelled") return "the table was cancelled";
  return winners.length ? doing(winners, names, "win") : "nobody wins";
}

/**
 * Says who wins if a side forfeits. Among several other sides, the server picks the best.
 * @type {(view: View, side: number[], names: string[]) => Child}
 */
function afterForfeit({ sides, winners }, side, names) {
  const kept = winners.filter((seat) => !side.includes(seat));
  const others = sides.filter((each) => each !== side);
  if (kept.length) return doing(kept, names, "still win");
  if (others.length > 1) return ["The best placed of ", listed(others.flat(), names), " wins"];
  return [others[0].length > 1 && "The side of ", listed(others[0], names), " wins"];
}

/**
 * Every effect that the game can be given, with its label and what it will do.
 * @type {(view: View) => { effect: Api["Effect"], label: string, does: Child }[]}
 */
function effectsFor(view) {
  const names = seatNames(view.seats);
  const forfeits = (view.status === "finished" ? view.sides : []).map((side) => ({
    effect: /** @type {const} */ ({ type: "forfeit", seat: side[0] }),
    label: `Forfeit by ${side.map((seat) => names[seat]).join(" and ")}`,
    does: [
      doing(side, names, "come"),
      " last, as if they had resigned at the end. ",
      afterForfeit(view, side, names),
      ".",
    ],
  }));
  return [
    { effect: { type: "void" }, label: "Void", does: "The game counts for nobody." },
    ...forfeits,
    {
      effect: { type: "stands" },
      label: "Stands",
      does: ["The game counts as it was played: ", asPlayed(view, names), "."],
    },
  ];
}

/** @param {View} view */
function whatFollows({ status, practice, rated, series, ruled, tournament }) {
  const following =
    status === "cancelled" || practice
      ? tournament
        ? "No record or rating changes."
        : "No figure changes, as a practice game or a cancelled table never counts."
      : `This changes the players' records${rated ? " and ratings" : ""}` +
        `${series ? ", and the series' standings" : ""}.`;
  return [
    ruled && "It replaces the last ruling. ",
    following,
    tournament && " It counts in the game's tournament too, where a void table may be set again.",
    " The players are told, and the ruling goes in the public log for good. " +
      "A later ruling can replace it.",
  ];
}

/**
 * A form's field for a ruling's effect, which says what the chosen one will do.
 * @param {View | null} view Null if the game cannot be read.
 * @param {{ isRequired?: boolean }} [options]
 * @returns {{ element: Child, chosen: () => Api["Effect"] | undefined }}
 */
export function effectField(view, { isRequired } = {}) {
  if (!view || !hasEnded(view)) {
    const why = view ? "has not ended" : "cannot be read";
    const text = `The game ${why}, so this ruling cannot change its result.`;
    return { element: h("p", { class: "aside" }, text), chosen: () => undefined };
  }
  const effects = effectsFor(view);
  const outlook = h("p", { class: "aside", role: "status" });
  const chosen = () => effects[choice.selectedIndex - 1];
  const explain = () =>
    redraw(
      outlook,
      chosen()
        ? [h("strong", {}, chosen().does), " ", whatFollows(view)]
        : !isRequired && "The game goes on counting as it does now.",
    );
  /** @type {HTMLSelectElement} */
  const choice = select(
    [
      ["", isRequired ? "Choose one" : "None"],
      ...effects.map(({ label }, index) => /** @type {[number, string]} */ ([index, label])),
    ],
    "",
    { required: isRequired, onchange: explain },
  );
  explain();
  return { element: [field("Effect", choice), outlook], chosen: () => chosen()?.effect };
}

/** Opens the desk's page for a game, given its id or any link to it. */
export function gameFinder() {
  const [alert, input] = [alertLine(), h("input", { required: true, autocomplete: "off" })];
  const onsubmit = attempt(alert, () => {
    const [id] = input.value.toLowerCase().match(ID) ?? [];
    if (!id) throw new Error("That has no game's id in it. An id is 16 letters and digits.");
    const isTournament = id.startsWith("t") && !id.includes("_");
    location.hash = isTournament ? tournamentAddress(id, { operator: 1 }) : `#/operator?game=${id}`;
  });
  return [
    h(
      "form",
      { class: "row bottom", onsubmit },
      field("A game's id, or a link to it", input),
      h("button", { class: "button" }, "Find"),
    ),
    alert,
  ];
}

/** @type {(view: View, onRuled: () => unknown) => HTMLElement} */
function rulingForm(view, onRuled) {
  const [alert, effect] = [alertLine(), effectField(view, { isRequired: true })];
  const note = h("textarea", { rows: 3, maxlength: 2000, required: true });
  const onsubmit = attempt(alert, async () => {
    const ruling = { effect: effect.chosen(), note: note.value };
    await call(`/games/${view.id}/rulings`, ruling, { token: operatorToken() });
    await onRuled();
  });
  return h(
    "form",
    { class: "panel", onsubmit },
    h("h2", {}, view.ruled ? "Rule again" : "Your ruling"),
    effect.element,
    field("Reasons, which only the game's own people can read", note),
    alert,
    h("button", { class: "button primary" }, "Rule"),
  );
}

/** @type {(rulings: Api["GameRuling"][], view: View, names: string[]) => Child} */
const pastRulings = (rulings, { sides }, names) =>
  rulings.length > 0 &&
  h(
    "section",
    { class: "panel", "aria-label": "Rulings" },
    h("h2", {}, "Rulings"),
    rulings
      .toReversed()
      .map(({ at, by, effect, note, dispute }, age) =>
        h(
          "div",
          { class: age > 0 && "aside" },
          h(
            "p",
            { class: "aside" },
            `By the ${by}, ${dated(at)}${age ? ", since replaced" : ""}`,
            by === "director" && " · It counts in the tournament only",
            dispute && [" · ", h("a", { href: `#/dispute/${dispute}?operator=1` }, "The dispute")],
          ),
          h(
            "p",
            { class: "ruling" },
            h("strong", {}, rulingWords({ ruled: effect, sides }, names)),
            " ",
            h("bdi", {}, note),
          ),
        ),
      ),
  );

/** @type {(screen: Screen, onRuled: () => unknown) => Promise<Child>} */
export async function gamePage({ query }, onRuled) {
  const path = `/games/${encodeURIComponent(query.get("game") ?? "")}`;
  /** @type {View | null} */
  const view = await callAsOperator(path).catch((error) =>
    hasCode(error, "not_found") ? null : Promise.reject(error),
  );
  if (!view)
    return h(
      "div",
      { class: "panel" },
      h("p", { role: "status" }, "There is no such game."),
      gameFinder(),
    );
  const names = seatNames(view.seats);
  const mayHaveRulings = view.ruled || view.tournament;
  const rulings = mayHaveRulings
    ? await everyPage(`${path}/rulings`, { token: operatorToken() })
    : [];
  const sitters = view.seats.flatMap(({ seat, player, bot }) => (player || bot ? seat : []));
  return [
    h(
      "section",
      { class: "panel" },
      h("h2", {}, await rulesetName(view.ruleset), view.name && [" · ", h("bdi", {}, view.name)]),
      h("p", {}, listed(sitters, names)),
      hasEnded(view)
        ? h("p", { class: "aside" }, "As played, ", asPlayed(view, names), ".")
        : h("p", { class: "aside" }, "The game has not ended. Stop it first, to rule on it."),
      rulingLine(view, names),
      h(
        "div",
        { class: "row" },
        h("a", { class: "button", href: `#/replay/${view.id}?operator=1` }, "Replay"),
        view.tournament &&
          h(
            "a",
            { class: "button", href: tournamentAddress(view.tournament, { operator: 1 }) },
            "Its tournament",
          ),
      ),
    ),
    pastRulings(rulings, view, names),
    hasEnded(view) && rulingForm(view, onRuled),
  ];
}

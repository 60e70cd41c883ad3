// Stopping one of a tournament's games, and ruling on it, with a dispute or without one.

/** @import { Api, Child, Tournament } from "../types.js" */
/** @import { Found } from "./games.js" */
/** @import { TournamentPage } from "./page.js" */
/** @typedef {{ effect: Api["Effect"], label: string }} Choice */

import { call } from "../lib/api.js";
import { alertLine, attempt, button, dialog, field, h, select } from "../lib/dom.js";
import { gameIn, gameLabel } from "./games.js";
import { entryName } from "./words.js";

/** @type {(page: TournamentPage, game: Api["TournamentGame"]) => boolean} */
export const mayStop = ({ view, token }, { status, replaced }) =>
  view.you.may_rule && status === "open" && (Boolean(token) || !(view.game.rated || replaced));

/** The operator has the last word. @type {typeof mayStop} */
export const mayRuleOn = ({ view, token }, { status, replaced, ruled_by: by }) =>
  view.you.may_rule && status !== "open" && !replaced && (Boolean(token) || by !== "operator");

/** @type {(view: Tournament, found: Found) => boolean} */
const isInProgress = ({ status, rounds }, { round }) =>
  status === "playing" && !rounds[round - 1].ended_at;

/** What a table does without this game's result. @type {(view: Tournament, found: Found)
 *   => string} */
function withoutResult(view, found) {
  const { table, game, round } = found;
  const isUnfinished = isInProgress(view, found);
  if (isUnfinished && !table.was_set_again)
    return "The table is set again at once, and this game never counts again.";
  const hasOthers = table.games.some((each) => each !== game && !each.replaced);
  const points = game.playoff
    ? "The tie stays."
    : `Its entries get half a point each${hasOthers ? ", unless another game decides" : ""}.`;
  const title = isUnfinished
    ? "The better seed goes on."
    : view.status === "finished" && round === view.round
      ? "A void final gives nobody the title."
      : "Whoever went on stays in.";
  return `The table is not set again. ${points} ${view.format === "knockout" ? title : ""}`;
}

/** @type {(view: Tournament, found: Found, effect: Api["Effect"]) => string} */
function whatItDoes(view, found, { type }) {
  if (type === "void") return `The game is void. ${withoutResult(view, found)}`;
  if (type === "stands")
    return found.game.status === "stopped"
      ? "The game counts as stopped, with no result."
      : "The game counts as it ended, with any forfeits.";
  const out =
    view.format === "knockout"
      ? found.round === view.round && " They are out of the tournament."
      : " An entry that forfeits two rounds in a row is withdrawn.";
  return `They get no points at this table, and come behind its other entries.${out || ""}`;
}

/** @type {(page: TournamentPage, found: Found) => string} */
const whatFollows = ({ view, token }, { game, round }) =>
  [
    game.ruled && "It replaces the last ruling.",
    round < view.round && "Later rounds stay as they were paired.",
    token
      ? "It also changes the players' records and ratings, and goes in the public log for good."
      : "It counts in this tournament only, and everybody who can see the tournament sees it.",
  ]
    .filter(Boolean)
    .join(" ");

/** @type {(view: Tournament, game: Api["TournamentGame"]) => Choice[]} */
const choicesFor = (view, { entries, status }) => [
  { effect: { type: "void" }, label: "Void" },
  ...(status === "cancelled" ? [] : entries).map((entry, side) => ({
    effect: /** @type {const} */ ({ type: "forfeit", seat: view.game.sides[side][0] }),
    label: `Forfeit by ${entryName(view, entry)}`,
  })),
  { effect: { type: "stands" }, label: "Let it stand" },
];

/**
 * Opens a form about one game. What an action does depends on whether its round has ended, so
 * `outlook` is asked again for as long as the form is open.
 * @param {TournamentPage} page
 * @param {string} id
 * @param {{ title: string, before?: Child, after?: Child, outlook: (found: Found) => Child,
 *   yes: string, send: () => Promise<unknown> }} form
 */
function showForm(page, id, { title, before, after, outlook, yes, send }) {
  const [about, does, alert] = [h("p"), h("p", { class: "aside", role: "status" }), alertLine()];
  function explain() {
    const found = gameIn(page.view, id);
    page.put(about, found && gameLabel(page.view, found));
    page.put(does, found && outlook(found));
  }
  const onsubmit = attempt(alert, async () => {
    await send();
    box.close();
    await page.refresh();
  });
  const box = dialog(
    page.main,
    title,
    h(
      "form",
      { class: "stack", onsubmit, onchange: explain },
      [about, before, does, after, alert],
      h(
        "div",
        { class: "row" },
        h("button", { class: "button primary" }, yes),
        button("Cancel", () => box.close()),
      ),
    ),
  );
  box.addEventListener("close", page.onChange(explain));
}

/** @type {(page: TournamentPage, id: string) => void} */
export const askToStop = (page, id) =>
  showForm(page, id, {
    title: "Stop this game?",
    outlook: (found) =>
      found.game.status === "open"
        ? `It ends now, and nobody wins or forfeits. ${withoutResult(page.view, found)}`
        : "It has ended meanwhile.",
    yes: "Yes, stop it",
    send: () => call(`/games/${id}`, undefined, { method: "DELETE", token: page.token }),
  });

/**
 * @type {(page: TournamentPage, id: string, dispute?: { id: string, claim: string,
 *   onRuled: () => unknown }) => void}
 */
export function showRulingForm(page, id, dispute) {
  const { game } = gameIn(page.view, id) ?? {};
  const choices = game && mayRuleOn(page, game) ? choicesFor(page.view, game) : [];
  const choice = select(
    [
      ["", dispute ? "None" : "Choose one"],
      ...choices.map(({ label }, index) => /** @type {[number, string]} */ ([index, label])),
    ],
    "",
    { required: !dispute },
  );
  const outcome = select([
    ["rejected", "Reject"],
    ["upheld", "Uphold"],
  ]);
  const note = h("textarea", { rows: 3, maxlength: 2000, required: true });
  /** @returns {Api["Effect"] | undefined} */
  const effect = () => choices[choice.selectedIndex - 1]?.effect;
  showForm(page, id, {
    title: dispute ? "Rule on this dispute" : "Rule on this game",
    before: [
      dispute && [h("blockquote", { dir: "auto" }, dispute.claim), field("Outcome", outcome)],
      choices.length > 0 && field("Effect", choice),
    ],
    outlook(found) {
      const chosen = effect();
      if (!chosen) return dispute && "The players are told. The game's result does not change.";
      return [h("strong", {}, whatItDoes(page.view, found, chosen)), " ", whatFollows(page, found)];
    },
    after: field("Reasons, which the game's players can read", note),
    yes: "Give the ruling",
    async send() {
      const [ruling, access] = [{ effect: effect(), note: note.value }, { token: page.token }];
      if (!dispute) return call(`/games/${id}/rulings`, ruling, access);
      await call(`/disputes/${dispute.id}/ruling`, { ...ruling, outcome: outcome.value }, access);
      return dispute.onRuled();
    },
  });
}

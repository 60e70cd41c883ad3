// The viewer's own place in a tournament, and what they should do next.

/** @import { Child, Tournament, View } from "../types.js" */
/** @import { TournamentPage } from "./page.js" */

import { call, me } from "../lib/api.js";
import { warned } from "../lib/ask.js";
import { countdown } from "../lib/countdown.js";
import { alertLine, attempt, button, h } from "../lib/dom.js";
import { forgetInvitations } from "../lib/notes.js";
import { duration } from "../lib/time.js";
import { seatAddress } from "../lib/tournaments.js";
import { nameForm } from "../screens/naming.js";
import { isOfferDueToEntrant, recoveryOffer } from "../screens/recovery-code.js";
import { waysToEnter } from "./entering.js";
import { gameIn } from "./games.js";
import { FORMATS, WITHDRAWN_BY, entryName, hasEnded, hasEntered, pointsCounted } from "./words.js";

const FORFEITED = " That was a forfeit, and two in a row put you out.";

/** @type {(view: Tournament, entry: number) => boolean} */
function isKnockedOut({ format, rounds, standings, round }, entry) {
  if (format !== "knockout" || !round) return false;
  const table = rounds[round - 1].tables.find(({ entries }) => entries.includes(entry));
  if (table) return Boolean(table.points) && !table.goes_on.includes(entry);
  return (standings.find((each) => each.entry === entry)?.reached ?? 0) < round;
}

/** What an entrant with no game to go to is waiting for. @type {(view: Tournament, entry: number)
 *   => Child} */
function situation(view, entry) {
  const { status, rounds, standings, entries, show_seconds: toSit } = view;
  const { withdrawn, players } = entries[entry];
  const line = standings.find((each) => each.entry === entry);
  if (withdrawn) return `${WITHDRAWN_BY[withdrawn]}. You have no more tables.`;
  if (status === "cancelled") return "You have no more tables.";
  if (status === "finished")
    return line && `You finished in place ${line.rank}, with ${pointsCounted(line.points)}.`;
  if (isKnockedOut(view, entry)) return "You are out of the tournament. You may stay and watch.";
  const advice =
    "Keep this site open, and a note will tell you when your table is ready. " +
    `You then have ${duration(toSit)} to sit down, or you forfeit the round.`;
  const { tables = [], byes = [] } = rounds.at(-1) ?? {};
  const table = tables.find((each) => each.entries.includes(entry));
  const points = table?.points?.[table.entries.indexOf(entry)];
  const warning = table?.forfeits.includes(entry) ? FORFEITED : "";
  const news = byes.includes(entry)
    ? "You have a bye this round, which counts as a win."
    : points !== undefined
      ? `You got ${pointsCounted(points)} this round.${warning}`
      : table
        ? "Your table is still to be decided."
        : players.length > 1
          ? ["You have entered as ", h("bdi", {}, entryName(view, entry)), "."]
          : "You have entered.";
  const isDone = view.round === view.last_round && (!table || points !== undefined);
  return [h("strong", {}, news), " ", isDone ? "It is the last round." : advice];
}

/** @param {Tournament} view */
function whatWithdrawingDoes({ status, you, game }) {
  const partner = game.sides[0].length > 1 ? " Your partner is withdrawn with you." : "";
  if (status === "open") return `You can enter again until it starts.${partner}`;
  const table = you.game
    ? " You forfeit a table that has not started. A game in play goes on."
    : "";
  return `You get no more tables, and cannot enter again. Your points stay.${table}${partner}`;
}

/**
 * Returns a function that draws the way to the viewer's table. Only the game's own view says
 * whether they have sat down and how long they have, so that is read once for each game.
 * @param {TournamentPage} page
 * @returns {(game: string) => Child}
 */
function wayToTable(page) {
  /** @type {Map<string, View | null>} */
  const seen = new Map();
  return (game) => {
    if (!seen.has(game)) {
      seen.set(game, null);
      call(`/games/${game}`, undefined, { signal: page.signal }).then(
        (view) => (seen.set(game, view), page.draw()),
        () => seen.delete(game),
      );
    }
    const table = seen.get(game);
    const limit = table?.status === "waiting" && !table.you && table.expires_at;
    return [
      h("h2", {}, limit ? "Your table is ready" : "You have a table"),
      h(
        "div",
        { class: "row" },
        h(
          "a",
          { class: "button primary large", href: seatAddress(game), "data-key": "table" },
          "Go to your table",
        ),
      ),
      limit && h("p", {}, "Sit down within ", countdown(limit), ", or you forfeit the round."),
    ];
  };
}

/** @type {(page: TournamentPage, linked: string | null) => HTMLElement} */
export function entrantPanels(page, linked) {
  const [body, alert] = [h("div", { class: "stack" }), alertLine()];
  const panel = h("section", { class: "panel", "aria-label": "Your entry" }, body, alert);
  const column = h("div", { class: "stack" }, panel);
  const [entering, toTable] = [waysToEnter(page, alert, linked), wayToTable(page)];
  const withdraw = attempt(alert, async () => {
    const text = whatWithdrawingDoes(page.view);
    if (await warned(page.main, "Withdraw from the tournament?", text, "Yes, withdraw"))
      await page.change("DELETE", "/entries/me");
  });
  let [hasNameForm, hasCheckedOffer] = [false, false];

  /** These are added once and never redrawn, so that nothing typed in them is lost. */
  function addExtras() {
    const { view } = page;
    if (!hasNameForm && me() && !hasEnded(view) && (view.takes_entries || !view.round)) {
      hasNameForm = true;
      panel.after(nameForm(() => page.refresh()));
    }
    // A director who loses their player can no longer start a round or rule.
    if (!hasCheckedOffer && (hasEntered(view) || (view.you.directs && !hasEnded(view)))) {
      hasCheckedOffer = true;
      isOfferDueToEntrant().then((isDue) => {
        if (!isDue) return;
        column.append(recoveryOffer(page.main));
        page.draw();
      });
    }
  }

  page.onChange(() => {
    const { view } = page;
    const { entry, game } = view.you;
    // An entry that was withdrawn before the start has no seed, and its players may enter again.
    const hasPlace = entry !== null && (hasEntered(view) || view.entries[entry].seed !== null);
    const isIn = hasPlace && hasEntered(view) && !hasEnded(view) && !isKnockedOut(view, entry);
    panel.hidden = !hasPlace && (hasEnded(view) || (!view.takes_entries && view.you.directs));
    page.put(
      body,
      hasPlace
        ? [
            game ? toTable(game) : [h("h2", {}, "Your entry"), h("p", {}, situation(view, entry))],
            isIn &&
              h(
                "div",
                { class: "row" },
                button("Withdraw", withdraw, { class: "small", "data-key": "withdraw" }),
              ),
          ]
        : view.takes_entries
          ? [h("h2", {}, "Take part"), h("p", {}, FORMATS[view.format].means), entering()]
          : h("p", {}, view.round ? "Entries have closed. You may watch." : "It is full."),
    );
    addExtras();
    column.hidden = panel.hidden && column.childElementCount === 1;
    forgetInvitations((id) => (gameIn(view, id)?.game.status ?? "open") !== "open");
  });
  return column;
}

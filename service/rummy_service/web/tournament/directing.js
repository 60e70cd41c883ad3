// What a director, or the operator, does to a tournament as a whole. Each action asks first.

/** @import { Tournament } from "../types.js" */
/** @import { TournamentPage } from "./page.js" */

import { confirmed, warned } from "../lib/ask.js";
import { alertLine, attempt, button, dialog, field, h } from "../lib/dom.js";
import { duration } from "../lib/time.js";
import { DIRECTOR_GIVES_UP } from "./entering.js";
import { linkField } from "./links.js";
import {
  entriesCounted,
  entryName,
  hasEnded,
  hasEntered,
  isBetweenRounds,
  stillEntered,
} from "./words.js";

/** @param {Tournament} view */
function whatStartingDoes(view) {
  const tables =
    "The tables are set at once, and whoever has not sat down within " +
    `${duration(view.show_seconds)} forfeits the round.`;
  if (view.round) return tables;
  const takesLateEntries = view.format === "swiss" && (view.last_round ?? 0) > 2;
  return [
    `It starts with ${entriesCounted(stillEntered(view).length)}.`,
    takesLateEntries ? "Others can enter until the middle round." : "Nobody can enter later.",
    view.proposals.length ? "Players whose partner has not accepted them are not entered." : "",
    tables,
    hasEntered(view) ? DIRECTOR_GIVES_UP : "",
  ].join(" ");
}

/** @param {Tournament} view */
function whatRemovingDoes({ status, format }) {
  if (status === "open") return "They lose their entry. With the link, they can enter again.";
  return (
    "They get no more tables, and cannot enter again. They forfeit a table that has not " +
    `started${format === "round_robin" ? ", and all their later games" : ""}. ` +
    "A game in play goes on, and their points stay. This cannot be undone."
  );
}

/** @type {(page: TournamentPage, alert: HTMLElement, entry: number) => HTMLElement} */
export function removeButton(page, alert, entry) {
  const name = entryName(page.view, entry);
  const remove = attempt(alert, async () => {
    const text = [h("strong", {}, h("bdi", {}, name)), ". ", whatRemovingDoes(page.view)];
    if (await warned(page.main, "Remove this entry?", text, "Yes, remove it"))
      await page.change("DELETE", `/entries/${entry}`);
  });
  return button("×", remove, {
    class: "small remove",
    title: "Remove",
    "aria-label": `Remove ${name}`,
    "data-key": `remove ${entry}`,
  });
}

/** @param {TournamentPage} page */
function showRenaming(page) {
  const [alert, input] = [alertLine(), h("input", { value: page.view.name, maxlength: 64 })];
  const onsubmit = attempt(alert, async () => {
    await page.change("PATCH", "", { name: input.value.trim() || null });
    box.close();
  });
  const box = dialog(
    page.main,
    "Rename the tournament",
    h(
      "form",
      { class: "stack", onsubmit },
      field("Name", input),
      h("p", { class: "aside" }, "Everybody sees the new name. Its links stay the same."),
      alert,
      h(
        "div",
        { class: "row" },
        h("button", { class: "button primary" }, "Save the name"),
        button("Cancel", () => box.close()),
      ),
    ),
  );
}

/** @param {TournamentPage} page */
export function directorPanel(page) {
  if (!page.view.you.directs) return null;
  const [actions, alert] = [h("div", { class: "stack" }), alertLine()];
  const start = attempt(alert, async () => {
    const { round } = page.view;
    const title = `Start round ${round + 1}?`;
    const isAgreed = await confirmed(page.main, title, whatStartingDoes(page.view), "Yes, start");
    // The clock may have started that round while the question was open.
    if (isAgreed && page.view.round === round) await page.change("POST", "/rounds");
  });
  const cancel = attempt(alert, async () => {
    const text =
      "It ends with no champion, and tables that have not started are cancelled. Games in play " +
      "go on, and the results so far stay on show. This cannot be undone.";
    if (await warned(page.main, "Cancel the tournament?", text, "Yes, cancel it"))
      await page.change("DELETE", "");
  });
  page.onChange(() => {
    const { view } = page;
    const isShort = view.status === "open" && stillEntered(view).length < 2;
    const mayStart = (view.status === "open" && !isShort) || isBetweenRounds(view);
    page.put(
      actions,
      h(
        "div",
        { class: "row" },
        mayStart &&
          button(`Start round ${view.round + 1}`, start, { class: "primary", "data-key": "start" }),
        button("Rename", () => showRenaming(page), { class: "small", "data-key": "rename" }),
        !hasEnded(view) &&
          button("Cancel the tournament", cancel, { class: "small danger", "data-key": "cancel" }),
      ),
      isShort && h("p", { class: "aside" }, "It can start once it has two entries."),
      !view.you.may_rule &&
        h(
          "p",
          { class: "aside" },
          "You entered, so only the operator can rule, stop games and remove entries.",
        ),
    );
  });
  const hasLink = page.invite || page.view.visibility === "public";
  return h(
    "section",
    { class: "panel", "aria-label": "Directing" },
    h("h2", {}, page.token ? "As the operator" : "You are the director"),
    hasLink && linkField(page, "Invite link"),
    actions,
    alert,
  );
}

// A link to a tournament's page that can be copied.

/** @import { TournamentPage } from "./page.js" */

import { copyButton, field, h } from "../lib/dom.js";
import { tournamentAddress } from "../lib/tournaments.js";

/** @type {(page: TournamentPage, label: string, partner?: string) => HTMLElement} */
export function linkField({ view, invite }, label, partner) {
  const link = `${location.origin}/${tournamentAddress(view.id, { invite, partner })}`;
  const input = h("input", {
    readonly: true,
    value: link,
    "data-key": label,
    onfocus: () => input.select(),
  });
  return h(
    "div",
    { class: "row bottom" },
    field(label, input),
    copyButton("Copy", () => link),
  );
}

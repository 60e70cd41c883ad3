// Entering a tournament, alone or with a partner.

/** @import { Api, Child } from "../types.js" */
/** @import { TournamentPage } from "./page.js" */

import { me, signIn } from "../lib/api.js";
import { confirmed } from "../lib/ask.js";
import { attempt, button, h } from "../lib/dom.js";
import { linkField } from "./links.js";
import { awaitPartner } from "./partner-notes.js";
import { stillEntered } from "./words.js";

const MOST_OFFERS_SHOWN = 5;

export const DIRECTOR_GIVES_UP =
  "Once the tournament has started, a director who has entered cannot rule on games or " +
  "disputes, stop games or remove entries, even after withdrawing. Only the operator of this " +
  "server then can. You can still start rounds, rename the tournament and cancel it.";

/**
 * Returns a function that draws the ways to enter, for a viewer who has no entry.
 * @param {TournamentPage} page
 * @param {HTMLElement} alert
 * @param {string | null} linked The players whose partner link opened this page, with commas.
 * @returns {() => Child}
 */
export function waysToEnter(page, alert, linked) {
  let wantsLink = false;

  /** @type {(label: Child, partners: string[]) => HTMLElement} */
  const enterButton = (label, partners) =>
    button(
      label,
      attempt(alert, async () => {
        const isAgreed =
          !page.view.you.directs ||
          (await confirmed(
            page.main,
            "Enter your own tournament?",
            DIRECTOR_GIVES_UP,
            "Yes, enter",
          ));
        if (!isAgreed) return;
        await signIn();
        await page.change("POST", "/entries", { partners });
      }),
      {
        class: !page.view.you.directs && "primary large",
        "data-key": `enter ${partners.join()}`,
      },
    );

  /** @param {Api["Proposal"]} proposal */
  const offer = ({ player, name, partners }) =>
    h(
      "div",
      { class: "row" },
      enterButton(
        ["Enter with ", h("bdi", {}, name ?? "a player with no name")],
        [player, ...partners.filter((each) => each !== me()?.id)],
      ),
    );

  /**
   * A side of three passes the link along, so that the last to get it can name the other two.
   * @param {string[]} before The partners whom the link has come from.
   */
  function ownLink(before) {
    const advice =
      page.view.game.sides[0].length - before.length > 2
        ? "Send it to one partner, who invites the third. When the third has answered,"
        : "Send it to your partner. When they have answered,";
    const showLink = attempt(alert, async () => {
      await signIn();
      awaitPartner(page);
      wantsLink = true;
      page.draw();
    });
    return wantsLink
      ? [
          linkField(page, "Partner link", [...before, me()?.id].join()),
          h(
            "p",
            { class: "aside" },
            `${advice} accept them on this page. `,
            "If you are elsewhere on this site, a note will tell you.",
          ),
        ]
      : h("div", { class: "row" }, button("Invite a partner", showLink, { "data-key": "invite" }));
  }

  function withPartner() {
    const { view } = page;
    const own = me()?.id ?? "";
    const taken = new Set(stillEntered(view).flatMap(({ players }) => players));
    const named = view.proposals.find(({ player }) => player === own)?.partners;
    const offers = view.proposals.filter(({ partners }) => partners.includes(own));
    const takeBack = attempt(alert, () => page.change("DELETE", "/entries/me"));
    const needed = view.game.sides[0].length - 1;
    const chain = linked?.split(",").filter(Boolean).slice(0, needed) ?? [];
    const isAnswered = offers.some((each) =>
      chain.every((player) => player === each.player || each.partners.includes(player)),
    );
    const senders = chain.includes(own) || isAnswered ? [] : chain;
    const isLast = senders.length === needed;
    const about = senders.length
      ? "Whoever sent you this link asks you to be their partner. Now invite the third."
      : `This game is played in ${needed > 1 ? "sides of three" : "pairs"}, so you enter with ` +
        (needed > 1 ? "two partners." : "a partner.");
    return [
      offers.length > 0 && [
        h("p", {}, "Somebody wants to enter with you. You are entered once you accept."),
        offers.slice(0, MOST_OFFERS_SHOWN).map(offer),
      ],
      (named ?? senders).some((player) => taken.has(player))
        ? h("p", {}, "The partner who invited you has entered with somebody else.")
        : named
          ? h(
              "p",
              { role: "status" },
              h("strong", {}, "You are not entered yet. "),
              needed > 1 ? "Both your partners" : "Your partner",
              " must now accept you, on this tournament's page.",
            )
          : isLast
            ? [
                h("p", {}, "Whoever sent you this link asks you to be their partner."),
                h("div", { class: "row" }, enterButton("Be their partner", senders)),
              ]
            : !offers.length && h("p", {}, about),
      named && h("div", { class: "row" }, button("Take it back", takeBack, { "data-key": "back" })),
      ownLink(isLast ? [] : senders),
    ];
  }

  return () => [
    page.view.game.sides[0].length > 1
      ? withPartner()
      : h("div", { class: "row" }, enterButton("Enter the tournament", [])),
    page.view.status === "playing" &&
      h("p", { class: "aside" }, "You would play from the next round, and start with no points."),
  ];
}

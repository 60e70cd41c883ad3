// Disputing a hand, and reading the report.

import { call, client, finished, me } from "../lib/api.js";
import { prose, seatNames } from "../lib/cards.js";
import { alertLine, announce, attempt, button, dialog, field, h, select } from "../lib/dom.js";
import { rulesetName } from "../lib/games.js";
import { operatorToken } from "../lib/operator.js";
import { hasCode, tidied } from "../lib/plain.js";
import { rulingLine, rulingWords, watchResults } from "../lib/rulings.js";
import { dated } from "../lib/time.js";
import { placeOf } from "../lib/tournaments.js";
import { receiptsButton } from "../replay/actions.js";
import { ownCheck } from "../replay/own-check.js";
import { answerList, keyComparison, verdictOf } from "../replay/report.js";
import { finalSheet, scoreSheet } from "../table/sheet.js";
import { checkList } from "../table/verdict.js";
import { backLink } from "../tournament/at-table.js";
import { aboutDispute } from "./desk.js";
import { effectField } from "./ruling.js";

const VERDICTS = {
  sound: ["good", "✓ Sound", "The server's own audit found nothing wrong in what it could check."],
  faulty: ["bad", "✗ Faulty", "The audit found something wrong."],
  unauthenticated: ["doubtful", "Unauthenticated", "The game is consistent, but this server did not sign it, and anyone can invent a game."],
  incomplete: ["doubtful", "Incomplete", "The server's own audit found nothing wrong, but could not check all of it."],
};

// `evidence` is what a player's own check found. The audit never judges it, so it cannot clear it.
export function verdictBanner({ verdict, findings, fair_for: fairFor, unchecked_bots: bots }, { where = () => "", evidence, names, file }) {
  const isContested = verdictOf({ verdict }, evidence) === "contested";
  const [look, title, text] = isContested ? ["doubtful", "Contested", "The server's own audit found nothing wrong, but a player's own check failed."] : VERDICTS[verdict];
  const fair = fairFor.length ? `It finds the deals proved fair for ${fairFor.map((seat) => `seat ${seat}`).join(" and ")}.` : "No deal is proved fair.";
  return [
    h("section", { class: ["verdict", look], "aria-label": "Verdict" },
      file && h("p", { class: "aside clipped" }, h("bdi", {}, file)),
      h("p", {}, h("strong", {}, title), ` ${text} `, ["sound", "incomplete"].includes(verdict) && !isContested && prose(fair, names)),
      bots.length > 0 && h("p", {}, `Not checked: the moves of ${bots.map(({ level, revision }) => `the ${level} bot at revision ${revision}`).join(" and ")}.`),
      findings.map(({ seq, detail }) => h("p", {}, h("strong", {}, prose(`Event ${seq}${where(seq)}: `, names)), prose(tidied(detail), names)))),
    evidenceBanner(evidence),
  ];
}

function evidenceBanner(evidence) {
  return evidence?.findings.length > 0 && h("section", { class: "verdict bad", "aria-label": "The player's own check" },
    h("p", {}, h("strong", {}, "✗ The player's own check failed")),
    evidence.findings.map((text) => h("p", { dir: "auto" }, text)),
    h("details", {}, h("summary", {}, "What it kept"), h("pre", { class: "kept" }, JSON.stringify(evidence.kept, null, 1))));
}

// Whatever stops a screen, a finding about its game is what the player must see.
export async function orFindings({ main, signal }, game, work) {
  try {
    return await work();
  } catch (error) {
    if (signal.aborted) return;
    if (!game.findings.length) throw error;
    showFindings(main, game, game.findings);
  }
}

export function showFindings(main, game, findings) {
  const isMissing = findings.some(({ code }) => code === "missing_game");
  const replay = !location.hash.startsWith("#/replay") && h("a", { class: "button", href: `#/replay/${game.id}`, hidden: isMissing }, "Replay what is left");
  // A damaged game and a lost one give the same finding, but nothing is left of a lost one.
  if (replay && isMissing) call(`/games/${game.id}`).catch((error) => { replay.hidden = !hasCode(error, "game_damaged"); });
  main.replaceChildren(h("section", { class: "page narrow" },
    h("h1", {}, "✗ This game failed your browser's check"),
    h("div", { class: "verdict bad", role: "alert" }, checkList(findings.map(({ text }) => ({ ok: false, text })))),
    h("div", { class: "row" },
      disputeButton(main, game, findings[0].hand),
      replay,
      receiptsButton(game),
      h("a", { class: "button", href: "#/" }, "Back to the start"))));
}

export function disputeButton(parent, game, hand) {
  return button("Dispute", () => {
    const alert = alertLine();
    const claim = h("textarea", { rows: 4, maxlength: 2000, required: true });
    const onsubmit = attempt(alert, async () => {
      if (!claim.value.trim()) throw new Error("Say what went wrong.");
      location.hash = `#/dispute/${(await game.dispute(claim.value, hand)).id}`;
    });
    const box = dialog(parent, `Dispute hand ${hand}`,
      h("form", { class: "stack", onsubmit },
        h("p", { class: "aside" }, `The hand is audited against your receipts. The other players${placeOf(game.id) ? ", the tournament's director" : ""} and the operator can read what you write. The operator also gets what your browser found and was shown.`),
        field("What went wrong?", claim), alert,
        h("div", { class: "row" }, h("button", { class: "button primary" }, "Send the dispute"), button("Cancel", () => box.close()))));
  });
}

const tried = ({ type, card, cards }) => [`to ${String(type).replaceAll("_", " ")}`, card, cards].flat().filter(Boolean).join(" ");

export async function disputeScreen(screen) {
  const { main, id, signal } = screen;
  const token = operatorToken();
  main.replaceChildren(h("p", { class: "page narrow", role: "status" }, "Auditing the hand…"));
  const dispute = await finished(`/disputes/${id}`, signal, { token }).catch((error) => {
    if (token || !hasCode(error, "not_found", "unauthorized")) throw error;
  });
  if (!dispute) return showPrivate(main, id);
  const { report, record, hand, game } = dispute;
  const readView = () => call(`/games/${game}`, undefined, { token }).catch(() => null);
  const view = await readView();
  const names = view ? seatNames(view.seats) : record?.points.map((_, seat) => `Seat ${seat}`);
  // This browser's check may have failed since the dispute was sent, or the dispute may be another player's.
  const evidence = dispute.evidence?.findings.length ? dispute.evidence : client.game(game).evidence();
  const refusals = dispute.refusals?.length > 0 && h("ul", { class: "advice" }, dispute.refusals.map(({ at, seat, command, detail }) =>
    h("li", {}, prose(`Seat ${seat} tried ${tried(command)}, and was told: ${tidied(detail)}`, names), " ", h("span", { class: "aside" }, dated(at)))));
  const key = !token && view && await keyComparison(view.seats, names, view.you?.seat);
  const rulings = h("div", {}, rulingsPanel(dispute, view, names));
  watchResults({ game, signal }, async () => {
    const now = rulingsPanel(await call(`/disputes/${id}`, undefined, { token }), (await readView()) ?? view, names);
    if (now.isEqualNode(rulings.firstChild) || !rulings.isConnected) return;
    rulings.replaceChildren(now);
    announce("There is a new ruling.");
  });
  const isRaiser = !token && Boolean(dispute.player) && dispute.player === me()?.id;
  const isPlayer = !token && (view ? view.you || view.tournament : isRaiser);
  const raiser = isRaiser ? "you" : view?.seats.find(({ player }) => player && player === dispute.player)?.name ?? (dispute.player ? "another player" : "the operator");
  const form = token && rulingForm(screen, token, view);
  main.replaceChildren(h("article", { class: "page narrow" },
    h("h1", {}, `Dispute about hand ${hand}`),
    h("p", { class: "aside" }, token ? await aboutDispute(dispute) : ["Raised by ", h("bdi", {}, raiser), view && ` in ${await rulesetName(view.ruleset)}`], ` on ${dated(dispute.at)}`),
    h("blockquote", { dir: "auto" }, dispute.claim),
    rulings,
    report ? verdictBanner(report, { evidence, names }) : [h("p", { class: "alert" }, dispute.error), evidenceBanner(evidence)],
    nextSteps(dispute, view, { token, form, isPlayer }),
    report && h("section", { class: "panel" },
      h("h2", {}, "The server's audit"),
      !isRaiser && h("p", { class: "aside" }, "The questions are asked for whoever raised the dispute, and use the receipts that they sent."),
      answerList(report, names, { key, refusals })),
    record && h("section", { class: "panel" },
      h("h2", {}, "The hand, as the server tells it"), scoreSheet(record, names), finalSheet(record, names),
      h("details", {}, h("summary", {}, "Every move"),
        h("ol", { class: "told" }, record.moves.map(({ seq, text }) => h("li", { value: seq }, prose(text, names)))))),
    form && h("section", { class: "panel" }, h("h2", {}, dispute.rulings.length ? "Rule again" : "Your ruling"), form),
    isPlayer && ownCheck(client.game(game), Boolean(view))));
}

function nextSteps({ game, hand, report, rulings }, view, { token, form, isPlayer }) {
  const isLost = report?.findings.some(({ code }) => code === "missing_game");
  return h("div", { class: "row" },
    form && !rulings.length && button("Write a ruling", () => {
      form.parentElement.scrollIntoView();
      form.elements[0].focus();
    }, { class: "primary" }),
    isPlayer && view?.status === "playing" && h("a", { class: "button primary", href: `#/game/${game}` }, "Back to the table"),
    (token || isPlayer) && !isLost && h("a", { class: "button", href: `#/replay/${game}?hand=${hand}${token ? "&operator=1" : ""}` }, "Replay the hand"),
    backLink({ id: game }, "", token),
    token ? h("a", { class: "button", href: "#/operator" }, "Back to the desk") : h("a", { class: "button", href: "#/games" }, "All my games"));
}

function showPrivate(main, id) {
  main.replaceChildren(h("section", { class: "page narrow" },
    h("h1", {}, "This dispute is private, or there is none"),
    h("p", { role: "alert" }, "Only the game's players, its tournament's director and the operator can read a dispute."),
    h("div", { class: "row" },
      h("a", { class: "button", href: `#/dispute/${id}?operator=1` }, "Sign in as the operator"),
      h("a", { class: "button", href: "#/recover" }, "Use your recovery code"),
      h("a", { class: "button", href: "#/" }, "Back to the start"))));
}

// The game's own ruling comes last, since a ruling elsewhere may have replaced this dispute's effect.
function rulingsPanel({ rulings, game }, view, names) {
  return h("section", { class: "panel" },
    h("h2", {}, "Ruling"),
    rulings.toReversed().map(({ at, outcome, note, effect, by }, age) => h("div", { class: age > 0 && "aside" },
      h("p", { class: "aside" }, `By the ${by}, ${dated(at)}${age ? ", since replaced" : ""}`),
      h("p", { class: "ruling" }, h("strong", {}, outcome === "upheld" ? "Upheld. " : "Rejected. "), h("bdi", {}, note)),
      effect && view && h("p", { class: "aside" }, "Its effect: ", rulingWords({ ruled: effect, sides: view.sides }, names), by === "director" && " That counts in the tournament only."))),
    !rulings.length && h("p", { class: "aside" }, operatorToken() ? "Nobody has ruled on this dispute yet." : placeOf(game) ? "Nobody has ruled on this dispute yet. The director can, on the tournament's page, and so can the operator." : "The operator has not ruled on this dispute yet. The ruling will appear here, and under My games."),
    view?.ruled && [h("h3", {}, "How the game counts now"), rulingLine(view, names)]);
}

function rulingForm(screen, token, view) {
  const alert = alertLine();
  const effect = effectField(view);
  const outcome = select([["", "Choose one"], ["rejected", "Reject"], ["upheld", "Uphold"]], "", { required: true });
  const note = h("textarea", { rows: 3, maxlength: 2000, required: true });
  const onsubmit = attempt(alert, async () => {
    await call(`/disputes/${screen.id}/ruling`, { outcome: outcome.value, note: note.value, effect: effect.chosen() }, { token });
    await disputeScreen(screen);
  });
  return h("form", { class: "stack", onsubmit },
    field("Outcome", outcome), effect.element, field("Reasons", note), alert, h("button", { class: "button primary" }, "Rule"));
}

export function disputeRow({ id, hand, claim, report, status, at, rulings, evidence }, about) {
  const ruling = rulings.at(-1);
  const state = ruling?.outcome ?? `not ruled on yet · ${report ? `audit: ${verdictOf(report, evidence)}` : status === "failed" ? "the audit failed" : "being audited"}`;
  return h("li", {},
    h("div", {},
      h("strong", {}, `Hand ${hand}`),
      h("span", { class: "aside" }, ` ${state}${ruling?.effect ? ` (${ruling.effect.type})` : ""} · ${dated(ruling?.at ?? at)}`),
      about && h("p", { class: "aside" }, about),
      evidence?.findings.length > 0 && h("p", { class: "alert" }, "✗ The player's own check failed: ", h("bdi", {}, evidence.findings[0])),
      h("p", { class: "aside clipped", dir: "auto" }, claim)),
    h("a", { class: "button small", href: `#/dispute/${id}${operatorToken() ? "?operator=1" : ""}` }, "Read"));
}

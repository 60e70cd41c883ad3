// Disputing a hand, reading the report, and the operator's queue.

import { call, client, everyPage, finished, me } from "../lib/api.js";
import { prose, seatNames } from "../lib/cards.js";
import { alertLine, attempt, button, dialog, field, h, select } from "../lib/dom.js";
import { checkList, sheetTable } from "../table/sheet.js";

const VERDICTS = {
  sound: ["good", "✓ Sound", "The server's own audit found nothing wrong in what it could check."],
  faulty: ["bad", "✗ Faulty", "The audit found something wrong."],
  unauthenticated: ["", "Unauthenticated", "The game is consistent, but this server did not sign it, and anyone can invent a game."],
};

// The operator's token lasts only as long as the tab.
const operatorToken = () => sessionStorage.getItem("rummy.operator") ?? undefined;

// `evidence` is what a player's own check found. The audit never judges it, so it cannot clear it.
export function verdictBanner({ verdict, findings, fair_for: fairFor, unchecked_bots: bots }, { where = () => "", evidence, names }) {
  const isContested = verdict === "sound" && evidence?.findings.length > 0;
  const [look, title, text] = isContested ? ["", "Contested", "The server's own audit says sound, but a player's own check failed."] : VERDICTS[verdict];
  const fair = fairFor.length ? `It finds the deals proved fair for ${fairFor.map((seat) => `seat ${seat}`).join(" and ")}.` : "No deal is proved fair.";
  return [
    h("section", { class: ["verdict", look], "aria-label": "Verdict" },
      h("p", {}, h("strong", {}, title), ` ${text} `, verdict === "sound" && !isContested && prose(fair, names)),
      bots.length > 0 && h("p", {}, `Not checked: the moves of ${bots.map(({ level, revision }) => `the ${level} bot at revision ${revision}`).join(" and ")}.`),
      findings.map(({ seq, detail }) => h("p", {}, h("strong", {}, `Event ${seq}${where(seq)}: `), prose(detail)))),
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
    main.replaceChildren(h("section", { class: "page narrow" },
      h("h1", {}, "✗ This game failed your browser's check"),
      h("div", { class: "verdict bad", role: "alert" }, checkList(game.findings.map(({ text }) => ({ ok: false, text })))),
      h("div", { class: "row" }, disputeButton(main, game, game.findings[0].hand), h("a", { class: "button", href: "#/" }, "Back to the start"))));
  }
}

export function disputeButton(parent, game, hand) {
  return button("Dispute", () => {
    const alert = alertLine();
    const claim = h("textarea", { rows: 4, maxlength: 2000, required: true });
    const onsubmit = attempt(alert, async () => {
      location.hash = `#/dispute/${(await game.dispute(claim.value, hand)).id}`;
    });
    const box = dialog(parent, `Dispute hand ${hand}`,
      h("form", { class: "stack", onsubmit },
        h("p", { class: "aside" }, "The hand is audited against your receipts. The other players and the operator can read what you write. The operator also gets what your browser found and was shown."),
        field("What went wrong?", claim), alert,
        h("div", { class: "row" }, h("button", { class: "button primary" }, "Send the dispute"), button("Cancel", () => box.close()))));
  });
}

export async function disputeScreen(screen) {
  const { main, id, signal } = screen;
  const token = operatorToken();
  main.replaceChildren(h("p", { class: "page narrow", role: "status" }, "Auditing the hand…"));
  const dispute = await finished(`/disputes/${id}`, signal, { token });
  const { report, record, hand, game } = dispute;
  const view = await call(`/games/${game}`, undefined, { token }).catch(() => null);
  const names = view ? seatNames(view.seats) : record?.points.map((_, seat) => `Seat ${seat}`);
  // This browser's check may have failed since the dispute was sent, or the dispute may be another player's.
  const evidence = dispute.evidence?.findings.length ? dispute.evidence : client.game(game).evidence();
  const answer = ({ ok, question, answer: text }) => ({ ok, text: [h("strong", {}, question), h("p", {}, prose(text, names))] });
  main.replaceChildren(h("article", { class: "page narrow" },
    h("h1", {}, `Dispute about hand ${hand}`),
    h("blockquote", { dir: "auto" }, dispute.claim),
    report
      ? [verdictBanner(report, { evidence, names }), h("section", { class: "panel" }, h("h2", {}, "The server's audit"), checkList(report.answers.map(answer)))]
      : [h("p", { class: "alert" }, dispute.error), evidenceBanner(evidence)],
    record && h("section", { class: "panel" },
      h("h2", {}, "The hand, as the server tells it"), sheetTable(record, names),
      h("details", {}, h("summary", {}, "Every move"),
        h("ol", { class: "told" }, record.moves.map(({ seq, text }) => h("li", { value: seq }, prose(text, names)))))),
    h("section", { class: "panel" },
      h("h2", {}, "Ruling"),
      dispute.rulings.map(({ outcome, note }) => h("p", { class: "ruling" }, h("strong", {}, outcome === "upheld" ? "Upheld. " : "Rejected. "), h("bdi", {}, note))),
      !dispute.rulings.length && h("p", { class: "aside" }, "The operator has not ruled yet."),
      token && rulingForm(screen, token)),
    h("div", { class: "row" },
      view?.seats.some(({ player }) => player && player === me()?.id) && [
        view.status === "playing" && h("a", { class: "button primary", href: `#/game/${game}` }, "Back to the table"),
        h("a", { class: "button", href: `#/replay/${game}?hand=${hand}` }, "Replay the hand"),
      ],
      token && h("a", { class: "button", href: "#/operator" }, "Back to the queue"))));
}

function rulingForm(screen, token) {
  const alert = alertLine();
  const outcome = select([["rejected", "Reject"], ["upheld", "Uphold"]]);
  const note = h("textarea", { rows: 3, maxlength: 2000, required: true });
  const onsubmit = attempt(alert, async () => {
    await call(`/disputes/${screen.id}/ruling`, { outcome: outcome.value, note: note.value }, { token });
    await disputeScreen(screen);
  });
  return h("form", { class: "stack", onsubmit },
    field("Outcome", outcome), field("Reasons", note), alert, h("button", { class: "button primary" }, "Rule"));
}

export function disputeList(disputes) {
  return h("ul", { class: "games" }, disputes.map(({ id, hand, claim, report, at, rulings, evidence }) =>
    h("li", {},
      h("div", {},
        h("strong", {}, `Hand ${hand}`),
        h("span", { class: "aside" }, ` ${rulings.at(-1)?.outcome ?? report?.verdict ?? "being audited"} · ${new Date(at).toLocaleString()}`),
        evidence?.findings.length > 0 && h("p", { class: "alert" }, "✗ The player's own check failed: ", h("bdi", {}, evidence.findings[0])),
        h("p", { class: "aside clipped", dir: "auto" }, claim)),
      h("a", { class: "button small", href: `#/dispute/${id}` }, "Read"))));
}

export async function operatorScreen(screen) {
  const page = (...children) => screen.main.replaceChildren(h("section", { class: "page narrow" }, h("h1", {}, "Disputes"), children));
  const token = operatorToken();
  const queue = token && (await everyPage("/disputes", { token }).catch(() => null));
  if (queue) {
    const signOut = () => {
      sessionStorage.removeItem("rummy.operator");
      operatorScreen(screen);
    };
    return page(h("div", { class: "panel" }, queue.length ? disputeList(queue) : "No dispute is waiting for a ruling."), button("Sign out", signOut));
  }
  const alert = alertLine();
  const input = h("input", { type: "password", required: true, autocomplete: "off", pattern: "[ -~]+" });
  const onsubmit = attempt(alert, async () => {
    await call("/disputes?limit=1", undefined, { token: input.value.trim() });
    sessionStorage.setItem("rummy.operator", input.value.trim());
    await operatorScreen(screen);
  });
  return page(h("form", { class: "panel stack", onsubmit },
    field("The operator's token", input),
    h("p", { class: "aside" }, "It is in the file operator-token, in the server's data folder."),
    alert, h("button", { class: "button primary" }, "Open the queue")));
}

// Disputing a hand, reading the report, and the operator's queue.

import { call, everyPage, finished, me } from "../lib/api.js";
import { prose, seatNames } from "../lib/cards.js";
import { alertLine, attempt, button, dialog, field, h, select } from "../lib/dom.js";
import { kept } from "../proof/kept.js";
import { checkList, sheetTable } from "../table/sheet.js";

const VERDICTS = {
  sound: ["good", "✓ Sound", "Every deal, move and score that could be checked is in order."],
  faulty: ["bad", "✗ Faulty", "The audit found something wrong."],
  unauthenticated: ["", "Unauthenticated", "The game is consistent, but this server did not sign it, and anyone can invent a game."],
};

// The operator's token lasts only as long as the tab.
const operatorToken = () => sessionStorage.getItem("rummy.operator") ?? undefined;

export function verdictBanner({ verdict, findings }, where = () => "") {
  const [look, title, text] = VERDICTS[verdict];
  return h("section", { class: ["verdict", look], "aria-label": "Verdict" },
    h("p", {}, h("strong", {}, title), ` ${text}`),
    findings.map(({ seq, detail }) => h("p", {}, h("strong", {}, `Event ${seq}${where(seq)}: `), prose(detail))));
}

export function disputeButton(parent, game, hand) {
  return button("Dispute", () => {
    const alert = alertLine();
    const claim = h("textarea", { rows: 4, maxlength: 2000, required: true });
    const onsubmit = attempt(alert, async () => {
      const receipts = Object.values(kept(game).receipts).slice(-100);
      location.hash = `#/dispute/${(await call(`/games/${game}/disputes`, { hand, claim: claim.value, receipts })).id}`;
    });
    const box = dialog(parent, `Dispute hand ${hand}`,
      h("form", { class: "stack", onsubmit },
        h("p", { class: "aside" }, "The hand is audited against your receipts. The other players and the operator can read what you write."),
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
  const answer = ({ ok, question, answer: text }) => ({ ok, text: [h("strong", {}, question), h("p", {}, prose(text, names))] });
  main.replaceChildren(h("article", { class: "page narrow" },
    h("h1", {}, `Dispute about hand ${hand}`),
    h("blockquote", { dir: "auto" }, dispute.claim),
    report ? [verdictBanner(report), h("section", { class: "panel" }, checkList(report.answers.map(answer)))] : h("p", { class: "alert" }, dispute.error),
    record && h("section", { class: "panel" },
      h("h2", {}, "The hand"), sheetTable(record, names),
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
  return h("ul", { class: "games" }, disputes.map(({ id, hand, claim, report, at, rulings }) =>
    h("li", {},
      h("div", {},
        h("strong", {}, `Hand ${hand}`),
        h("span", { class: "aside" }, ` ${rulings.at(-1)?.outcome ?? report?.verdict ?? "being audited"} · ${new Date(at).toLocaleString()}`),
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

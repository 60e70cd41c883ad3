// Opening a replay: of a stored game, or of a file.

/** @import { Api, Child, GameEvent, Screen, View } from "../types.js" */
/** @import { Deal } from "./again.js" */
/** @import { Evidence } from "./report.js" */
/** @import { Stored } from "./result.js" */
/** @import { Sharing } from "./sharing.js" */
/** @import { Showing } from "./stepper.js" */

import { CheckFailed } from "/client/index.js";
import { call, client, signIn } from "../lib/api.js";
import { seatNames } from "../lib/cards.js";
import { alertLine, attempt, button, field, h, redraw } from "../lib/dom.js";
import { rulesetName } from "../lib/games.js";
import { operatorToken } from "../lib/operator.js";
import { unpacked } from "../lib/packed.js";
import { WITHDRAWN, hasCode, tidied } from "../lib/plain.js";
import { accessTo, withQuery } from "../lib/tournaments.js";
import { disputeButton, verdictBanner } from "../screens/disputes.js";
import { hasEnded } from "../screens/ruling.js";
import { backLink, roundTitle } from "../tournament/at-table.js";
import { exportButton, receiptsButton } from "./actions.js";
import { playAgain } from "./again.js";
import { disputesOf } from "./disputes.js";
import { answerList, keyComparison, verdictOf, verdictWarning } from "./report.js";
import { followRuling, placeInLog, rulingInFile } from "./result.js";
import { showSharing, sharingFile, sharingGame } from "./sharing.js";
import { Source } from "./source.js";
import { Stepper } from "./stepper.js";

/**
 * The files opened so far, keyed by the address's `opened` parameter. So the Back button shows each
 * file's own verdict.
 * @type {Map<string | null, File>}
 */
const dropped = new Map();

/** @param {File | undefined} file */
function open(file) {
  if (!file) return;
  const opened = `${Date.now()}.${dropped.size}`;
  dropped.set(opened, file);
  const moment =
    location.hash.startsWith("#/upload") && !document.querySelector(".replay")
      ? new URLSearchParams(location.hash.split("?")[1]).get("at")
      : null;
  location.hash = `#/upload?${moment ? `at=${moment}&` : ""}opened=${opened}`;
}

export function filePicker() {
  const input = h("input", {
    type: "file",
    accept: ".json",
    onchange: () => open(input.files?.[0]),
  });
  return field("Export file", input);
}

export function watchForDrops() {
  const isFile = (/** @type {DragEvent} */ event) => event.dataTransfer?.types.includes("Files");
  addEventListener("dragover", (event) => isFile(event) && event.preventDefault());
  addEventListener("drop", (event) => {
    if (!isFile(event)) return;
    event.preventDefault();
    open(event.dataTransfer?.files[0]);
  });
}

/** @param {Screen} screen */
export async function replayScreen(screen) {
  const { id, query, main, signal } = screen;
  const [token, share] = [
    query.has("operator") ? operatorToken() : undefined,
    query.get("share") ?? undefined,
  ];
  const { id: player } = token ? { id: "operator" } : await signIn();
  const game = Object.assign(client.game(id, query.get("invite")), { shareCode: share });
  const access = accessTo(game);
  /** @type {View | null} A damaged game has no view, and is replayed as far as it can be read. */
  const view = await (
    token
      ? call(`/games/${id}`, undefined, { token })
      : game.look().then((seen) => game.check().then(() => seen))
  ).catch((error) => {
    if (error instanceof CheckFailed || hasCode(error, "game_damaged")) return null;
    throw share && hasCode(error, "not_found") ? new Error(WITHDRAWN) : error;
  });
  const own = view?.you?.seat;
  const hasSat =
    !token && (view ? own !== undefined : game.saved.wasKept || !(share || access.invite));
  const review = query.has("review") ? Number(query.get("review")) : own;
  const name = view ? [player, id, view.hand, view.status, review].join() : undefined;
  const isOver = Boolean(view && hasEnded(view));
  const source = new Source({ body: { game: id, review }, access, token, name, isOver }, signal);
  const disputes = hasSat || token ? await disputesOf(id, token, signal) : null;
  const found = token ? null : game.evidence();
  const alert = alertLine();
  /** @type {(hand: number, deal?: Deal) => Child} */
  const actions = (hand, deal) => [
    view?.status === "playing" &&
      !token &&
      h(
        "a",
        { class: "button primary", href: withQuery(`#/game/${id}`, access) },
        "Back to the table",
      ),
    backLink(game, "", token),
    view &&
      deal &&
      !token &&
      button(
        "Play this deal again",
        attempt(alert, () => playAgain(game, deal)),
      ),
    token &&
      isOver &&
      h("a", { class: "button", href: `#/operator?game=${id}` }, "Rule on this game"),
    token && h("a", { class: "button", href: "#/operator" }, "Back to the desk"),
    hasSat && disputeButton(main, game, hand),
    view && exportButton(id, alert, { access, token }),
    hasSat && receiptsButton(game),
    alert,
  ];
  const sharing = view && !token ? sharingGame(game, view) : undefined;
  const more = {
    names: view && seatNames(view.seats),
    own,
    mayReview: Boolean(view),
    actions,
    footer: disputes?.panel,
    sharing,
    evidence: found?.findings.length ? found : disputes?.evidence,
    round: roundTitle(game, token),
    stored: view && {
      view,
      token,
      read: () => (token ? call(`/games/${id}`, undefined, { token }) : game.look()),
    },
  };
  return show(screen, source, more).catch((error) =>
    Promise.reject(game.findings.length ? new CheckFailed(id, game.findings) : error),
  );
}

/** @type {(main: HTMLElement, problem?: string) => void} */
function askForFile(main, problem) {
  main.replaceChildren(
    h(
      "section",
      { class: "page narrow" },
      h("h1", {}, "Replay a file"),
      problem && h("p", { class: "alert", role: "alert" }, problem),
      h("p", {}, "Drop the game's export on this page, or choose it."),
      filePicker(),
    ),
  );
}

/** @param {Screen} screen */
export async function uploadScreen(screen) {
  const { query, main, signal } = screen;
  const file = query.has("file")
    ? await unpacked(query.get("file") ?? "")
    : dropped.get(query.get("opened"));
  if (!file) return askForFile(main);
  await signIn();
  // The file is uploaded unchanged, because the server reads any encoding. It is parsed here only
  // to describe it.
  const held = await file
    .text()
    .then(JSON.parse)
    .catch(() => null);
  if (signal.aborted) return;
  if (Array.isArray(held) && held.every((each) => each?.signature))
    return askForFile(main, "That is a file of receipts, not a game.");
  const events = Array.isArray(held?.events) ? held.events : [];
  const name = file instanceof File ? file.name : "The file in this link";
  await show(screen, new Source({ body: file }, signal), {
    mayReview: false,
    actions: () => null,
    sharing: sharingFile(file),
    events,
    file: name,
  }).catch((error) => {
    if (!hasCode(error, "malformed_request", "invalid_request")) throw error;
    const cause = hasCode(error, "malformed_request")
      ? ": it cannot be read as JSON"
      : ", or it has been spoilt";
    if (!signal.aborted) askForFile(main, `That file is not the export of a game${cause}.`);
  });
}

/**
 * Describes what the file says happened at an event. The file may be malformed.
 * @type {(events: GameEvent[], seq: number) => string}
 */
function claimed(events, seq) {
  const hand = events.slice(0, seq).filter((each) => each?.type === "hand_dealt").length;
  if (!hand || !events[seq - 1]) return "";
  const { seat, card, cards } = Object(events[seq - 1].data);
  const what = [
    Number.isInteger(seat) && `Seat ${seat}`,
    String(events[seq - 1].type).replaceAll("_", " "),
    card,
    cards,
  ]
    .flat()
    .filter(Boolean)
    .join(" ");
  return `, in hand ${hand} (${what.slice(0, 80)})`;
}

/**
 * @param {Screen} screen
 * @param {Source} source
 * @param {Pick<Showing, "own" | "mayReview" | "footer"> & { names?: string[] | null,
 *   actions: (hand: number, deal?: Deal) => Child, sharing?: Sharing, evidence?: Evidence,
 *   events?: GameEvent[], file?: string, stored?: Stored | null, round?: Child }} given
 */
async function show(screen, source, given) {
  const { actions, sharing, evidence, events = [], file, stored, round, ...more } = given;
  const { main, signal } = screen;
  const bar = h("progress", { value: 0, "aria-label": "Progress" });
  main.replaceChildren(
    h("section", { class: "page narrow" }, h("p", { role: "status" }, "Checking the game…"), bar),
  );
  const replay = await source.open((share) => (bar.value = share));
  const first = replay.hands?.[0] ?? replay.cut_short;
  const view = first && (await source.frames(first.hand))[0].view;
  const [names, [finding]] = [
    more.names ?? seatNames(view?.seats ?? []),
    replay.report?.findings ?? [],
  ];
  const where = (/** @type {number} */ seq) => claimed(events, seq);
  const { report } = replay;
  const ruling = h("div", { class: "stack" }, file && report && rulingInFile(report, view, names));
  const key = !stored?.token && (await keyComparison(view?.seats ?? [], names, more.own));
  const verdict = [
    report && [
      verdictBanner(report, { where, evidence, names, file }),
      placeInLog(report, stored?.view),
      h(
        "details",
        { class: "audit" },
        h("summary", {}, "What was checked"),
        answerList(report, names, { key }),
      ),
    ],
    ruling,
  ];
  if (!view) {
    const why = finding
      ? "No hand before the fault can be replayed."
      : "No hand of this game has finished yet.";
    main.replaceChildren(
      h(
        "section",
        { class: "page narrow" },
        h("h1", {}, "Replay"),
        verdict,
        h("p", {}, why),
        h(
          "div",
          { class: "row" },
          actions(1),
          h("a", { class: "button", href: "#/games" }, "My games"),
        ),
        more.footer,
      ),
    );
    if (stored) followRuling(stored, names, signal, ruling);
    return;
  }
  const fault = finding && {
    seq: finding.seq,
    text: `The fault is at event ${finding.seq}${where(finding.seq)}. ${tidied(finding.detail)}`,
  };
  const title = [round && [round, " · "], await rulesetName(view.ruleset)];
  if (signal.aborted) return;
  /** @type {Stepper} */
  const stepper = new Stepper(screen, {
    ...more,
    source,
    replay,
    table: view,
    title,
    names,
    verdict,
    fault,
    actions: (hand, deal) => [
      sharing &&
        button("Share this moment", () =>
          showSharing(main, sharing, (carried) => stepper.address(carried)),
        ),
      actions(hand, deal),
    ],
  });
  const { warning } = stepper.board;
  const doubt = verdictWarning(report ? verdictOf(report, evidence) : "unauthenticated");
  redraw(warning, doubt);
  if (stored) followRuling(stored, names, signal, ruling, { warning, above: doubt });
  await stepper.start();
}

// Opening a replay: of a stored game, or of a file.

import { call, client, everyPage, finished, me, signIn, stored } from "../lib/api.js";
import { seatNames } from "../lib/cards.js";
import { button, field, h } from "../lib/dom.js";
import { rulesetName } from "../lib/games.js";
import { Viewer } from "../table/viewer.js";
import { disputeButton, disputeList, orFindings, verdictBanner } from "./disputes.js";

let dropped = null;

function open(file) {
  if (!file) return;
  dropped = file;
  location.hash = `#/upload?file=${Date.now()}`;
}

export const filePicker = () => field("Export file", h("input", { type: "file", accept: ".json", onchange: ({ target }) => open(target.files[0]) }));

export function watchForDrops() {
  const isFile = (event) => event.dataTransfer.types.includes("Files");
  addEventListener("dragover", (event) => isFile(event) && event.preventDefault());
  addEventListener("drop", (event) => {
    if (!isFile(event)) return;
    event.preventDefault();
    open(event.dataTransfer.files[0]);
  });
}

export async function replayScreen(screen) {
  await signIn();
  const game = client.game(screen.id);
  return orFindings(screen, game, () => storedReplay(screen, game));
}

async function storedReplay(screen, game) {
  const { id, query, main } = screen;
  const view = await game.look();
  await game.check();
  const own = view.you?.seat;
  const review = query.has("review") ? Number(query.get("review")) : own;
  const replay = await wait(screen, await replayOf(view, review));
  const disputes = own === undefined ? [] : await everyPage(`/games/${id}/disputes`);
  const actions = (hand) => [
    view.status === "playing" && h("a", { class: "button primary", href: `#/game/${id}` }, "Back to the table"),
    own !== undefined && disputeButton(main, game, hand),
    button("Save the export", async () => save(`rummy-${id}.json`, await call(`/games/${id}/export`))),
    own !== undefined && button("Save my receipts", async () => save(`rummy-${id}-receipts.json`, (await game.files()).receipts)),
  ];
  const footer = disputes.length > 0 && h("section", { class: "panel" }, h("h2", {}, "Disputes"), disputeList(disputes));
  return show(screen, replay, { path: `replay/${id}`, names: seatNames(view.seats), own, mayReview: true, actions, footer, game });
}

// Jobs are rationed, so one is reused until the game moves on or it expires.
async function replayOf(view, review) {
  const wanted = [me().id, view.id, view.hand, view.status, review].join();
  const last = stored.get("replay");
  if (last?.wanted === wanted && Date.parse(last.expires_at) > Date.now() + 1_800_000) return last.id;
  const { id, expires_at } = await call("/replays", { game: view.id, review });
  stored.set("replay", { wanted, id, expires_at });
  return id;
}

export async function uploadScreen(screen) {
  if (!screen.id && !dropped) throw new Error("Drop the file on this page again.");
  await signIn();
  // The file goes as it is: the server reads any encoding, and names what it cannot read.
  const file = screen.id ? null : dropped;
  const id = screen.id || (await call("/replays", file)).id;
  if (!screen.signal.aborted) history.replaceState(null, "", `#/upload/${id}?${screen.id && screen.query}`);
  const events = await file?.text().then((text) => JSON.parse(text).events).catch(() => null);
  const where = (seq) => {
    const hand = events?.slice(0, seq).filter(({ type }) => type === "hand_dealt").length;
    return hand && events[seq - 1] ? `, in hand ${hand} (${String(events[seq - 1].type).replaceAll("_", " ")})` : "";
  };
  return show(screen, await wait(screen, id), { path: `upload/${id}`, where });
}

async function wait({ main, signal }, id) {
  const bar = h("progress", { value: 0, "aria-label": "Progress" });
  main.replaceChildren(h("section", { class: "page narrow" }, h("p", { role: "status" }, "Checking the game…"), bar));
  const replay = await finished(`/replays/${id}`, signal, { onProgress: (share) => (bar.value = share) });
  if (replay.error) throw new Error(replay.error);
  return replay;
}

async function show(screen, replay, { where, game, ...more }) {
  const banner = verdictBanner(replay.report, { where, evidence: game?.evidence(), names: more.names });
  if (!replay.hands.length) {
    const why = replay.report.findings.length ? "No hand before the fault can be replayed." : "No hand of this game has finished yet.";
    return screen.main.replaceChildren(h("section", { class: "page narrow" }, h("h1", {}, "Replay"), banner, h("p", {}, why),
      game?.findings.length > 0 && disputeButton(screen.main, game, game.findings[0].hand)));
  }
  const [{ view }] = (await call(`/replays/${replay.id}/frames?limit=1`)).items;
  const title = await rulesetName(view.ruleset);
  return new Viewer({ ...screen, replay, banner, title, names: seatNames(view.seats), ...more }).start();
}

function save(name, value) {
  const href = URL.createObjectURL(new Blob([JSON.stringify(value)], { type: "application/json" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10000);
}

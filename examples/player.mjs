// A Rummy player for Node 18 or later, with no packages: node player.mjs [SERVER]
// It plays against bots, follows the game's stream, and survives lost replies and restarts.

import { randomBytes, randomUUID } from "node:crypto";
import { writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

const server = process.argv[2] ?? "http://127.0.0.1:8000";
const auth = {};
const receipts = [];

// Try until the server answers. One key for all the tries makes a write happen once.
async function open(path, { body, headers, read = (reply) => reply }) {
  const request = {
    method: body ? "POST" : "GET",
    body: body && JSON.stringify(body),
    headers: { ...auth, ...headers, "Idempotency-Key": randomUUID() },
  };
  for (let tries = 0; tries < 30; tries++) {
    let pause = Math.min(10 * 2 ** tries, 2000);
    let problem;
    try {
      const reply = await fetch(server + path, request);
      if (reply.ok) return await read(reply);
      if (reply.status !== 429 && reply.status < 500) problem = await reply.json();
      pause = 1000 * (reply.headers.get("Retry-After") ?? 1);
    } catch {
      // The connection failed, before or after the server acted. The key covers both.
    }
    if (problem) throw Object.assign(new Error(problem.detail), { code: problem.code });
    await sleep(pause);
  }
  throw new Error(`${server} does not answer`);
}

const call = (path, body) => open(path, { body, read: (reply) => reply.json() });

// Each event once and in order, however often the connection is cut.
async function* events(game) {
  for (let seen = 0; ; ) {
    const stream = await open(`${game}/stream`, { headers: { "Last-Event-ID": seen } });
    if (stream.status === 204) return;
    let unfinished = "";
    try {
      for await (const text of stream.body.pipeThrough(new TextDecoderStream())) {
        const lines = (unfinished + text).split("\n");
        unfinished = lines.pop();
        for (const line of lines.filter((each) => each.startsWith("data: "))) {
          const event = JSON.parse(line.slice(6));
          seen = event.seq;
          yield event;
        }
      }
    } catch {
      // The connection was cut. Resume after `seen`.
    }
  }
}

// Make every move that is ours to make, putting down as many cards as possible.
async function move(game) {
  const size = (command) => ((command.play ?? command).cards ?? []).length;
  let view = await call(game);
  while (view.you.legal.length) {
    const best = view.you.legal.reduce((a, b) => (size(b) > size(a) ? b : a));
    try {
      ({ view } = await call(`${game}/commands`, { ...best, expected_seq: view.seq }));
    } catch (refused) {
      if (refused.code !== "stale_view") throw refused;
      view = await call(game);
    }
  }
  receipts.push(view.receipt);
  return view;
}

auth.Authorization = `Bearer ${(await call("/v1/players", { name: "JavaScript" })).token}`;
const asked = { ruleset: "straight", bots: ["easy", "easy", "easy"], options: { target: 100 } };
const game = `/v1/games/${(await call("/v1/games", asked)).id}`;
const entropy = randomBytes(32).toString("hex");
let view = await call(`${game}/seats`, { entropy });
const { seat } = view.you;
let recorded;
let toAct = [];

for await (const { seq, last, type, data } of events(game)) {
  console.log(seq, type);
  if (type === "seat_taken" && data.seat === seat) recorded = data.entropy;
  if (type === "hand_dealt" && recorded !== entropy) throw new Error("Our entropy is missing.");
  toAct = data.next?.to_act ?? toAct;
  if (toAct.includes(seat) && seq === last && seq >= view.seq) view = await move(game);
}

view = await call(game);
console.log("Scores:", view.seats.map((each) => each.score), "Winners:", view.winners);
writeFileSync("receipt.json", JSON.stringify([...receipts, view.receipt]));
writeFileSync("game.json", JSON.stringify(await call(`${game}/export`)));

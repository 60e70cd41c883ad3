// The API: who we are, requests that are safe to retry, and a stream that resumes.

import { sleep } from "./dom.js";

export class Problem extends Error {
  constructor({ code, detail }) {
    super(detail);
    this.code = code;
  }
}

export const stored = {
  get: (name) => JSON.parse(localStorage.getItem(`rummy.${name}`)),
  set: (name, value) => localStorage.setItem(`rummy.${name}`, JSON.stringify(value)),
};

export const me = () => stored.get("player");

export function randomHex(bytes) {
  return toHex(crypto.getRandomValues(new Uint8Array(bytes)));
}

export const toHex = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");

// A player is made on first need, so that nobody has to fill in a form.
let signingIn;

export const signIn = () => (signingIn ??= findOrCreatePlayer().finally(() => (signingIn = null)));

async function findOrCreatePlayer() {
  if (me()) await call("/players/me").catch(() => {});
  if (!me()) {
    const name = `Guest ${100 + Math.floor(Math.random() * 900)}`;
    stored.set("player", await call("/players", { name }));
  }
  return me();
}

export async function rename(name) {
  await signIn();
  stored.set("player", { ...me(), ...(await call("/players/me", { name }, { method: "PATCH" })) });
}

let skew = 0;

// Deadlines are by the server's clock, and this device's may be wrong.
export const serverNow = () => Date.now() + skew;

const showConnection = (isUp) => (document.getElementById("connection").hidden = isUp);

// Tries until the server answers. One key for all the tries makes a move happen once.
export async function call(path, body, { method = body ? "POST" : "GET", token } = {}) {
  const bearer = token ?? me()?.token;
  const headers = { "Idempotency-Key": randomHex(16), ...(bearer && { Authorization: `Bearer ${bearer}` }) };
  const request = { method, headers, body: body instanceof Blob ? body : JSON.stringify(body) };
  for (let tries = 0; ; tries++) {
    const { reply, answer } = await tryOnce(`/v1${path}`, request);
    const pause = Number(reply?.headers.get("Retry-After") ?? Math.min(0.25 * 2 ** tries, 3));
    const mayPass = !reply || [429, 502, 503, 504].includes(reply.status);
    showConnection(!mayPass || pause > 10);
    if (reply?.ok) return answer;
    if (reply?.status === 401 && bearer && !token) {
      // This server does not know our player, so we start afresh.
      stored.set("player", null);
      return call(path, body, { method });
    }
    if (!mayPass || pause > 10) throw new Problem(answer);
    await sleep(1000 * pause);
  }
}

async function tryOnce(url, request) {
  try {
    const signal = request.body instanceof Blob ? null : AbortSignal.timeout(15000);
    const reply = await fetch(url, { ...request, signal });
    // The header counts whole seconds, so only a larger difference means anything.
    const ahead = Date.parse(reply.headers.get("Date")) + 500 - Date.now();
    skew = Math.abs(ahead) > 2000 ? ahead : 0;
    return { reply, answer: await reply.json() };
  } catch {
    return {};
  }
}

export async function everyPage(path, options) {
  const items = [];
  for (let cursor = ""; cursor !== null; ) {
    const more = cursor && `${path.includes("?") ? "&" : "?"}cursor=${encodeURIComponent(cursor)}`;
    const page = await call(path + more, undefined, options);
    items.push(...page.items);
    cursor = page.next;
  }
  return items;
}

// A replay or a dispute, once its worker is done.
export async function finished(path, signal, { onProgress, token } = {}) {
  for (let pause = 50; ; pause = Math.min(2 * pause, 500)) {
    signal.throwIfAborted();
    const job = await call(path, undefined, { token });
    if (job.status === "done" || job.status === "failed") return job;
    onProgress?.(job.progress);
    await sleep(pause);
  }
}

// Gives each event after `after` once and in order, until the game is over or `signal` aborts.
export async function follow({ id, invite, after, signal, onEvent, onShutOut }) {
  while (!signal.aborted) {
    const query = new URLSearchParams({ after, ...(invite && { invite }) });
    try {
      await call(`/games/${id}/events?${query}&limit=1`);
      if (me()) query.set("ticket", (await call(`/games/${id}/tickets?${query}`, {})).ticket);
    } catch (problem) {
      return onShutOut(problem);
    }
    if (signal.aborted) return;
    const source = new EventSource(`/v1/games/${id}/stream?${query}`);
    const isOver = await new Promise((resolve) => {
      signal.addEventListener("abort", () => resolve(true));
      source.onerror = () => resolve(false);
      source.onmessage = ({ data }) => {
        const event = JSON.parse(data);
        after = event.seq;
        onEvent(event);
        if (event.type === "game_ended" || event.type === "game_cancelled") resolve(true);
      };
    });
    source.close();
    if (isOver) return;
    await sleep(500);
  }
}

// The API: who we are, and requests that are safe to retry.

import { Client, Problem, browserStore } from "/client/index.js";
import { sleep } from "./dom.js";

export const stored = browserStore();

function showConnection(isUp) {
  document.getElementById("connection").hidden = isUp;
  dispatchEvent(new CustomEvent("connection", { detail: isUp }));
}

export const client = new Client(location.origin, { store: stored, patience: Infinity, longestPause: 10, onConnection: showConnection });

export const me = () => client.player;

// A player is made on first need, so that nobody has to fill in a form.
export const signIn = () => client.signIn();

export async function rename(name) {
  await signIn();
  stored.set("player", { ...me(), ...(await call("/players/me", { name }, { method: "PATCH" })) });
}

export const serverNow = () => client.api.now();

export const call = (path, body, options) => client.call(path, body, options);

export const everyPage = (path, options) => client.everyPage(path, options);

export async function fetchFile(path, token = me()?.token) {
  const unreachable = () => Promise.reject(new Problem("unreachable", "The download failed."));
  const reply = await fetch(`/v1${path}`, { headers: token ? { Authorization: `Bearer ${token}` } : {} }).catch(unreachable);
  if (reply.ok) return reply.blob().catch(unreachable);
  const { code, detail } = await reply.json().catch(unreachable);
  throw new Problem(code, detail, reply.status);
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

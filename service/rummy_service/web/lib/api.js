// The API: who we are, and requests that are safe to retry.

import { Client, Problem, browserStore } from "/client/index.js";
import { sleep } from "./dom.js";
import { hasCode } from "./plain.js";
import { askForToken } from "./token.js";

export const stored = browserStore();

function showConnection(isUp) {
  document.getElementById("connection").hidden = isUp;
  dispatchEvent(new CustomEvent("connection", { detail: isUp }));
}

// Where sign-up is closed, whatever needs a player asks for their token, and then goes on.
class PageClient extends Client {
  #asking;

  async signIn() {
    try {
      return await super.signIn();
    } catch (error) {
      if (this.player || !hasCode(error, "forbidden")) throw error;
      const text = "Only its operator makes new players. Ask them for a token, and enter it here.";
      this.#asking ??= askForToken(this, "This server is by invitation", text).finally(() => (this.#asking = undefined));
      if (!(await this.#asking)) throw new Error("To play on this server you need a token from its operator.");
      return super.signIn();
    }
  }
}

export const client = new PageClient(location.origin, { store: stored, patience: Infinity, longestPause: 10, onConnection: showConnection });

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

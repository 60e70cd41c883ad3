// A Rummy client for browsers and Node. docs/javascript-client.md is its guide.

/** @import { RetryOptions } from "./api.js" */
/** @import { RecoveryOptions } from "./recovery.js" */
/** @import { Store } from "./types.js" */

import { App } from "./app.js";
import { Client } from "./client.js";
import { Problem } from "./errors.js";
import { browserStore } from "./stores/browser.js";
import { checkedStore } from "./stores/cache.js";

export { CheckFailed, Problem, SignedOut } from "./errors.js";
export { handOver, readLink, takeOver } from "./handover.js";
export { practiceDeal } from "./practice.js";
export { checkGame } from "./proof/check.js";
export { canSign } from "./proof/crypto.js";
export { App, Client, browserStore };

/**
 * Signs in as the player stored for this server, or as a new one if there is none. With a `token`,
 * a device `link` or a `recovery` code, it signs in as that player, and never makes a new one.
 * @param {string} [server]
 * @param {RetryOptions & RecoveryOptions & { name?: string, token?: string, link?: string,
 *   acceptOtherKeys?: boolean,
 *   recovery?: string, folder?: string, store?: Store }} [options]
 */
export async function connect(
  server = globalThis.location?.origin ?? "http://127.0.0.1:8000",
  options = {},
) {
  const { token, link, recovery } = options;
  if ([token, link, recovery].filter((each) => each !== undefined).length > 1)
    throw new Problem("invalid_request", "Give only one of token, link and recovery.");
  const store = await storeFor(server, options);
  const client = new Client(server, { ...options, store });
  if (recovery !== undefined) await client.recover(recovery, options);
  else if (link !== undefined) await client.useLink(link, options);
  else await client.signIn();
  return client;
}

/**
 * Acts for an app, with the token that the operator gave it. Neither that token nor the
 * `secret`, from which each user's key is derived, is ever stored.
 * @param {string} server
 * @param {RetryOptions & { token: string, secret?: string, folder?: string,
 *   store?: Store }} options
 */
export async function connectApp(server, options) {
  const folder = options?.folder ?? "rummy-players/javascript-app";
  return new App(server, { ...options, store: await storeFor(server, { ...options, folder }) });
}

/**
 * Each server gets its own store, so that no server is ever sent another's token.
 * @param {string} server
 * @param {{ store?: Store, folder?: string }} options
 */
async function storeFor(server, { store, folder = "rummy-players/javascript" }) {
  // Any other address would fail as a server that is down does, and be retried for minutes.
  if (!/^\s*https?:\/\//i.test(server))
    throw new Problem(
      "invalid_request",
      `The server's address must start with http:// or https://, and "${server}" does not.`,
    );
  if (store) return checkedStore(store);
  const { origin } = new URL(server);
  const name = origin.replace(/[^\w.-]+/g, "_");
  if (globalThis.document)
    return browserStore(origin === location.origin ? "rummy." : `rummy.${name}.`);
  const { folderStore } = await import("#folder-store");
  return folderStore(`${folder}/${name}`);
}

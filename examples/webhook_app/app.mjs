// An app that plays for its users from webhooks alone. It holds no connection to the server, and
// remembers nothing between requests. docs/javascript-client.md says how to run it.

/** @import { Bot, Notice, Schemas } from "rummy-client" */

import { createServer } from "node:http";
import { text } from "node:stream/consumers";

import { CheckFailed, Problem, connectApp } from "rummy-client";
import { Webhook, WebhookVerificationError } from "standardwebhooks";

import { store } from "./store.mjs";

const { SERVER = "http://127.0.0.1:8000", PORT = "8100", APP_TOKEN = "", APP_SECRET } = process.env;

const MOST_BYTES = 10_000;
/** @type {Record<string, string>} */
const USERS = { "user-1": "Ada", "user-2": "Bob" };
// With a day for each turn, the clock does not move for a user while the app is down.
const TERMS = /** @type {const} */ ({
  ruleset: "gin",
  options: { hands: 2 },
  turn_seconds: 86_400,
});

/** @type {Bot} */
const bot = ({ you }) => you.legal.find(({ type }) => type === "knock") ?? you.legal[0];

// It gives up on the server quickly, because a delivery that fails comes again.
const open = () => connectApp(SERVER, { token: APP_TOKEN, secret: APP_SECRET, store, patience: 3 });

/** Sets the webhook and two tables. @param {string} url */
async function start(url) {
  const app = await open();
  /** @type {Schemas["WebhookWithSecret"]} */
  const { secret } = await app.call("/apps/me/webhook", { url }, { method: "PUT" });
  await store.set("webhook-secret", secret);
  const clients = await Promise.all(Object.entries(USERS).map((user) => app.player(...user)));
  const [ada, bob] = clients.map(({ player }) => player?.id ?? null);
  console.log((await app.create({ ...TERMS, players: [ada, bob] })).id);
  console.log((await app.create({ ...TERMS, players: [bob], bots: ["easy"] })).id);
}

/**
 * Handles one delivery. A repeat does no harm, since `playTurn` does only what is still due.
 * @type {(body: string, headers: Record<string, string>) => Promise<void>}
 */
async function receive(body, headers) {
  const secret = await store.get("webhook-secret");
  if (typeof secret !== "string") throw new Error("There is no secret yet. Run `start` first.");
  const { data: notice } = /** @type {{ data: Notice }} */ (
    new Webhook(secret).verify(body, headers)
  );
  const user = notice.external_id;
  if (!user || !["invited", "reveal_due", "your_turn", "away", "game_ended"].includes(notice.type))
    return;
  const client = await (await open()).player(user, USERS[user]);
  const game = client.game(notice.game);
  try {
    const report = await game.playTurn(bot, { expect: TERMS });
    if (report && notice.type === "game_ended")
      console.log(`Tell ${user}: game ${game.id} is over, and ${report.verdict}.`);
  } catch (error) {
    // These two would fail again at every retry. Anybody can invite a user, on any terms.
    if (error instanceof Problem && error.code === "unwanted_table") await game.leave();
    else if (error instanceof CheckFailed)
      console.log(`Tell ${user}: game ${game.id} failed its check. ${error.message}`);
    else throw error;
  }
}

if (process.argv[2] === "start") await start(process.argv[3] ?? `http://127.0.0.1:${PORT}/`);
else
  createServer(async (request, response) => {
    // Anybody can post here, and the signature can be checked only once the body has been read.
    if (!(Number(request.headers["content-length"]) <= MOST_BYTES))
      return response.writeHead(413, { Connection: "close" }).end();
    try {
      // It answers only when the work is done, so that a crash loses no turn.
      await receive(await text(request), /** @type {Record<string, string>} */ (request.headers));
      response.writeHead(204).end();
    } catch (error) {
      console.error(String(error));
      response.writeHead(error instanceof WebhookVerificationError ? 401 : 503).end();
    }
  }).listen(Number(PORT), "127.0.0.1");

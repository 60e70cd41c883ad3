// Plays one game by a plan, and prints the report, or the error and its findings.
//
//   create, match, resume, or join with invite and expect or seat   How to reach the game
//   addBot     Seat a bot of that level
//   moves      Resign after so many. Without it the game is played out
//   idles      Only draw from the stock, pass and discard
//   stopAt     Stop, as if killed, when asked for that move
//   dawdleAt   Let the clock make that move
//   silentIn   Let the clock make every move of that phase
//   givesUpSecond   Resign once another seat has
//   looksBack  In the end, also look at the table after each event of the first hand
//   trustKeys  First accept the keys that the server lists
//   seconds    Stop, as if killed, after so long
//   accepts    Agree to the changes that another device made to the table
//   cold       Play by playTurn, with a new client each time, on an asynchronous store
//   safari     Sign with random nonces
//   token, patience   As for connect
//   claim      Dispute the game with these words in the end

import { setTimeout as sleep } from "node:timers/promises";

import { CheckFailed, Problem, connect } from "../../client/js/index.js";
import { RemoteStore } from "./remote_store.js";

const plan = JSON.parse(process.argv[2]);
const stopped = new Problem("stopped", "The plan ends here.");
const worth = (command) =>
  ["knock", "go_down"].includes(command.type) ? 99 : ((command.play ?? command).cards?.length ?? 0);
let made = 0;
if (plan.safari) await import("./random_nonces.js");

async function bot(view) {
  const move = made++;
  if (move === plan.stopAt) throw stopped;
  if (move === plan.dawdleAt) await sleep(Date.parse(view.deadline) - Date.now() + 700);
  while (view.phase === plan.silentIn && (await game.look()).seq === view.seq) await sleep(100);
  if (move >= plan.moves || (plan.givesUpSecond && view.seats.some((each) => each.resigned)))
    return { type: "resign" };
  if (plan.idles)
    return view.you.legal.find(({ type }) => ["draw_stock", "pass", "discard"].includes(type));
  if (view.phase === "buy") return view.you.legal[view.seq % view.you.legal.length];
  return [...view.you.legal].sort((a, b) => worth(b) - worth(a))[0];
}

const outcome = { findings: [] };
let game;
try {
  const store = plan.cold && new RemoteStore().open();
  const open = () => connect(plan.server, { patience: 60, ...plan, ...(store && { store }) });
  const client = await open();
  if (plan.trustKeys) await client.trustKeys();
  if (plan.create) game = await client.create(plan.create);
  else if (plan.match) game = await client.match(plan.match);
  else if (plan.seat) await (game = client.game(plan.join, plan.invite)).sit(plan.seat);
  else game = plan.join ? await client.join(plan.join, plan) : client.game(plan.resume);
  outcome.game = game.id;
  if (plan.addBot) await game.addBot(plan.addBot);
  async function playCold() {
    for (;;) {
      game = (await open()).game(game.id, game.invite);
      const report = await game.playTurn(bot);
      if (report) return report;
      await sleep(20);
    }
  }
  const play = () =>
    plan.cold
      ? playCold()
      : game.play(bot, {
          signal: plan.seconds === undefined ? undefined : AbortSignal.timeout(1000 * plan.seconds),
        });
  const { hands } = await play().catch((error) => {
    if (!plan.accepts || error.code !== "table_changed") throw error;
    game.acceptChanges();
    return play();
  });
  for (let at = plan.looksBack ? hands[0].seq + 1 : 0; at; at--) await game.look({ at });
  Object.assign(outcome, await game.check(), { files: await game.files() });
} catch (thrown) {
  const error = thrown.name === "TimeoutError" ? stopped : thrown;
  if (!(error instanceof CheckFailed || error instanceof Problem)) throw error;
  Object.assign(outcome, {
    error: error.code ?? error.name,
    message: error.message,
    findings: error.findings ?? [],
  });
}
if (plan.claim) outcome.dispute = await game.dispute(plan.claim);
process.stdout.write(JSON.stringify(outcome));

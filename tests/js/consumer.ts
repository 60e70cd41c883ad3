// A stranger's program on the installed package. It needs neither the DOM's types nor Node's.

import { Problem, connect, practiceDeal } from "rummy-client";
import type { Bot, Client, Command, Store } from "rummy-client";

const size = (command: Command) => ("cards" in command && command.cards?.length) || 0;
const bot: Bot = ({ you }) => you.legal.reduce((a, b) => (size(b) > size(a) ? b : a));

export function memoryStore(): Store {
  const texts = new Map<string, string>();
  const get = async (name: string) => JSON.parse(texts.get(name) ?? "null");
  return {
    get,
    set: async (name, value) => void texts.set(name, JSON.stringify(value)),
    remove: async (name) => void texts.delete(name),
    async once(name, value) {
      if (!texts.has(name)) texts.set(name, JSON.stringify(value));
      return get(name);
    },
  };
}

export async function play(server: string, store?: Store) {
  const client = await connect(server, { name: "Typed", ...(store && { store }) });
  const game = await client.create({
    ruleset: "basic",
    seats: 2,
    bots: ["easy"],
    options: { hands: 2 },
  });
  const { verdict } = await game.play(bot);
  const hands = game.events.flatMap((each) => (each.type === "hand_ended" ? [each.data.hand] : []));
  return { verdict, hands, drawn: await drawInPractice(client) };
}

async function drawInPractice(client: Client) {
  const practice = practiceDeal("basic", { hands: [[], []], stock: "QS" });
  const game = await client.create({ ruleset: "basic", seats: 2, bots: ["easy"], practice });
  const { events } = await game.send({ type: "draw_stock" }, await game.start());
  return events.find((each) => each.type === "stock_drawn")?.private?.card;
}

export const whyNoFolder = (server: string) =>
  connect(server).catch((error) => error instanceof Problem && error.message);

/** Never run. Each of these lines would compile if its type were `any`. */
export async function mistakes(client: Client) {
  const game = client.game("");
  const view = await game.look();
  // @ts-expect-error: no such ruleset
  await client.create({ ruleset: "poker" });
  // @ts-expect-error: a misspelt option
  await client.create({ ruleset: "gin", options: { targte: 1 } });
  // @ts-expect-error: a spectator has no `you`
  view.you.cards;
  // @ts-expect-error: a discard needs its card
  await game.send({ type: "discard" }, view);
  // @ts-expect-error: only some events have a card
  game.events[0]?.data.card;
  // @ts-expect-error: no such notice
  for await (const notice of client.feed()) notice.type === "my_turn";
  // @ts-expect-error: a misspelt field
  (await client.tournaments.open("").look()).champoin;
  // @ts-expect-error: the reply is unknown until the caller names its type
  (await client.call("/rulesets")).items;
}

// Play over the stream of views, also through a proxy that spoils streams.

import assert from "node:assert/strict";

import { DUEL, person, resign, scene } from "./scene_support.js";

const MOVES = 12;
const { fetch } = globalThis;

/**
 * Ada and Bob each make some moves, and then one resigns. `spoil` is given the text of each piece
 * of a stream, how many earlier pieces brought a view, and the stream's controller. Returns the
 * requests from the deal on.
 */
async function play(spoil, streams) {
  const [ada, bob] = [await person("Ada"), await person("Bob")];
  const players = [ada.player.id, bob.player.id];
  // Neither melds, so the hand outlasts these moves.
  const hosted = await ada.create({ ...DUEL, players, turn_seconds: null });
  const games = [hosted, await bob.join(hosted.id)];
  await Promise.all(games.map((game) => game.ready()));
  for (const { api } of [ada, bob])
    Object.assign(api.streams, { openingSeconds: 100, silentSeconds: 100, ...streams });

  const requests = { commands: 0, stream: 0, other: 0 };
  globalThis.fetch = async (url, request) => {
    const kind = /\/(commands|stream)\b/.exec(url)?.[1] ?? "other";
    requests[kind]++;
    const reply = await fetch(url, request);
    if (kind !== "stream" || !reply.body) return reply;
    let count = 0;
    // The stream's opening line may come alone or with the first view, so pieces are not counted.
    const transform = (text, controller) => {
      spoil(text, count, controller);
      if (/event: view\n.*\n\n$/.test(text)) count++;
    };
    return new Response(
      reply.body
        .pipeThrough(new TextDecoderStream())
        .pipeThrough(new TransformStream({ transform }))
        .pipeThrough(new TextEncoderStream()),
    );
  };
  let made = 0;
  const bot = ({ you }) =>
    made++ < 2 * MOVES
      ? you.legal.find(({ type }) => ["draw_stock", "discard"].includes(type))
      : resign();
  const reports = await Promise.all(games.map((game) => game.play(bot)));
  assert.deepEqual(
    reports.map(({ verdict }) => verdict),
    ["proved", "proved"],
  );
  assert.equal(requests.commands, 2 * MOVES + 1);
  return requests;
}

const SCENES = {
  async one_request_a_move() {
    const { stream, other } = await play((text, _, out) => out.enqueue(text));
    // Each reads the view as it begins, and may have to catch up with it. So does who resigns.
    assert.equal(stream, 2);
    assert.ok(other <= 6, `${other} other requests`);
  },

  async a_stream_that_is_held_back() {
    assert.equal((await play(() => {}, { openingSeconds: 0.1 })).stream, 2);
  },

  async a_stream_that_falls_silent() {
    const spoil = (text, count, out) => count < 2 && out.enqueue(text);
    assert.equal((await play(spoil, { silentSeconds: 0.1 })).stream, 2);
  },

  async a_stream_that_is_cut_within_a_message() {
    const spoil = (text, count, out) => {
      out.enqueue(count < 1 ? text : text.slice(0, 50));
      if (count) out.terminate();
    };
    assert.ok((await play(spoil)).stream > 2);
  },

  async a_stream_that_loses_messages() {
    await play((text, _, out) => out.enqueue(text.replace(/^id: \d*[05]\n.*\n\n(?=.)/m, "")), {
      silentSeconds: 1,
    });
  },

  async a_stream_without_views() {
    await play((text, _, out) => out.enqueue(text.replace(/event: view\n.*\n/g, ":\n")));
  },
};

await SCENES[scene]();

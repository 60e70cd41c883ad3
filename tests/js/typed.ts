// A third party's program, on a client generated from openapi.yaml. Its argument is the server.

import createClient from "openapi-fetch";

import type { components, paths } from "./rummy.js";

const baseUrl = process.argv[2];
const { data: me } = await createClient<paths>({ baseUrl }).POST("/v1/players", {
  body: { name: "Typed" },
});
const api = createClient<paths>({ baseUrl, headers: { Authorization: `Bearer ${me?.token}` } });

const asked: components["schemas"]["GameRequest"] = {
  ruleset: "gin",
  bots: ["easy"],
  options: { target: 150 },
};
const made = await api.POST("/v1/games", { body: asked });
if (made.error) throw new Error(made.error.detail);

const params = { path: { game_id: made.data.id } };
await api.POST("/v1/games/{game_id}/seats", { params, body: { entropy: "c0ffee" } });
const { data } = await api.POST("/v1/games/{game_id}/commands", {
  params,
  body: { type: "resign" },
});
for (const event of data?.events ?? []) {
  if (event.type === "game_ended")
    console.log(`to ${made.data.options.target}, won by seat ${event.data.winners.join()}`);
}

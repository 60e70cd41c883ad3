// The front page, and the list of one's own games.

import { call, me, rename } from "../lib/api.js";
import { cardFace, seatNames } from "../lib/cards.js";
import { alertLine, attempt, button, field, h } from "../lib/dom.js";
import { createAndSit, rulesets } from "../lib/games.js";
import { filePicker } from "./replay.js";

const NOT_COVERED = [
  "Whoever runs this server can see every card, and could tell somebody. Players can also help each other.",
  "The operator can call off a table whose deals they dislike, or stop a game, though the record shows it. They can ignore you until your clock runs out.",
  "Times are the operator's word. So is who left a table, held up its shuffle or stopped a game.",
  "A signature proves who moved only to those who know whose key it is.",
  "Your browser does not check the rules or the bots. A dispute does, and so does the command rummy verify.",
  "This page comes from the server that it checks, so it could lie. If you are wary, play with a client of your own.",
];

export async function homeScreen({ main }) {
  const alert = alertLine();
  const lists = h("div", { class: "columns" });
  const play = attempt(alert, async () => {
    const { id } = await createAndSit({ ruleset: "straight", bots: ["medium", "medium", "medium"] });
    location.hash = `#/game/${id}`;
  });
  const fan = ["5H", "6H", "7H", "QC", "AS"].map((card, index) => cardFace(card, "span", { "--at": index - 2 }));
  main.replaceChildren(h("div", { class: "page" },
    h("section", { class: "hero" },
      h("div", {},
        h("h1", {}, "Rummy, with deals that you can check"),
        h("p", { class: "lead" }, "Eight kinds of Rummy, against bots or friends. Your browser adds to the shuffle, signs your moves, and checks the deal after each hand."),
        h("div", { class: "row" },
          button("Play against bots", play, { class: "primary large" }),
          h("a", { class: "button large", href: "#/new" }, "Set a table"),
          h("a", { class: "button large", href: "#/learn" }, "Learn to play")),
        alert),
      h("div", { class: "hero-cards", "aria-hidden": true }, fan)),
    lists,
    h("section", { class: "panel" },
      h("h2", {}, "What the check does not cover"),
      h("ul", { class: "advice" }, NOT_COVERED.map((text) => h("li", {}, text)))),
    h("footer", {}, h("a", { href: "/docs" }, "Build on the API"), h("a", { href: "#/operator" }, "For the operator"))));

  const [open, mine] = await Promise.all([call("/games?status=waiting&limit=8"), myGames("&status=playing&limit=8")]);
  lists.append(
    await gameList("Open tables", open.items, "Nobody is waiting just now. Set a table, and they will come."),
    await gameList("Your games in progress", mine.items, "None. Your unfinished games will wait for you here."));
}

export async function gamesScreen({ main }) {
  const page = await myGames("&limit=30");
  const list = await gameList("Games", page.items, "You have not played yet.");
  let cursor = page.next;
  const more = button("Older games", async () => {
    const older = await myGames(`&limit=30&cursor=${cursor}`);
    list.querySelector("ul").append(...(await rows(older.items)));
    more.hidden = !(cursor = older.next);
  }, { hidden: !cursor });
  main.replaceChildren(h("div", { class: "page narrow" },
    h("h1", {}, "My games"), list, more,
    h("section", { class: "panel" },
      h("h2", {}, "Check an exported game"),
      h("p", { class: "aside" }, "Drop an export anywhere on this site, or choose one."),
      filePicker()),
    nameForm()));
}

const myGames = (query) => (me() ? call(`/games?player=${me().id}${query}`) : { items: [], next: null });

async function gameList(title, games, empty) {
  return h("section", { class: "panel" }, h("h2", {}, title),
    games.length ? h("ul", { class: "games" }, await rows(games)) : h("p", { class: "aside" }, empty));
}

async function rows(games) {
  const titles = new Map((await rulesets()).map(({ id, name }) => [id, name]));
  return games.map((game) => {
    const names = seatNames(game.seats).filter((_, seat) => game.seats[seat].player || game.seats[seat].bot);
    const seat = game.seats.findIndex(({ player }) => player && player === me()?.id);
    const [state, action, screen] = {
      waiting: [`${game.free_seats} free`, seat < 0 ? "Join" : "Open", "game"],
      playing: ["in progress", "Resume", "game"],
      finished: [game.winners.includes(seat) ? "won" : game.winners.length ? "finished" : "no winner", "Replay", "replay"],
      cancelled: ["cancelled"],
    }[game.status];
    const when = new Date(game.created_at).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    return h("li", {},
      h("div", {},
        h("strong", {}, titles.get(game.ruleset)), h("span", { class: "aside" }, ` ${state} · ${when}`),
        h("p", { class: "aside clipped" }, names.flatMap((name, index) => [index > 0 && ", ", h("bdi", {}, name)]))),
      action && h("a", { class: "button small", href: `#/${screen}/${game.id}` }, action));
  });
}

export function nameForm() {
  const alert = alertLine();
  const saved = h("span", { class: "aside", role: "status" });
  const input = h("input", { value: me()?.name ?? "", maxlength: 64, required: true, autocomplete: "nickname" });
  const onsubmit = attempt(alert, async () => {
    await rename(input.value);
    saved.textContent = "Saved.";
  });
  return h("form", { class: "panel", onsubmit, onchange: onsubmit },
    h("div", { class: "row bottom" }, field("Your name", input), h("button", { class: "button" }, "Save")), saved, alert);
}

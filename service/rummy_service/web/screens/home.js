// The front page.

import { me, signIn } from "../lib/api.js";
import { cardFace } from "../lib/cards.js";
import { alertLine, attempt, button, h } from "../lib/dom.js";
import { createAndSit, rulesets } from "../lib/games.js";
import { pagedList } from "../lib/paged.js";
import { tournamentsPanel } from "../tournament/list.js";
import { gameRow, isOpenToMe } from "./listings.js";
import { lostSeats } from "./lost-seats.js";
import { matchForm } from "./match.js";
import { refreshName } from "./naming.js";
import { isOfferDue, recoveryOffer } from "./recovery-code.js";

const NOT_COVERED = [
  "Whoever runs this server can see every card, and could tell somebody. Players can also help each other.",
  "The operator can call off a table whose deals they dislike, though your next deal then gets no tick. They can stop a game, which then gets none. They can ignore you until your clock runs out.",
  "Your browser notices a clock that runs far too fast, but exact times are the operator's word. So is who left a table, held up its shuffle or stopped a game.",
  "A signature proves who moved only to those who know whose key it is.",
  "Your browser does not check the rules, the points or the bots. A dispute does, and so does the command rummy verify.",
  "This page comes from the server that it checks, so it could lie. If you are wary, play with a client of your own.",
];

export async function homeScreen({ main, signal }) {
  const alert = alertLine();
  const [[first], mayOffer] = await Promise.all([rulesets(), isOfferDue(), me() && signIn().then(refreshName)]);
  const list = (title, filter, empty, isListed = () => true) => h("section", { class: "panel", "aria-label": title }, h("h2", {}, title),
    pagedList({ path: `/games?${filter}`, row: (game) => isListed(game) && gameRow(game), empty, refreshUntil: signal }));
  const isOthers = ({ seats, visibility }) => visibility === "public" && !seats.some(({ player }) => player && player === me()?.id);
  const unfinished = me() && h("div", { class: "unfinished" }, list("Your games in progress", `status=playing&player=${me().id}`, "None."));
  const lists = h("div", { class: "columns" },
    list("Open tables", "status=waiting", "Nobody is waiting just now. Set a table, and they will come.", isOpenToMe),
    list("Games to watch", "status=playing", "No public game is being played just now.", isOthers));
  const play = attempt(alert, async () => {
    const { id } = await createAndSit({ ruleset: first.id, bots: Array(first.seats.default - 1).fill("medium") });
    location.hash = `#/game/${id}`;
  });
  const fan = ["5H", "6H", "7H", "QC", "AS"].map((card, index) => cardFace(card, "span", { "--at": index - 2 }));
  main.replaceChildren(h("div", { class: "page" },
    lostSeats(signal),
    h("section", { class: "hero" },
      h("div", {},
        h("h1", {}, "Rummy, with deals that you can check"),
        h("p", { class: "lead" }, "Many kinds of Rummy, against bots or friends. Your browser adds to the shuffle, signs your moves, and checks the deal after each hand."),
        h("div", { class: "row" },
          button("Play against bots", play, { class: "primary large" }),
          h("a", { class: "button large", href: "#/new" }, "Set a table"),
          h("a", { class: "button large", href: "#/learn" }, "Learn to play")),
        !me() && h("p", { class: "aside" }, "Played here before? ", h("a", { href: "#/recover" }, "Use your recovery code")),
        me()?.name && h("p", { class: "aside" }, "You play here as ", h("bdi", {}, me().name), "."),
        alert),
      h("div", { class: "hero-cards", "aria-hidden": true }, fan)),
    unfinished,
    mayOffer && recoveryOffer(main),
    h("section", { class: "panel" }, h("h2", {}, "Play people"), await matchForm()),
    tournamentsPanel(),
    lists,
    h("details", {},
      h("summary", {}, "What the check does not cover"),
      h("ul", { class: "advice" }, NOT_COVERED.map((text) => h("li", {}, text)))),
    h("footer", {}, me() && h("a", { href: "#/device" }, "Devices and recovery"), h("a", { href: "/docs" }, "Build on the API"), h("a", { href: "#/operator" }, "For the operator"))));
}

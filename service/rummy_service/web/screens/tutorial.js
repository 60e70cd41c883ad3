// A guided hand on a practice deck, against the real server and its bots.

import { readdress } from "../lib/address.js";
import { call, client, stored } from "../lib/api.js";
import { prose, spoken } from "../lib/cards.js";
import { announce, button, h } from "../lib/dom.js";
import { createAndSit, rulesets } from "../lib/games.js";
import { liveTable } from "../play/table.js";
import { adviceList } from "../rules/article.js";
import { TAUGHT, rulebook } from "../rules/rulebook.js";
import { orFindings } from "./disputes.js";

// The bots' cards leave them one sensible play each: a run of spades, and a 7 of hearts to throw.
const HANDS = ["9C 9D 5H 6H AS KD 2C", "JS QS KS 3C 6D 8S TC", "7C 8C 3H 3S 6S JH QC", "7H 2D 2S 4D 4S AC AD"];
const THEN = "8D 9S 4C TH 5S";

// Each lesson lasts for as long as the player holds that many cards in that phase, with those among them.
const LESSONS = [
  {
    at: "draw 7", holds: "9C 9D KD", title: "Drawing", wants: ({ type }) => type === "draw_stock",
    text: "The aim is to play all your cards in groups, called melds. Every turn starts with a draw. The 8D on the pile is no use to you.",
    task: "Press the stock, or drag a card from it.",
  },
  {
    at: "play 8", holds: "9C 9D 9S", title: "Sets", wants: ({ type }) => type === "meld",
    text: "Three or four of a rank make a set. Each card that you play earns its value, so meld early: points in your hand are not yours yet.",
    task: "Select 9C 9D 9S, then drag them to the table or press Meld.",
  },
  {
    at: "play 5", holds: "KD 5H 6H", title: "Discarding", wants: ({ card }) => card === "KD",
    text: "A turn ends with a discard. Shed court cards that fit nothing, and keep cards like 5H 6H that can grow into a run.",
    task: "Drag KD to the pile, or select it and press Discard.",
  },
  {
    at: "draw 4", holds: "5H 6H AS 2C", title: "Runs, and taking the discard", wants: ({ type }) => type === "take_discard",
    text: "Three or more in a row, in one suit, make a run. You may take the top discard if you play it at once. Others watch what you take, so watch them too, and don't feed them.",
    task: "Select 5H 6H, then press 7H to take it and meld the run.",
  },
  {
    at: "play 2", holds: "AS 2C", title: "Aces, and laying off", wants: ({ type }) => type === "lay_off",
    text: "You may add to anyone's meld, which is laying off. An ace goes below a 2 or above a king, but a run never wraps round. It is worth 1.",
    task: "Drag AS to the run of spades, or select it and press the run.",
  },
  {
    at: "play 1", holds: "2C", title: "Going out", wants: ({ type }) => type === "discard",
    text: "Play your last card and you go out. That ends the hand, and you collect the value of every card that the others still hold.",
    task: "Discard 2C.",
  },
];

const WATCHING = { title: "The others play", text: "Watch what they meld and throw. You will be able to use both.", task: "" };

const STRAYED = { title: "Off the lesson's path", text: "This hand has gone another way. Play it out as you like, or start again.", task: "" };

const RESIGNED = { title: "You resigned", text: "A bot plays your cards now. Restart to take the lessons from the beginning.", task: "" };

const restart = () => location.replace("#/learn?again");

async function startAfresh() {
  const hands = HANDS.map((hand) => hand.split(" "));
  const deck = [...hands[0].flatMap((_, round) => hands.map((hand) => hand[round])), ...THEN.split(" ")];
  const practice = { dealer: 3, decks: [deck] };
  const { id } = await createAndSit({ ruleset: TAUGHT, bots: Array(3).fill("medium"), options: { target: 1 }, practice });
  stored.set("tutorial", id);
  return id;
}

export async function tutorialScreen(screen) {
  let id = screen.id || stored.get("tutorial");
  const view = id && (await call(`/games/${id}`).catch(() => null));
  const isWanted = view?.you && !screen.query.has("again") && (screen.id || (view.status === "playing" && !view.seats[0].resigned));
  if (!isWanted) {
    if (view?.status === "playing" && id === stored.get("tutorial")) await client.game(id).stop().catch(() => {});
    id = await startAfresh();
  }
  const ruleset = (await rulesets()).find((each) => each.id === TAUGHT);
  readdress(screen.signal, `#/learn/${id}`);
  const game = client.game(id);
  return orFindings(screen, game, async () => liveTable(screen, game, await game.start({ signal: screen.signal }), coach(ruleset)));
}

function coach(ruleset) {
  function lessonAt({ you, phase, turn, hand, seats }) {
    if (seats[0].resigned) return RESIGNED;
    const fits = ({ at, holds }) => hand === 1 && at === `${phase} ${you.cards.length}` && holds.split(" ").every((card) => you.cards.includes(card));
    return turn === 0 ? LESSONS.find(fits) ?? STRAYED : WATCHING;
  }
  return {
    task: (view) => lessonAt(view).task,
    lesson(view) {
      const lesson = lessonAt(view);
      announce(spoken(`${lesson.title}. ${lesson.text} ${lesson.task}`));
      const step = lesson.task ? `${LESSONS.indexOf(lesson) + 1} of ${LESSONS.length}` : "";
      return [
        h("div", { class: "row" }, h("h2", {}, lesson.title, " ", h("small", {}, step)), button("Restart", restart, { class: "small" })),
        h("p", {}, prose(lesson.text)),
      ];
    },
    object(command, view) {
      const { wants, task } = lessonAt(view);
      return command.type === "resign" || !wants || wants(command) ? null : `Not in this lesson. ${task}`;
    },
    closing(view) {
      if (view.seats[0].resigned || view.stopped_by) return h("section", { class: "panel last-lesson" },
        h("h3", {}, "The tutorial ended early"),
        h("p", {}, `${view.seats[0].resigned ? "You resigned" : "The game was stopped"} before the last lesson.`),
        button("Start the tutorial again", restart));
      const scored = view.you.cards.length
        ? "Everyone earns the cards that they play, and whoever goes out collects those that the others hold."
        : "You earned the cards that you played, and collected those that the others held.";
      return h("section", { class: "panel last-lesson" },
        h("h3", {}, "Scoring: you have finished the tutorial"),
        h("p", {}, `${scored} A real game goes on, hand after hand, to ${ruleset.options.target.default}.`),
        h("details", {}, h("summary", {}, "Advice for a real game"), adviceList(rulebook(view, ruleset).advice)));
    },
  };
}

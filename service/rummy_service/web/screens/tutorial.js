// A guided hand on a practice deck, against the real server and its bots.

import { call, client, stored } from "../lib/api.js";
import { prose, spoken } from "../lib/cards.js";
import { announce, h } from "../lib/dom.js";
import { createAndSit } from "../lib/games.js";
import { liveTable } from "../table/live.js";
import { orFindings } from "./disputes.js";
import { advice } from "./rules.js";

// The bots' cards leave them one sensible play each: a run of spades, and a 7 of hearts to throw.
const HANDS = ["9C 9D 5H 6H AS KD 2C", "JS QS KS 3C 6D 8S TC", "7C 8C 3H 3S 6S JH QC", "7H 2D 2S 4D 4S AC AD"];
const THEN = "8D 9S 4C TH 5S";

// Each lesson lasts for as long as the player holds that many cards in that phase.
const LESSONS = [
  {
    at: "draw 7", title: "Drawing", wants: ({ type }) => type === "draw_stock",
    text: "The aim is to play all your cards in groups, called melds. Every turn starts with a draw. The 8D on the pile is no use to you.",
    task: "Draw from the stock.",
  },
  {
    at: "play 8", title: "Sets", wants: ({ type }) => type === "meld",
    text: "Three or four of a rank make a set. Each card that you play earns its value, so meld early: points in your hand are not yours yet.",
    task: "Meld 9C 9D 9S.",
  },
  {
    at: "play 5", title: "Discarding", wants: ({ card }) => card === "KD",
    text: "A turn ends with a discard. Shed court cards that fit nothing, and keep cards like 5H 6H that can grow into a run.",
    task: "Select KD, then discard it.",
  },
  {
    at: "draw 4", title: "Runs, and taking the discard", wants: ({ type }) => type === "take_discard",
    text: "Three or more in a row, in one suit, make a run. You may take the top discard if you play it at once. Others watch what you take, so watch them too, and don't feed them.",
    task: "Take 7H and meld the run.",
  },
  {
    at: "play 2", title: "Aces, and laying off", wants: ({ type }) => type === "lay_off",
    text: "You may add to anyone's meld, which is laying off. An ace goes below a 2 or above a king, but a run never wraps round. It is worth 1.",
    task: "Lay off AS on the run of spades.",
  },
  {
    at: "play 1", title: "Going out", wants: ({ type }) => type === "discard",
    text: "Play your last card and you go out. That ends the hand, and you collect the value of every card that the others still hold.",
    task: "Select 2C, then discard it.",
  },
];

const WATCHING = { title: "The others play", text: "Watch what they meld and throw. You will be able to use both.", task: "" };

export async function tutorialScreen(screen) {
  const id = stored.get("tutorial");
  const view = id && (await call(`/games/${id}`).catch(() => null));
  if (view?.status !== "playing" || view.seats[0].resigned) {
    const hands = HANDS.map((hand) => hand.split(" "));
    const deck = [...hands[0].flatMap((_, round) => hands.map((hand) => hand[round])), ...THEN.split(" ")];
    const practice = { dealer: 3, decks: [deck] };
    stored.set("tutorial", (await createAndSit({ ruleset: "straight", bots: Array(3).fill("medium"), options: { target: 1 }, practice })).id);
  }
  const game = client.game(stored.get("tutorial"));
  return orFindings(screen, game, async () => liveTable(screen, game, await game.start({ signal: screen.signal }), coach()));
}

function coach() {
  const lessonAt = ({ you, phase, turn }) => (turn === 0 && LESSONS.find(({ at }) => at === `${phase} ${you.cards.length}`)) || WATCHING;
  let told;
  return {
    lesson(view) {
      if (!view.you.cards.length) return null;
      const lesson = lessonAt(view);
      if (lesson !== told) announce(spoken(`${lesson.title}. ${lesson.text} ${lesson.task}`));
      told = lesson;
      const step = lesson === WATCHING ? "" : `${LESSONS.indexOf(lesson) + 1} of ${LESSONS.length}`;
      return h("section", { class: "lesson", "aria-label": "Lesson" },
        h("h2", {}, lesson.title, h("small", {}, step)),
        h("p", {}, prose(lesson.text), " ", h("strong", {}, prose(lesson.task))));
    },
    object(command, view) {
      const { wants, task } = lessonAt(view);
      return command.type === "resign" || !wants || wants(command) ? null : `Not in this lesson. ${task}`;
    },
    closing: () => h("section", { class: "closing" },
      h("h3", {}, "Scoring: you have finished the tutorial"),
      h("p", {}, "You earned the cards that you played, and collected those that the others held. A real game goes on, hand after hand, to 500."),
      advice()),
  };
}

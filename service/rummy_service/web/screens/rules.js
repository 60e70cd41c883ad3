// The rules, for players. docs/rules.md has every fine point.

import { cardRow, prose } from "../lib/cards.js";
import { h } from "../lib/dom.js";
import { optionsOf, rulesets } from "../lib/games.js";

const TABLING_TURN = "Draw a card. Meld and lay off as much as you like, on anyone's melds. Then discard.";
const NO_THROWBACK = "You may not throw the same card back in that turn, unless it is your last.";

const STACKS = "Each meld is a stack, with a star for each wild card. At seven cards it turns red if it is clean, and black if it is dirty.";

const REJOINING = "At a table with rejoins, a player whom a hand would put out stays in, at the highest total of those who are left. At least two others must be left. The ↻ beside a player counts the rejoins that they still have.";
const ASKING = "At a table with this house rule, you must keep two cards until your partner has said yes in this turn. Ask once in your turn, before or after drawing. The next partner on your left answers, and silence is a yes. A yes does not oblige you to go out.";

const RULES = {
  straight: {
    "The deal": "Four players get 7 cards each.",
    "A turn": TABLING_TURN,
    "The discard pile": "You may take the top card only if you play it at once, in a new meld or a lay-off.",
    Aces: "Low, as in AS 2S 3S, or high, as in QS KS AS. They are always worth 1.",
    Scoring: "Each card earns its value for whoever plays it. If you go out, you also collect the value of all the cards that the others hold.",
    "When the stock runs out": "You must take the top discard if you can use it. If you cannot, the hand ends and everyone loses the value of their cards.",
    Winning: "The game ends when somebody reaches 500, or falls to −500. The highest score wins.",
  },
  basic: {
    "The deal": "Two players get 10 cards, three or four get 7, and five or six get 6.",
    "A turn": TABLING_TURN,
    "The discard pile": `You may always take the top card. ${NO_THROWBACK}`,
    Aces: "Low, and worth 1.",
    Scoring: "When somebody goes out, everyone else adds up the cards that they hold.",
    "When the stock runs out": "The discards are shuffled into a new one. The third time, the hand ends instead.",
    Winning: "The lowest total after five hands wins.",
  },
  knock: {
    "The deal": "Two players get 10 cards, three or four get 7, and five get 6.",
    "A turn": `Draw from the stock or take the top discard, then discard. ${NO_THROWBACK} Melds stay in your hand. Aces are low, and count 1.`,
    Knocking: "Knock instead of any discard to end the hand. Each player's count is the value of their cards in no meld.",
    "The first round": "With the house rule First round, nobody may knock in their first turn of a hand. A table that is set on this site starts with it on.",
    Scoring: "The lowest count collects the difference from everyone, and the knocker wins a tie. A beaten knocker pays 10 more. A knocker on 0 collects 25 more from each.",
    "When the stock runs out": "The hand ends with no score.",
    Winning: "The highest total after five hands wins.",
  },
  five_hundred: {
    "The deal": "Two players get 13 cards, and more get 7. Five or more play with two packs.",
    "A turn": TABLING_TURN,
    "The discard pile": `The top card is free. ${NO_THROWBACK} You may also take a deeper card, with all those above it, if you play it at once.`,
    Aces: "Worth 15, in your hand too, but only 1 in a run like AS 2S 3S.",
    Scoring: "You score the cards that you played, less those that you still hold.",
    "When the stock runs out": "Take from the pile, or pass to end the hand.",
    Winning: "The game ends when somebody reaches 500. The highest score wins.",
  },
  contract: {
    "The deal": "Three to five players use two packs and some jokers. Each gets 10 cards in the first three hands, and then 12.",
    Melds: "A set may repeat a suit, and a run needs four cards, with the ace low or high. Jokers are wild, but must be fewer than half of a new meld.",
    "A turn": "Take the top discard, or draw from the stock. Go down if you can, or lay off if you went down in an earlier turn. Then discard.",
    "The contracts": "Two sets; a set and a run; two runs; three sets; two sets and a run; a set and two runs; and last, three runs that use every card.",
    "Going down": "Lay the whole contract at once. Two runs of one suit may not meet end to end. From your next turn you may lay off, and swap a joker in a run for the card that it stands for.",
    Buying: "When a player draws from the stock, the others may ask to buy the top discard. The nearest to that player's left gets it, with one more card. You may buy three times a hand.",
    "When the stock runs out": "The discards are shuffled into a new one. The third time, the hand ends instead.",
    Winning: "Cards left in hand count against you, aces and jokers at 15. The lowest total after seven hands wins.",
  },
  gin: {
    "The deal": "Two players get 10 cards each. Each in turn may take the first upcard or pass.",
    "A turn": `Draw from the stock or take the top discard, then discard. ${NO_THROWBACK} Melds stay in your hand. Aces are low, and count 1.`,
    Knocking: "Knock instead of discarding when your cards in no meld, your deadwood, count 10 or less. Your opponent then lays off what they can on your melds.",
    Scoring: "The knocker earns the difference in deadwood. If the opponent is level or lower, they earn it instead, with 25 more. With no deadwood you have gin: nothing is laid off, and you earn 25 more.",
    "Big Gin": "At a table with a Big Gin bonus: if all eleven of your cards are in melds after your draw, you may knock with no discard. You earn your opponent's deadwood and that bonus, in place of the one for gin.",
    "When the stock runs out": "With two cards left, the hand ends with no score.",
    Winning: "The game ends when somebody reaches 100.",
  },
  indian: {
    "The deal": "Two to six players use two packs and two jokers, and get 13 cards each. One more card, the cut, is shown and set aside.",
    "Wild cards": "The jokers, and every card of the cut's rank, or the aces if a joker is cut. Such a card may also play as itself.",
    "A turn": `Draw from the stock or take the top discard, then discard. ${NO_THROWBACK} A wild card that somebody threw may not be taken.`,
    Groups: "They stay in your hand. Aces are low or high, and a set has three or four different suits. Any number of wild cards may stand in. A run with none standing in, like 4H 5H 6H, is pure.",
    Declaring: "Declare instead of discarding when your other 13 cards are in groups, with two runs of which one is pure. Spare wild cards need no group.",
    Scoring: "Aces count 10 and wild cards nothing. The others pay for their cards in no group. With no second run only the pure one is spared, and with no pure run nothing is. Nobody pays more than 80 or less than 2, and a player who has had no turn pays half.",
    Dropping: "Instead of drawing you may leave the hand, for 20 points before your first draw and 40 later.",
    "When the stock runs out": "The discards are shuffled into a new one. The third time the hand ends, and everyone pays their count.",
    Rejoining: REJOINING,
    Winning: "A total of 101 puts you out. The last player left wins.",
  },
  kalooki: {
    "Which game": "This is the British game, not the Jamaican one with contracts.",
    "The deal": "Two to five players use two packs and two jokers, and get 13 cards each.",
    Melds: "A set has three or four different suits. Aces are high only, and worth 11. Jokers are wild, but must be fewer than half of a new meld.",
    "Going down": "Your first melds go down together, and must be worth 40. A joker is worth the card that it stands for.",
    "A turn": "Draw a card. Once you are down, meld and lay off as much as you like, on anyone's melds. You must keep a card to discard.",
    "The discard pile": "Until you are down, you may take the top card only to go down with it at once. After that it is free.",
    "Freeing a joker": "Once down, give the card that it stands for in a run, or both cards that a set of three lacks. You must play the joker at once.",
    Scoring: "When somebody goes out, everyone else adds up the cards that they hold, with jokers at 15.",
    "When the stock runs out": "The discards are shuffled into a new one. The third time, the hand ends instead.",
    Rejoining: REJOINING,
    Winning: "A total of 151 puts you out. The last player left wins.",
  },
  canasta: {
    "Which game": "This is classic Canasta, not the modern American game.",
    "The deal": "Four players get 11 cards each, and those who sit opposite are partners. Three players get 13 and two get 15, and they play alone. There are two packs and four jokers.",
    Melds: "Three or more of a rank, with at least two natural cards and at most three wild ones. Jokers and twos are wild. A side has one meld of each rank, and plays only on its own. Seven cards make a canasta.",
    "A turn": "Draw a card, or two if only two play, or take the pile. Meld and lay off as much as you like. Then discard.",
    "Going down": "A side's first melds go down together. They must be worth 50, or 90 once it has 1,500, 120 from 3,000, and only 15 if it is below nothing.",
    "The discard pile": "You take all of it, if you play its top card at once. A wild card or a three on top stops that. With a wild card or a red three in it, or before your side is down, it is frozen: you need two natural cards from your hand to go with the top one.",
    Threes: "A red three is laid out for you and replaced. It earns 100, or 200 if your side has all four, but costs as much if your side never goes down. Black threes may be melded only as you go out.",
    "Going out": "Your side needs a canasta, or two if only two play, unless the table has set another number. Until then you must keep two cards.",
    "Asking your partner": ASKING,
    Scoring: "Jokers are worth 50, aces and twos 20, kings to eights 10, and the rest 5. A side scores what it melded, less what it holds. A canasta adds 500, or 300 with a wild card. Going out adds 100, or 200 if you lay your whole hand at once, with a canasta of your own.",
    "When the stock runs out": "Take the pile, or pass to end the hand. You must take it if it is not frozen and its top card fits your meld.",
    Winning: "The game ends when a side reaches 5,000. The highest score wins.",
    "On the table": `${STACKS} A pile that is frozen for you has a blue edge. A card that lies across it freezes it for all.`,
  },
  hand_and_foot: {
    "The deal": "Two to six players use one pack more than there are players, with two jokers for each pack. Four or six play as two sides, in alternate seats, and the others play alone. Each gets a hand of 11, and a foot of 11 that stays face down.",
    Melds: "Three to seven of a rank, with two natural cards for each wild one, or with the house rule Three wilds just more natural cards than wild ones. Jokers and twos are wild. Seven close a book, which is clean with no wild card and otherwise dirty. A side has one open meld of a rank. Threes are never melded.",
    "A turn": "Draw two cards, or take the top seven of the pile. Meld and lay off on your side's melds. Then discard.",
    "Going down": "A side's first melds go down together, and must be worth 50 in the first hand, then 90, 120 and 150.",
    "The discard pile": "You must play its top card at once, with two natural cards from your hand. A wild card or a three on top stops that.",
    "The foot": "You pick it up as soon as your hand is empty. If you emptied it without discarding, your turn goes on.",
    "Going out": "Everyone on your side must be in their foot, and your side needs two clean and two dirty books. Until then you must keep two cards of your foot.",
    "Asking your partner": ASKING,
    Scoring: "Cards are worth what they are in Canasta. A clean book adds 500, a dirty one 300, going out 100, and each red three 100. A foot that was never picked up counts against you, and a red three in it 100.",
    "When the stock runs out": "The hand ends when a turn starts with fewer than two cards in it.",
    Winning: "The highest total after four hands wins.",
    "On the table": `${STACKS} A blue +11 beside a player is a foot that they have yet to pick up.`,
  },
  conquian: {
    "The deal": "Two players get 10 cards each, from a pack of 40 with no eights, nines or tens.",
    Melds: "A set has three or four cards, and a run three to eight. The ace is low, and the jack comes next to the seven. Each player has their own melds.",
    "A turn": "No card is ever drawn into your hand. Turn up the top card of the stock, and use it or pass it to your opponent. If a card comes to you from them, use it, or bury it by turning up the next.",
    "Using a card": "Meld it at once, with any cards from your hand. You may rearrange your melds, if every card in them ends up in a meld. With 5H 6H 7H JH melded and JC JS in hand, 4H gives you 4H 5H 6H 7H and JH JC JS. Nothing is melded at any other time.",
    Discarding: "After using a card you discard one, which is on offer to your opponent. With ten cards melded and none in hand, you play on.",
    Forcing: "You may force a card that extends one of your opponent's melds as it lies. It is the card on offer, or one from your hand in place of a discard. They must use it and then discard, which may break up their hand. They cannot force it back.",
    Scoring: "The first to meld eleven cards wins the hand. That earns 1 point, and 1 more for each drawn hand since the last that was won.",
    "When the stock runs out": "A player who would have to turn up a card passes, and the hand is drawn.",
    Winning: "The first to reach 3 wins.",
    "On the table": "Tap the card on offer to try it in your melds. To rearrange them, drag cards, or select them and tap + or New meld. Nothing is sent until you press Confirm, and Undo and Start again take you back.",
  },
};

export const TAUGHT = "straight";

const ADVICE = [
  "Meld early, and shed court cards that fit nothing.",
  "Watch what the others take, and don't feed them.",
  "In a close call, keep cards that can grow into a run.",
  "A meld that opens lay-offs for others may be worth holding back, and so may going out.",
  "When a hand won't come together, cut its value.",
];

export const advice = () => h("ul", { class: "advice" }, ADVICE.map((text) => h("li", {}, text)));

export async function rulesScreen({ main, id }) {
  const all = await rulesets();
  const ruleset = all.find((each) => each.id === id) ?? all[0];
  const example = (cards, caption) => h("figure", {}, cardRow(cards.split(" ")), h("figcaption", {}, caption));
  const hasRuns = !ruleset.seats.partners.length;
  const isOwnKind = ruleset.id === "conquian";
  const sections = Object.entries(RULES[ruleset.id] ?? { "In brief": ruleset.summary });
  main.replaceChildren(h("article", { class: "page narrow" },
    h("nav", { class: "tabs", "aria-label": "Rulesets" }, all.map((each) =>
      h("a", { href: `#/rules/${each.id}`, "aria-current": each === ruleset ? "page" : null }, each.name))),
    h("h1", {}, ruleset.name),
    h("p", { class: "lead" }, isOwnKind ? "Be the first to meld eleven cards: your ten, and one more." : hasRuns ? "Arrange your cards into melds. Court cards are worth 10, and number cards their number." : "Build melds of one rank, and grow them to seven cards."),
    h("div", { class: "examples" }, example("7C 7D 7S", "A set: one rank"), hasRuns ? example(isOwnKind ? "6H 7H JH QH" : "4H 5H 6H 7H", "A run: one suit, in a row") : example("KC KD KH KS KS 2D JK", "Seven, two of them wild")),
    h("dl", { class: "rules" }, sections.map(([title, text]) => [h("dt", {}, title), h("dd", {}, prose(text))])),
    h("h2", {}, "House rules"),
    h("dl", { class: "rules" }, Object.values(optionsOf(ruleset)).map(({ label, description }) => [h("dt", {}, label), h("dd", {}, description)])),
    hasRuns && !isOwnKind && h("section", { class: "panel" }, h("h2", {}, "Advice"), advice()),
    h("a", { class: "button primary large", href: `#/new?ruleset=${ruleset.id}` }, `Play ${ruleset.name}`)));
}

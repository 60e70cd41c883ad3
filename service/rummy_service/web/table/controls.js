// A player's own side of the table: choosing cards, and the moves that fit the choice.

import { stored } from "../lib/api.js";
import { cardFace, prose, sorted, without } from "../lib/cards.js";
import { button, h } from "../lib/dom.js";
import { label } from "./words.js";

const MOST_OFFERED = 5;

const cardsOf = ({ card, cards = [], melds = [], play }) => [...(card ? [card] : []), ...cards, ...melds.flat(), ...(play ? cardsOf(play) : [])];
const isThrow = ({ type }) => type === "discard" || type === "knock" || type === "declare";
const mayGoDown = (view) => (view.contract || view.first_meld !== null) && !view.seats[view.you.seat].down;

export class Controls {
  chosen = []; // Keys of cards in the order picked, which places a joker. Twins differ in their last digit.
  groups = []; // Melds set aside for going down.
  depth = 0;
  hinted = null;

  constructor({ send, say, changed }) {
    Object.assign(this, { send, say, changed });
  }

  reset() {
    Object.assign(this, { chosen: [], groups: [], depth: 0, hinted: null });
  }

  get cards() {
    return this.chosen.map((key) => key.slice(0, 2));
  }

  // Selects the cards of a suggested command, and offers it first.
  point(command, view) {
    this.reset();
    this.hinted = JSON.stringify(command);
    const own = without(cardsOf(command), !command.play ? [] : [command.meld ? "JK" : view.discard_pile.at(-(command.count ?? 1))]);
    this.chosen = keysOf(own).filter((key) => keysOf(view.you.cards).includes(key));
    this.depth = command.type === "take_discard" ? command.count ?? 1 : 0;
  }

  fitting(view) {
    const fits = (command) => !cardsOf(command).length || without(cardsOf(command), this.cards);
    const isDeepEnough = ({ play, count = 1 }) => !play || !this.depth || count === this.depth;
    return view.you.legal.filter((each) => fits(each) && isDeepEnough(each) && (!isThrow(each) || each.type === "declare" || this.chosen.length));
  }

  // What pressing the stock, the pile or a meld does. A move that is not legal is sent all the
  // same, since the server's refusal says why.
  touch(view) {
    const { legal } = view.you;
    const takes = legal.filter(({ type }) => type === "take_discard");
    const layOffs = this.fitting(view).filter(({ type }) => type === "lay_off");
    const mayDiscard = view.phase === "play" && this.chosen.length === 1;
    return {
      depth: this.depth,
      lit: {
        stock: legal.some(({ type }) => type === "draw_stock"),
        pile: new Set(takes.map(({ count = 1 }) => count)),
        melds: new Set(layOffs.map(({ meld }) => meld)),
      },
      stock: () => this.send({ type: "draw_stock" }),
      pile: (count) => {
        if (mayDiscard) return this.send({ type: "discard", card: this.cards[0] });
        if (view.phase === "play") return this.say("Select one card to discard.");
        if (view.phase === "buy") return this.send(legal.find(({ type }) => type === "buy") ?? { type: "buy" });
        const ways = takes.filter((take) => (take.count ?? 1) === count);
        if (ways.length <= 1 && (count === 1 || !ways.length)) return this.send(ways[0] ?? { type: "take_discard", count });
        this.depth = this.depth === count ? 0 : count;
        return this.changed();
      },
      meld: (meld) => {
        const only = layOffs.filter((each) => each.meld === meld);
        const named = { type: "lay_off", meld, cards: this.cards };
        return this.send(only.length === 1 && !this.chosen.length ? only[0] : named);
      },
    };
  }

  hand(view, fresh) {
    const free = without(view.you.cards, this.groups.flat()) ?? view.you.cards;
    const keys = keysOf(sorted(free, stored.get("sort")));
    const playable = new Set(view.you.legal.filter((each) => !isThrow(each)).flatMap(cardsOf));
    this.chosen = this.chosen.filter((key) => keys.includes(key));
    return h("div", { class: "hand", role: "group", "aria-label": "Your hand", onkeydown: arrows },
      keys.map((key) => cardFace(key.slice(0, 2), "button", {
        class: [playable.has(key.slice(0, 2)) && "playable", key === `${fresh}0` && "fresh", view.wilds.includes(key.slice(0, 2)) && "wild"],
        "aria-pressed": this.chosen.includes(key),
        "aria-description": playable.has(key.slice(0, 2)) ? "can be played" : null,
        "data-key": key,
        onclick: () => {
          this.chosen = without(this.chosen, [key]) ?? [...this.chosen, key];
          this.changed();
        },
      })));
  }

  held({ you: { melds, deadwood }, knock_limit: limit }) {
    if (!melds) return null;
    const count = `Count ${deadwood}${limit === null ? "" : `, knock on ${limit || "gin only"}`}`;
    return h("p", { class: "aside held-melds" }, prose([...melds.map((meld) => meld.join(" ")), count].join(" · ")));
  }

  moves(view) {
    const exact = (command) => Number(cardsOf(command).length === this.chosen.length);
    const rank = (command) => 4 * (JSON.stringify(command) === this.hinted) + 2 * (command.type === "declare") + (this.chosen.length && exact(command));
    const offered = this.fitting(view).sort((a, b) => rank(b) - rank(a));
    const shown = this.groups.length ? [] : offered.slice(0, MOST_OFFERED);
    const offer = (command, look) => button(prose(label(command, view)), () => this.send(command), { class: look, "data-key": JSON.stringify(command) });
    const mayPlay = view.phase === "play" && view.you.legal.length > 0;
    const isUnlisted = mayPlay && this.chosen.length >= 3 && !shown.some(exact);
    return h("div", { class: "moves", role: "group", "aria-label": "Your moves" },
      shown.map((command) => offer(command, command.type !== "drop" && "primary")),
      mayPlay && (view.contract || mayGoDown(view)) ? this.goingDown(view, offer) : isUnlisted && !view.you.melds && offer({ type: "meld", cards: this.cards }),
      offered.length > MOST_OFFERED && h("span", { class: "aside" }, "Select cards to see other moves."),
      mayPlay && (!this.chosen.length || !shown.length) && h("span", { class: "aside" }, "Select one card to discard."));
  }

  // `legal` lists one way to go down. A player who wants another sets each meld aside first.
  goingDown(view, offer) {
    const change = (groups) => () => {
      Object.assign(this, { groups, chosen: [] });
      this.changed();
    };
    return [
      mayGoDown(view) && this.chosen.length >= 3 &&
        button("Set aside as a meld", change([...this.groups, this.cards]), { "data-key": "aside" }),
      this.groups.length > 0 && [
        offer({ type: "go_down", melds: this.groups }, "primary"),
        button("Take them back", change([]), { "data-key": "back" }),
      ],
    ];
  }

  sortButton() {
    const other = stored.get("sort") === "rank" ? "suit" : "rank";
    const sort = () => {
      stored.set("sort", other);
      this.changed();
    };
    return button(`Sort by ${other}`, sort, { class: "small", "data-key": "sort" });
  }
}

const keysOf = (cards) => cards.map((card, index) => card + cards.slice(0, index).filter((each) => each === card).length);

function arrows({ key, target }) {
  ({ ArrowLeft: target.previousElementSibling, ArrowRight: target.nextElementSibling })[key]?.focus();
}

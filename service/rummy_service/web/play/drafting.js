// Using a card on offer: the taps and drags that change a draft, and what the table says of it.
// Nothing is sent until the player confirms.

/** @import { Board } from "../board/board.js" */
/** @import { Drafted } from "../board/offer.js" */
/** @import { View } from "../types.js" */
/** @import { Carrying, Zone } from "./drag.js" */
/** @import { Turn } from "./turn.js" */

import { cardOf } from "../board/hand.js";
import { meldsOf } from "../board/offer.js";
import { cardFace, spoken, without } from "../lib/cards.js";
import { announce, button } from "../lib/dom.js";
import { ownCards } from "./commands.js";
import { Draft, areSame, faultOf } from "./draft.js";
import { allIn, pileOf } from "./zones.js";

const WHERE = "Now choose + beside a meld, or New meld.";
const FINISH_FIRST = "You are arranging your melds. Confirm them, or press Start again.";

export class Drafting {
  draft = new Draft([]);
  /** The selected cards that are not in the hand. @type {string[]} */
  #picked = [];
  /** What the draft was begun from. Other changes, such as a resignation, leave it be. */
  #basis = "";

  /**
   * @param {Board} board
   * @param {Turn} turn
   * @param {string} ranks The pack's ranks, in order.
   */
  constructor(board, turn, ranks) {
    this.board = board;
    this.turn = turn;
    this.ranks = ranks;
    /** @type {(name: string, change: () => void) => HTMLElement} */
    const wayBack = (name, change) =>
      button(
        name,
        () => {
          this.#edit(change);
          if (!this.draft.isBegun) board.pile.querySelector("button")?.focus();
        },
        { class: "small way-back", "data-repeats": true },
      );
    this.tools = [
      wayBack("Undo", () => this.draft.undo()),
      wayBack("Start again", () => this.draft.startAgain()),
    ];
    board.root.addEventListener("keydown", ({ key }) => {
      if (key === "Escape" && !board.root.querySelector("dialog[open]")) this.#unselect();
    });
  }

  /** @param {View} view */
  follow(view) {
    const lying = meldsOf(view, view.you?.seat);
    const basis = JSON.stringify([view.hand, view.turn, view.on_offer, lying]);
    if (basis !== this.#basis) [this.draft, this.#picked] = [new Draft(lying), []];
    this.#basis = basis;
  }

  /** @returns {Drafted} */
  get shown() {
    return this.draft.melds.map((cards) => ({
      cards,
      isWrong: Boolean(faultOf(cards, this.ranks)),
    }));
  }

  /** What to tell the player in place of the usual prompt, if anything. */
  get status() {
    if (this.#picked.length) return WHERE;
    if (!this.draft.isBegun) return null;
    const wins = this.draft.added.length > (this.turn.view.you?.cards.length ?? 0);
    return (
      this.#fault() ?? (wins ? "That is all eleven. Confirm to win." : "Confirm, or meld more.")
    );
  }

  /** Why no other move may be made now, if that is so. */
  get objection() {
    return this.draft.isBegun ? FINISH_FIRST : null;
  }

  get #offer() {
    return this.turn.view.on_offer ?? "";
  }

  get #ways() {
    return this.turn.view.you?.legal.filter((each) => each.type === "arrange") ?? [];
  }

  get #selected() {
    return [...this.#picked, ...this.turn.chosen.map(cardOf)];
  }

  #fault() {
    const { melds, added } = this.draft;
    if (this.#ways.some((way) => areSame(way.melds, melds))) return null;
    const fault = melds.map((meld) => faultOf(meld, this.ranks)).find(Boolean);
    if (!added.includes(this.#offer))
      return `${fault ? `${fault} ` : ""}${this.#offer} must go in a meld.`;
    return fault ?? "A run that long must be split in two.";
  }

  #whyNot() {
    const { table, view, sending } = this.turn;
    if (sending) return "Your last move is still on its way.";
    const due = view.phase === "play" ? "Now discard." : "Turn one up first.";
    return (
      table.whyNotNow() ?? (this.#offer ? null : `Melds change only with a card on offer. ${due}`)
    );
  }

  /** @param {() => void} change */
  #edit(change) {
    const why = this.#whyNot();
    if (why) return this.turn.table.say(why);
    change();
    this.#unselect();
    return announce(spoken(this.status ?? "Your melds are as they were."));
  }

  #unselect() {
    this.#picked = [];
    this.turn.choose([]);
    this.turn.table.say("");
  }

  /** @param {string} card */
  #pick(card) {
    const why = this.#whyNot();
    if (!why) this.#picked = without(this.#picked, [card]) ?? [...this.#picked, card];
    this.turn.table.say(why ?? "");
  }

  /** Puts the card on offer where it goes with the selected cards, if it breaks up no meld. */
  #propose() {
    const { turn, draft } = this;
    const [selected, offer, why] = [this.#selected, this.#offer, this.#whyNot()];
    if (why) return turn.table.say(why);
    if (selected.includes(offer)) return this.#pick(offer);
    const simple = this.#ways.filter(
      (way) =>
        without(ownCards(way, turn.view), selected) &&
        draft.melds.every((meld) => way.melds.some((grown) => without(grown, meld))),
    );
    const exact = simple.find((way) => ownCards(way, turn.view).length === selected.length);
    const way = (selected.length > 0 && exact) || simple[0];
    if (way) return this.#edit(() => draft.set(way.melds));
    if (!this.#ways.length) return turn.table.say(`You cannot use ${offer}, however you meld.`);
    if (selected.length) return this.#edit(() => draft.move([offer, ...selected], Infinity));
    return this.#pick(offer);
  }

  /** Shows the arrangement that a hint has just advised, as a draft. */
  takeHint() {
    const { turn } = this;
    if (turn.hinted?.type !== "arrange") return;
    this.draft.set(turn.hinted.melds);
    this.#picked = [];
    turn.choose([]);
  }

  /** Returns whether the tap was about the draft. @param {Element} touched */
  tap(touched) {
    const { draft, turn } = this;
    const control = touched.closest("button");
    if (!control) return false;
    const { card, key = "", spot, type } = control.dataset;
    const source = spot === "pile" ? this.#offer : control.matches(".hand *") ? cardOf(key) : "";
    if (card) this.#pick(card);
    else if (draft.added.includes(source)) this.#edit(() => draft.takeBack([source]));
    else if (control.matches(".slot")) this.#fill(Number(control.parentElement?.dataset.place));
    else if (type === "arrange" && draft.isBegun) this.#confirm();
    else if (type === "arrange" || (spot === "pile" && turn.view.phase !== "play")) this.#propose();
    else return false;
    return true;
  }

  /** With nothing selected, a slot takes the card on offer. @param {number} place */
  #fill(place) {
    const { draft, turn } = this;
    const selected = this.#selected;
    if (!selected.length && draft.added.includes(this.#offer))
      turn.table.say("Select the cards to put there first.");
    else this.#edit(() => draft.move(selected.length ? selected : [this.#offer], place));
  }

  #confirm() {
    const { turn, draft } = this;
    const fault = turn.view.you?.legal_is_complete && this.#fault();
    if (fault) turn.table.say(fault);
    else turn.touch({ on: "draft", melds: draft.melds }, []);
  }

  /**
   * Starts a drag of the card on offer, or of a melded one. The selection goes along.
   * @type {(element: HTMLElement) => Carrying | null}
   */
  carry({ dataset: { card: laid, spot } }) {
    const [card, basis] = [laid ?? (spot === "pile" && this.#offer), this.#basis];
    if (!card) return null;
    const selected = this.#selected;
    const cards = laid && !selected.includes(laid) ? [laid] : [...new Set([card, ...selected])];
    const mayGoBack = () => !this.#whyNot() && without(this.draft.added, cards) !== null;
    /** @type {(element: HTMLElement) => Zone} */
    const back = (element) => ({
      element,
      isLit: mayGoBack(),
      take: () => this.#dropOutside(element, cards),
    });
    return {
      cards: cards.map((each) => cardFace(each)),
      isStale: () => basis !== this.#basis,
      zones: () => [
        ...this.zones(cards, []),
        back(this.board.hand.element),
        back(pileOf(this.board)),
      ],
    };
  }

  /**
   * Both seats' melds, as places for dragged cards.
   * @param {string[]} cards
   * @param {string[]} keys Those of the cards that were dragged from the hand.
   * @returns {Zone[]}
   */
  zones(cards, keys) {
    const { board, turn } = this;
    const isForceable = keys.length > 0 || String(cards) === this.#offer;
    const force = () =>
      isForceable
        ? turn.touch({ on: "theirs" }, keys)
        : turn.table.say("Force the card on offer alone, or one from your hand as your discard.");
    return [
      ...allIn(board.melds, "[data-spot=draft]").map((element) => ({
        element,
        isLit: !this.#whyNot(),
        take: () =>
          this.#edit(() => this.draft.move(cards, Number(element.dataset.place ?? Infinity))),
      })),
      ...allIn(board.melds, "[data-spot=theirs]").map((element) => ({
        element,
        isLit: isForceable && turn.works({ on: "theirs" }, keys),
        take: force,
      })),
    ];
  }

  /** @type {(place: HTMLElement, cards: string[]) => void} */
  #dropOutside(place, cards) {
    const { board, draft, turn } = this;
    if (without(draft.added, cards)) this.#edit(() => draft.takeBack(cards));
    else if (cards.some((card) => draft.lying.flat().includes(card)))
      turn.table.say("A card that you have melded must stay in a meld.");
    else if (place === board.hand.element)
      turn.table.say("No card goes into your hand. Meld it, or let it go.");
  }

  /** Marks what the board has drawn. */
  draw() {
    const { board, draft } = this;
    const [{ added, isBegun }, mayEdit] = [draft, !this.#whyNot()];
    const isUsable = mayEdit && this.#ways.length > 0;
    board.root.classList.toggle("drafting", isBegun);
    for (const [key, card] of board.hand.cards) {
      const isPlaced = card.classList.toggle("placed", added.includes(cardOf(key)));
      if (isPlaced) card.setAttribute("aria-description", "in your draft, press to take it back");
    }
    for (const face of board.root.querySelectorAll(".yours [data-card], .offered")) {
      const card = face.getAttribute("data-card") ?? this.#offer;
      face.classList.toggle(face.matches(".offered") ? "placed" : "added", added.includes(card));
      face.ariaPressed = String(this.#picked.includes(card));
    }
    board.pile.querySelector(".offered")?.classList.toggle("lit", isUsable && !isBegun);
    for (const slot of board.melds.querySelectorAll(".slot"))
      slot.classList.toggle("lit", mayEdit && this.#selected.length > 0);
    const confirm = board.moves.querySelector("[data-type=arrange]");
    if (!confirm) return;
    const [name, works] = isBegun ? ["Confirm", mayEdit && !this.#fault()] : ["Meld", isUsable];
    if (confirm.textContent !== name) confirm.textContent = name;
    confirm.classList.toggle("lit", works);
    confirm.ariaDisabled = String(!works);
  }
}

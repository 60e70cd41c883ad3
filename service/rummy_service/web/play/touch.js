// Handles input on the player's side of the table. A move by drag, tap or key ends in `Turn.touch`.

/** @import { Board } from "../board/board.js" */
/** @import { Press, Target, View } from "../types.js" */
/** @import { Carrying } from "./drag.js" */
/** @import { Turn } from "./turn.js" */

import { cardOf } from "../board/hand.js";
import { hasOffers } from "../board/offer.js";
import { cardBack, cardFace } from "../lib/cards.js";
import { button, h } from "../lib/dom.js";
import { TABLE_CHANGED } from "../lib/plain.js";
import { Arrangement } from "./arrangement.js";
import { buttonsFor, ownCards } from "./commands.js";
import { Drafting } from "./drafting.js";
import { allowDragging } from "./drag.js";

const THROWS = ["discard", "knock", "declare"];
const TAKES_CARDS = [...THROWS, "meld", "go_down", "force", "felt"];

/** @type {(spot: HTMLElement) => Target | null} */
function targetOf(spot) {
  const { spot: on, count, type } = spot.dataset;
  if (on === "stock" || on === "felt" || on === "theirs") return { on };
  if (on === "pile") return { on, count: Number(count) };
  if (on === "meld") return { on, meld: Number(spot.parentElement?.dataset.meld) };
  return on === "button" ? { on, type: /** @type {Press} */ (type) } : null;
}

export class Touch {
  /** The keys of the cards that were added to the hand most recently. @type {string[]} */
  #fresh = [];
  /** @type {string[] | null} */
  #carried = null;

  /**
   * @param {Board} board
   * @param {Turn} turn
   * @param {boolean} hasHints
   * @param {string} ranks The pack's ranks, in order.
   */
  constructor(board, turn, hasHints, ranks) {
    this.board = board;
    this.turn = turn;
    this.arrangement = new Arrangement(turn.view);
    const drafting = (this.drafting = hasOffers(turn.view)
      ? new Drafting(board, turn, ranks)
      : null);
    if (drafting) turn.whyOnlyDraft = () => drafting.objection;
    const hint = () => turn.hint(this.arrangement.keys).then(() => drafting?.takeHint());
    const tool = (/** @type {string} */ name, /** @type {() => unknown} */ act) =>
      button(name, act, { class: "small", "data-repeats": true });
    this.sortButton = tool("Sort", () => this.#arrange(() => this.arrangement.sort()));
    board.own.append(
      h(
        "div",
        { class: "tools" },
        this.sortButton,
        tool("Group", () => this.#group()),
        hasHints && tool("Hint", hint),
        drafting?.tools,
      ),
    );
    board.root.addEventListener(
      "click",
      ({ target }) => target instanceof Element && this.#tap(target),
    );
    board.hand.element.addEventListener("keydown", (event) => this.#key(event));
    allowDragging(
      board.root,
      (card) =>
        drafting?.carry(card) ??
        (card.dataset.spot ? this.#drawFrom(card) : this.#carry(card.dataset.key ?? "")),
    );
  }

  /** @param {View} view */
  follow(view) {
    const { arrangement, turn } = this;
    const [had, fresh] = [
      arrangement.keys.length > 0 && view.hand === turn.view.hand,
      arrangement.follow(view, turn.sending ?? []),
    ];
    const hasEndedTurn = turn.view.turn === view.you?.seat && view.turn !== turn.view.turn;
    if (fresh.length || hasEndedTurn) this.#fresh = had ? fresh : [];
    turn.follow(view, arrangement.keys);
    this.drafting?.follow(view);
  }

  draw() {
    const { board, turn, arrangement } = this;
    const { view } = turn;
    board.hand.draw(arrangement.groups, view.wilds);
    const isOwnTurn = !turn.table.whyNotNow();
    const playable = new Set(
      (isOwnTurn ? (view.you?.legal ?? []) : []).flatMap((each) =>
        THROWS.includes(each.type) ? [] : ownCards(each, view),
      ),
    );
    // When `legal` is shortened, one card of a rank stands for every card of that rank.
    const kind = (/** @type {string} */ card) =>
      view.melds_belong_to_sides && card !== "JK" ? card[0] : card;
    const playableKinds = new Set([...playable].map(kind));
    const melded = new Set(arrangement.melds.flat());
    for (const [key, card] of board.hand.cards) {
      const looks = {
        fresh: this.#fresh.includes(key),
        playable: playableKinds.has(kind(cardOf(key))),
        melded: melded.has(key),
        lifted: Boolean((this.#carried ?? turn.sending)?.includes(key)),
      };
      for (const [look, isOn] of Object.entries(looks)) card.classList.toggle(look, isOn);
      card.ariaPressed = String(turn.chosen.includes(key));
      card.setAttribute(
        "aria-description",
        [looks.playable && "can be played", looks.melded && "in a meld"].filter(Boolean).join(", "),
      );
    }
    this.sortButton.ariaLabel = this.sortButton.title = `Sort by ${arrangement.nextOrder}`;
    this.#drawButtons(view);
    for (const spot of /** @type {NodeListOf<HTMLElement>} */ (
      board.root.querySelectorAll("button[data-spot], .melds, .theirs")
    )) {
      const [target, keys] = [targetOf(spot), this.#carried ?? turn.chosen];
      const needsCards = target?.on === "felt" || target?.on === "meld" || target?.on === "theirs";
      const works = Boolean(target && turn.works(target, keys) && (keys.length || !needsCards));
      spot.classList.toggle("lit", works);
      if (target?.on === "button") spot.ariaDisabled = String(!works);
    }
    this.drafting?.draw(Boolean(this.#carried));
  }

  /** Pressing a dimmed button explains why it is dimmed. @param {View} view */
  #drawButtons(view) {
    const isAway = view.seats[view.you?.seat ?? 0].away && view.status === "playing";
    const types = buttonsFor(view);
    this.board.put(this.board.moves, [types, isAway], () =>
      isAway
        ? button("I'm back", () => this.turn.insist({ type: "return" }), { class: "primary" })
        : types.map(([type, name]) =>
            button(name, null, { "data-spot": "button", "data-type": type, "data-key": type }),
          ),
    );
  }

  /** @param {Element} touched */
  #tap(touched) {
    if (this.drafting?.tap(touched)) return;
    const [spot, { turn }] = [touched.closest("[data-spot]"), this];
    const key = touched.closest(".hand .card")?.getAttribute("data-key");
    const target = spot instanceof HTMLElement && targetOf(spot);
    if (key) {
      turn.table.say("");
      turn.choose(
        turn.chosen.includes(key)
          ? turn.chosen.filter((each) => each !== key)
          : [...turn.chosen, key],
      );
    }
    // The felt and the pile's box take drops, but a stray tap on either must do nothing.
    if (target && spot.matches("button")) turn.touch(target);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const { keys } = this.arrangement;
    const key = (event.target instanceof HTMLElement && event.target.dataset.key) || "";
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (event.key === "Escape") this.turn.choose([]);
    else if (by && event.shiftKey) this.#arrange(() => this.arrangement.nudge(key, by));
    else if (by) this.board.hand.cards.get(keys[keys.indexOf(key) + by])?.focus();
  }

  #group() {
    const { chosen, table } = this.turn;
    if (!chosen.length)
      return table.say("Select the cards that you want to keep together, then press Group.");
    this.arrangement.move(chosen, { key: null, side: "after", isApart: true });
    return this.turn.choose([]);
  }

  /** @param {() => void} change */
  #arrange(change) {
    change();
    this.draw();
  }

  /**
   * Starts a drag from the hand. Dragging a selected card drags the whole selection.
   * @type {(key: string) => Carrying}
   */
  #carry(key) {
    const { turn, arrangement, board } = this;
    const keys = (this.#carried = turn.chosen.includes(key)
      ? arrangement.keys.filter((each) => turn.chosen.includes(each))
      : [key]);
    this.draw();
    return {
      cards: keys.map((each) => cardFace(cardOf(each))),
      drop: (spot, at) => {
        this.#carried = null;
        const target = spot && targetOf(spot);
        const held = keys.filter((each) => arrangement.keys.includes(each));
        if (held.length < keys.length) turn.table.say(TABLE_CHANGED);
        else if (spot === board.hand.element) arrangement.move(keys, board.hand.slotAt(at, keys));
        else if (spot && this.drafting?.drop(spot, keys.map(cardOf), keys)) turn.table.changed();
        // A drop on the pile always means a discard. Before the draw, a pile target would mean
        // taking from it.
        else if (target?.on === "pile") turn.touch({ on: "button", type: "discard" }, keys);
        else if (target && TAKES_CARDS.includes(target.on === "button" ? target.type : target.on))
          turn.touch(target, keys);
        this.draw();
      },
    };
  }

  /**
   * Starts a drag from the stock or the pile, to the hand or straight to the table.
   * @type {(card: HTMLElement) => Carrying}
   */
  #drawFrom(card) {
    const { turn, board } = this;
    const [source, { phase, discard_pile: pile }, { position }] = [targetOf(card), turn.view, turn];
    return {
      cards:
        source?.on === "pile"
          ? pile.slice(-source.count).map((each) => cardFace(each))
          : [cardBack()],
      drop: (spot) => {
        const target = spot && targetOf(spot);
        const isPlace = this.drafting
          ? spot?.matches(".hand, .pile, .pile *, .melds, .melds *")
          : spot === board.hand.element || target?.on === "felt" || target?.on === "meld";
        if (!source || !isPlace || (this.drafting && source.on === "pile")) return;
        if (position.aborted) turn.table.say(TABLE_CHANGED);
        // After the draw, a pile target would mean a discard. The stock target gets the right
        // refusal.
        else if (source.on !== "pile" || phase === "play") turn.touch({ on: "stock" });
        else turn.touch({ ...source, onto: target?.on === "meld" ? target.meld : undefined });
      },
    };
  }
}

// Handles input on the player's side of the table. A move by drag, tap or key ends in `Turn.touch`.

/** @import { Board } from "../board/board.js" */
/** @import { View } from "../types.js" */
/** @import { Carrying, Point, Zone } from "./drag.js" */
/** @import { Turn } from "./turn.js" */

import { cardOf } from "../board/hand.js";
import { hasOffers } from "../board/offer.js";
import { button, h } from "../lib/dom.js";
import { TABLE_CHANGED } from "../lib/plain.js";
import { ARRANGEMENTS, Arrangement } from "./arrangement.js";
import { buttonsFor, isAside, ownCards } from "./commands.js";
import { Drafting } from "./drafting.js";
import { allowDragging } from "./drag.js";
import { holdsMelds, meldKind } from "./groups.js";
import { allIn, fromHand, fromPile, fromStock, targetOf } from "./zones.js";

const THROWS = ["discard", "knock", "declare"];

export class Touch {
  /** The keys of the cards that have come since the player's last turn. @type {string[]} */
  #fresh = [];
  #hasFollowed = false;
  /** @type {Carrying | null} */
  #carrying = null;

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
    this.groupButton = tool("Group", () => this.#group());
    this.undoButton = tool("Undo", () => {
      this.#arrange(() => this.arrangement.undoSort());
      this.sortButton.focus();
    });
    this.undoButton.ariaLabel = this.undoButton.title = "Undo the sort";
    this.undoButton.classList.add("undo");
    this.groupButton.classList.add("group");
    board.own.append(
      h(
        "div",
        { class: "tools" },
        this.sortButton,
        this.groupButton,
        this.undoButton,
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
      (card) => this.#pickUp(card),
      (zone, at) => this.#drop(zone, at),
    );
    const onStored = (/** @type {StorageEvent} */ { key }) =>
      key?.endsWith(ARRANGEMENTS) && this.#arrange(() => this.arrangement.follow(turn.view, []));
    addEventListener("storage", onStored, { signal: turn.table.signal });
  }

  /** @param {View} view */
  follow(view) {
    const { arrangement, turn } = this;
    const had = arrangement.keys;
    arrangement.follow(view, turn.sending ?? []);
    const hasEndedTurn = turn.view.turn === view.you?.seat && view.turn !== turn.view.turn;
    const marked = hasEndedTurn ? [] : this.#fresh;
    const isDeal = view.hand !== turn.view.hand || !this.#hasFollowed;
    this.#fresh = isDeal
      ? []
      : arrangement.keys.filter((key) => marked.includes(key) || !had.includes(key));
    this.#hasFollowed = true;
    turn.follow(view, arrangement.keys);
    this.drafting?.follow(view);
  }

  draw() {
    const { turn, arrangement } = this;
    this.#drawHand(turn.view);
    this.sortButton.ariaLabel = this.sortButton.title = `Sort by ${arrangement.nextOrder}`;
    // There is no room for another button, and Group is of no use with nothing selected.
    this.undoButton.hidden = !arrangement.canUndoSort || turn.chosen.length > 0;
    this.groupButton.hidden = !this.undoButton.hidden;
    this.#drawButtons(turn.view);
    this.#lightForTaps();
    this.drafting?.draw();
    if (this.#carrying) this.#lightForDrops(this.#carrying);
  }

  /** @param {View} view */
  #drawHand(view) {
    const { board, turn, arrangement } = this;
    const { groups, isOwn } = arrangement;
    const kinds = groups.map((keys) => holdsMelds(view) && meldKind(keys.map(cardOf), view));
    const captions = kinds.map((name) => ({
      text: name || (isOwn && groups.length > 1 ? "Loose" : ""),
      isMeld: Boolean(name),
    }));
    board.hand.draw(groups, view.wilds, holdsMelds(view) ? captions : []);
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
    for (const [key, card] of board.hand.cards) {
      const meld = kinds[groups.findIndex((group) => group.includes(key))];
      const looks = {
        fresh: this.#fresh.includes(key),
        playable: playableKinds.has(kind(cardOf(key))),
        melded: Boolean(meld),
        lifted: Boolean((this.#carrying?.keys ?? turn.sending)?.includes(key)),
      };
      for (const [look, isOn] of Object.entries(looks)) card.classList.toggle(look, isOn);
      card.ariaPressed = String(turn.chosen.includes(key));
      card.setAttribute(
        "aria-description",
        [looks.playable && "can be played", meld && `in a ${meld.toLowerCase()}`]
          .filter(Boolean)
          .join(", "),
      );
    }
  }

  #lightForTaps() {
    const { board, turn } = this;
    const keys = this.#carrying?.keys ?? turn.chosen;
    for (const each of allIn(board.root, ".lit")) each.classList.remove("lit", "zone");
    for (const spot of allIn(board.root, "button[data-spot]")) {
      const target = targetOf(spot);
      const works = Boolean(
        target && turn.works(target, keys) && (keys.length || target.on !== "meld"),
      );
      const isButton = target?.on === "button";
      spot.classList.toggle("lit", works && !(isButton && isAside(target.type, turn.view, keys)));
      if (isButton) spot.ariaDisabled = String(!works);
    }
  }

  /** @param {Carrying} carrying */
  #lightForDrops({ zones, isStale }) {
    for (const each of allIn(this.board.root, ".lit")) each.classList.remove("lit");
    for (const { element, isLit } of isStale() ? [] : zones())
      if (isLit) element.classList.add("lit", "zone");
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

  /** @param {HTMLElement} card */
  #pickUp(card) {
    const { spot, key = "", count } = card.dataset;
    const fromMiddle = () => (spot === "pile" ? fromPile(this, Number(count)) : fromStock(this));
    this.#carrying = this.drafting?.carry(card) ?? (spot ? fromMiddle() : fromHand(this, key));
    this.draw();
    return this.#carrying;
  }

  /** @type {(zone: Zone | undefined, at: Point) => void} */
  #drop(zone, at) {
    const isStale = this.#carrying?.isStale();
    this.#carrying = null;
    if (zone && isStale) this.turn.table.say(TABLE_CHANGED);
    else zone?.take(at);
    this.turn.table.changed();
  }
}

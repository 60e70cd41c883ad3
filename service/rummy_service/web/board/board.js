// Draws the table, for play and for replays. It fills the window, and knows nothing about which
// moves are legal.

/** @import { Child, View } from "../types.js" */
/** @import { Drafted } from "./offer.js" */

import { h, redraw } from "../lib/dom.js";
import { needsRedraw } from "../lib/drawn.js";
import { afterPress } from "../lib/press.js";
import { ownCount } from "./count.js";
import { fitCards, fitSaid, fitText } from "./fit.js";
import { Hand } from "./hand.js";
import { melds, sides, stock } from "./middle.js";
import { buried, hasOffers, offerSlot, seatsMelds, whoseOffer } from "./offer.js";
import { pile } from "./pile.js";
import { buysChip, plate, rivals } from "./seats.js";
import { doubling, goal, progress } from "./words.js";

export class Board {
  heading = h("h1", { class: "game-title" });
  tools = h("div", { class: "tools" });
  warning = h("div", { class: "warning" });
  lesson = h("section", { class: "lesson", "aria-label": "Lesson" });
  rivals = h("ul", { class: "rivals", "aria-label": "Players" });
  stock = h("div", { class: "stocks" });
  pile = h("div", { class: "pile", "data-spot": "pile", "data-count": 1 });
  goal = h("p", { class: "goal" });
  melds = h("ul", { class: "melds", "aria-label": "Melds on the table", "data-spot": "felt" });
  said = h("div", { class: "said", tabindex: -1, "data-home": true });
  status = h("div", { class: "status" }, this.said);
  plate = h("div", { class: "own-plate" });
  own = h("div", { class: "own" }, this.plate);
  moves = h("div", { class: "moves", role: "group", "aria-label": "Your moves" });
  side = h("aside", { class: "side" });

  /**
   * @param {{ main: HTMLElement, signal: AbortSignal }} screen
   * @param {{ title: Child, isLive: boolean, look?: Child }} kind
   */
  constructor({ main, signal }, { title, isLive, look }) {
    this.title = title;
    this.isLive = isLive;
    this.hand = new Hand(isLive);
    const home = h(
      "a",
      { class: "home", href: "#/", "aria-label": "Home" },
      h("img", { src: "/web/icon.svg", alt: "", width: 26, height: 26 }),
    );
    this.piles = h("div", { class: "piles" }, this.stock, this.pile, this.goal);
    this.root = h(
      "div",
      { class: ["table", look] },
      h("header", { class: "bar" }, home, this.heading, this.tools),
      this.warning,
      this.lesson,
      h(
        "section",
        { class: "felt", "aria-label": "The table" },
        this.rivals,
        this.piles,
        this.melds,
      ),
      this.status,
      this.hand.element,
      this.moves,
      this.own,
      this.side,
    );
    main.replaceChildren(this.root);
    const sizes = new ResizeObserver(() => this.#fit());
    for (const box of [this.root, this.melds, this.said, this.hand.element]) sizes.observe(box);
    signal.addEventListener("abort", () => sizes.disconnect());
  }

  /**
   * @param {View} view
   * @param {string[]} names
   * @param {number} [from] The seat whose cards are in front.
   * @param {Drafted} [drafted]
   * @param {string} [thrown] The card that the player has picked, if it is the only one.
   */
  draw(view, names, from, drafted, thrown) {
    const { seats } = view;
    this.root.classList.toggle("by-offer", hasOffers(view));
    this.root.classList.toggle("spread", view.pile_is_spread);
    this.root.classList.toggle("no-melds", !view.commands.includes("lay_off") && !hasOffers(view));
    this.root.dataset.rivals = String(seats.length - Number(from !== undefined));
    this.root.style.setProperty("--open", this.root.dataset.rivals);
    this.put(this.heading, progress(view), () => [
      h("span", {}, this.title),
      " ",
      h("small", {}, progress(view)),
    ]);
    this.put(
      this.rivals,
      [seats, view.to_act, view.dealer, names, from],
      () => rivals(view, from, names),
      fitCards,
    );
    this.put(
      this.plate,
      [seats, view.to_act, view.dealer, names, from],
      () =>
        from !== undefined && plate(view, seats[from], names, this.isLive && buysChip(view, from)),
    );
    if (hasOffers(view)) this.#drawOffer(view, names, from, drafted);
    else this.#drawMiddle(view, names, from, thrown);
  }

  /** @type {(view: View, names: string[], from?: number, drafted?: Drafted) => void} */
  #drawOffer(view, names, from, drafted) {
    const { isLive } = this;
    const { on_offer: offer, phase } = view;
    this.put(this.stock, [view.stock_count, view.discard_pile.length, offer], () => [
      stock(view, isLive),
      buried(view),
    ]);
    this.put(this.pile, [offer, phase === "forced"], () => offerSlot(view, isLive));
    this.put(
      this.melds,
      [view.melds.map(({ owner, cards }) => [owner, cards]), names, from, drafted],
      () => seatsMelds(view, names, from, drafted),
      fitCards,
    );
    this.put(
      this.goal,
      [offer, phase, view.turn, names, view.goal],
      () => [whoseOffer(view, names, isLive), goal(view)],
      fitText,
    );
  }

  /** @type {(view: View, names: string[], from?: number, thrown?: string) => void} */
  #drawMiddle(view, names, from, thrown) {
    const { isLive } = this;
    const { seats, wilds, permission } = view;
    this.put(this.stock, [view.stock_count, view.cut], () => stock(view, isLive));
    this.put(
      this.pile,
      [view.discard_pile, view.pile_is_frozen, view.pile_take_count, wilds],
      () => pile(view, isLive),
      view.pile_is_spread ? fitCards : undefined,
    );
    const laid = view.melds.map(({ cards }) => cards);
    this.root.classList.toggle("in-sides", view.melds_belong_to_sides);
    this.root.classList.toggle("many-sides", view.melds_belong_to_sides && view.sides.length > 2);
    if (view.melds_belong_to_sides)
      this.put(
        this.melds,
        [laid, seats.map((seat) => [seat.red_threes, seat.first_meld]), permission, names, from],
        () => sides(view, names, from, isLive),
        fitCards,
      );
    else this.put(this.melds, [laid, wilds], () => melds(view, names, isLive), fitCards);
    const count = ownCount(view, thrown);
    this.put(
      this.goal,
      [goal(view), count, view.doubled],
      () => [
        count && h("strong", {}, count),
        goal(view),
        view.doubled && h("strong", {}, ` ${doubling(view)}`),
      ],
      fitText,
    );
  }

  /**
   * Redraws a part only if its `source` has changed, so that no element vanishes under the player's
   * finger.
   * @param {HTMLElement} part
   * @param {unknown} source
   * @param {() => Child} make
   * @param {(part: HTMLElement) => void} [fit]
   */
  put(part, source, make, fit) {
    if (!needsRedraw(part, source)) return;
    afterPress(part, () => {
      redraw(part, make());
      fit?.(part);
    });
  }

  #fit() {
    for (const box of [
      this.rivals,
      this.melds,
      ...(this.root.matches(".spread") ? [this.pile] : []),
    ])
      fitCards(box);
    fitSaid(this.said);
    for (const box of [this.goal, this.lesson]) fitText(box);
    this.hand.fit();
  }
}

// Stepping through a replay's frames. The address always names the moment on show.

import { everyPage } from "../lib/api.js";
import { cardFace, prose, spoken } from "../lib/cards.js";
import { announce, button, copyButton, field, h, redraw, select } from "../lib/dom.js";
import { scoreChart } from "./chart.js";
import { felt, heading, plate } from "./felt.js";

const STEP_MS = 900;

export class Viewer {
  frames = new Map();
  playing = null;

  constructor(given) {
    Object.assign(this, given);
    const { hands, review } = this.replay;
    [this.first, this.last, this.marks] = [hands[0].first_seq, hands.at(-1).last_seq, review?.marks ?? []];
    const seat = this.query.get("seat") ?? "all";
    this.seat = this.names[seat] && /^\d$/.test(seat) ? seat : "all";
    this.signal.addEventListener("abort", () => clearInterval(this.playing));
  }

  start() {
    const { hands } = this.replay;
    const onSlide = ({ target }) => this.jump(Number(target.value));
    const onHand = ({ target }) => this.jump(hands[target.value - 1].first_seq);
    const onSeat = ({ target }) => {
      this.seat = target.value;
      this.go(this.seq);
    };
    this.slider = h("input", { type: "range", min: this.first, max: this.last, "aria-label": "Moment", oninput: onSlide });
    this.handChoice = select(hands.map(({ hand }) => [hand, `Hand ${hand}`]), 1, { onchange: onHand });
    this.playButton = button("Play", () => this.play(!this.playing), { class: "primary" });
    [this.bar, this.table, this.side] = [h("div", { class: "game-bar" }), h("section", { class: "felt", "aria-label": "The table" }), h("div", { class: "row" })];
    const seats = [["all", "All cards"], ...this.names.map((name, seat) => [String(seat), name])];
    this.main.replaceChildren(h("div", { class: "game replay" },
      this.bar, h("div", { class: "banner" }, this.banner),
      h("div", { class: "stage" }, this.table,
        h("section", { class: "panel transport", "aria-label": "Replay controls" },
          h("div", { class: "timeline" }, this.slider, this.marks.map((mark) => this.flag(mark))),
          h("div", { class: "row bottom" },
            h("div", { class: "row" }, button("Back", () => this.jump(this.seq - 1)), this.playButton, button("Next", () => this.jump(this.seq + 1))),
            field("Hand", this.handChoice), field("Show", select(seats, this.seat, { onchange: onSeat }))))),
      h("aside", { class: "side" },
        h("section", { class: "panel" }, h("h2", {}, "Scores"), scoreChart(hands, this.names)),
        this.mayReview && this.reviewPanel(), this.side, this.footer)));
    const hand = hands[this.query.get("hand") - 1] ?? hands[0];
    return this.go(Math.trunc(this.query.get("at")) || hand.first_seq);
  }

  flag(mark) {
    const name = `Costly move: ${spoken(mark.text, this.names)}`;
    const share = (mark.seq - this.first) / (this.last - this.first);
    return h("button", { type: "button", class: "flag", "--share": share, "aria-label": name, title: name, onclick: () => this.jump(mark.seq) }, "!");
  }

  reviewPanel() {
    const { review } = this.replay;
    const choice = select(this.names.map((name, seat) => [seat, name]), review?.seat);
    const start = () => (location.hash = `#/${this.path}?at=${this.seq}&review=${choice.value}`);
    const visit = (mark) => async () => {
      await this.jump(mark.seq);
      this.table.querySelector(".own").scrollIntoView({ block: "center" });
    };
    return h("section", { class: "panel" },
      h("h2", {}, "Review"),
      h("div", { class: "row bottom" }, field("Costliest moves of", choice), button("Review", start)),
      review && !this.marks.length && h("p", { class: "aside" }, "Nothing to fault."),
      h("ul", { class: "marks" }, this.marks.map((mark) =>
        h("li", {}, h("button", { type: "button", onclick: visit(mark) },
          `Hand ${mark.hand}`, h("span", { class: "trace" }, prose(mark.reason)))))));
  }

  play(isOn) {
    clearInterval(this.playing);
    this.playing = isOn && setInterval(() => (this.seq < this.last ? this.go(this.seq + 1) : this.play(false)), STEP_MS);
    this.playButton.textContent = isOn ? "Pause" : "Play";
  }

  jump(seq) {
    this.play(false);
    return this.go(seq);
  }

  async go(wanted) {
    const seq = (this.seq = Math.max(this.first, Math.min(this.last, wanted)));
    const { hand, first_seq: start } = this.replay.hands.find(({ last_seq: end }) => seq <= end);
    if (!this.frames.has(hand)) this.frames.set(hand, everyPage(`/replays/${this.replay.id}/frames?hand=${hand}`));
    const frames = await this.frames.get(hand);
    if (seq !== this.seq || this.signal.aborted) return;
    this.draw(frames[seq - start]);
    [this.slider.value, this.handChoice.value] = [seq, hand];
    // Browsers ration changes of address, and a scrub makes hundreds.
    clearTimeout(this.addressing);
    this.addressing = setTimeout(() => this.signal.aborted || history.replaceState(null, "", this.link()), 150);
    if (hand !== this.hand) redraw(this.side, this.actions?.(hand), copyButton("Copy a link to this moment", () => this.link()));
    this.hand = hand;
  }

  link() {
    const review = this.query.has("review") ? `&review=${this.replay.review.seat}` : "";
    return `${location.origin}/#/${this.path}?at=${this.seq}&seat=${this.seat}${review}`;
  }

  draw(frame) {
    const { names } = this;
    const showsAll = this.seat === "all";
    const from = showsAll ? this.own ?? 0 : Number(this.seat);
    const seats = frame.view.seats.map((seat) => (showsAll || seat.seat === from ? seat : { ...seat, cards: null }));
    const view = { ...frame.view, seats };
    const text = showsAll || frame.seat === from ? frame.text : frame.public_text;
    const mark = this.marks.find(({ seq }) => seq === frame.seq);
    const better = mark?.reason;
    redraw(this.bar, heading(view, `Replay of ${this.title}`));
    redraw(this.table,
      felt(view, { names, from, event: frame }),
      h("div", { class: "own" },
        h("p", { class: "prompt" }, h("span", {}, h("span", { class: "aside" }, `${frame.seq} `), prose(text, names))),
        better && h("p", { class: "note hint" }, prose(better)),
        h("div", { class: "hand" }, seats[from].cards.map((card) => cardFace(card, "span", { class: view.wilds.includes(card) && "wild" }))),
        h("div", { class: "own-foot" }, plate(view, seats[from], names))));
    announce(spoken([text, better].filter(Boolean).join(" "), names));
  }
}

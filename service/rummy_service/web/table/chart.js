// Each seat's total, hand by hand. Lines differ in their dashes as well as their colours.

import { minus } from "../board/words.js";
import { h, svg } from "../lib/dom.js";

const [WIDTH, HEIGHT, LEFT, EDGE] = [320, 150, 36, 18];

export function scoreChart(hands, names) {
  const totals = [names.map(() => 0), ...hands.map(({ scores }) => scores)];
  const [low, high] = [Math.min(...totals.flat()), Math.max(...totals.flat(), 1)];
  const x = (hand) => LEFT + (hand / (hands.length || 1)) * (WIDTH - LEFT - EDGE);
  const y = (score) => HEIGHT - EDGE - ((score - low) / (high - low)) * (HEIGHT - 1.5 * EDGE);
  const line = (seat, points) => svg("polyline", { class: `line seat-${seat}`, points });
  const final = hands.at(-1)?.sheet?.final?.rows;
  const bonus = (seat) => final?.find(({ seats }) => seats.includes(seat)).points;
  const every = Math.ceil(hands.length / 8);
  return h("figure", { class: "chart" },
    svg("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": "Total scores after each hand" },
      [...new Set([low, Math.round((low + high) / 2), high])].map((score) => [
        svg("line", { class: "axis", x1: LEFT, x2: WIDTH - EDGE, y1: y(score), y2: y(score) }),
        svg("text", { x: LEFT - 6, y: y(score) + 3, "text-anchor": "end" }, minus(score)),
      ]),
      hands.filter(({ hand }) => hand % every === 0).map(({ hand }) =>
        svg("text", { x: x(hand), y: HEIGHT - 3, "text-anchor": "middle" }, String(hand))),
      names.map((_, seat) => line(seat, totals.map((scores, hand) => `${x(hand)},${y(scores[seat])}`).join(" ")))),
    h("figcaption", {}, h("ul", { class: "legend" }, names.map((name, seat) =>
      h("li", {},
        svg("svg", { viewBox: "0 0 28 6", "aria-hidden": true }, line(seat, "0,3 28,3")),
        h("bdi", { class: "clipped" }, name), h("strong", {}, minus(totals.at(-1)[seat] + (bonus(seat) ?? 0)))))),
      final?.some(({ points }) => points) && h("p", { class: "aside" }, "The totals include the game's bonuses, and the chart does not."),
      hands.map(({ hand, scores, rejoined = [] }) => rejoined.map((seat) =>
        h("p", { class: "aside" }, h("bdi", {}, names[seat]), ` rejoined at ${scores[seat]} after hand ${hand}.`)))));
}

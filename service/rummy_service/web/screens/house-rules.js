// The part of a form that sets a game's options: its presets, and a field for each option.

/** @import { Api } from "../types.js" */
/** @typedef {Record<string, number | boolean | null>} Values */

import { button, field, h } from "../lib/dom.js";
import { optionsOf } from "../lib/games.js";
import { rulebook } from "../rules/rulebook.js";
import { showRules } from "../rules/table-rules.js";

/** A game needs one of these two to end, so each may be blank only if the other is not. */
const ENDS = { hands: "Fill in this or the target", target: "Fill in this or the hands" };

/** Whether a blank stands for the most that the option allows, as "All 7" does.
 * @param {Api["RulesetOption"]} option */
const isBlankTheMost = ({ if_null: ifNull, maximum }) => ifNull === `All ${maximum}`;

/** @type {(name: string, text: string, checked?: boolean) => HTMLElement} */
export const tick = (name, text, checked) =>
  h("label", { class: "tick" }, h("input", { type: "checkbox", name, checked }), text);

/** @type {(name: string, option: Api["RulesetOption"]) => HTMLElement} */
function optionField(name, option) {
  const { type, description, minimum: min, maximum: max, label, unit = "" } = option;
  if (type === "boolean") return tick(name, `${label}: ${description}`);
  const counts = description.toLowerCase().includes(unit) ? "" : ` (${unit})`;
  const [placeholder, required] = [option.if_null, !option.if_null];
  return field(
    `${label}: ${description.replace(/\.$/, "")}${counts}`,
    h("input", { type: "number", name, min, max, required, placeholder }),
  );
}

export class HouseRules {
  /** @type {Map<string, HTMLInputElement>} */
  #inputs = new Map();
  /** @type {[HTMLElement, Values][]} */
  #presets;
  #seats;

  /**
   * @param {Api["Ruleset"]} ruleset
   * @param {Values} [first] What the form starts with, where that is not the default.
   */
  constructor(ruleset, first = {}) {
    this.ruleset = ruleset;
    this.#seats = ruleset.seats.default;
    const options = Object.entries(optionsOf(ruleset));
    const fields = options.map(([name, option]) => {
      const element = optionField(name, option);
      this.#inputs.set(name, element.getElementsByTagName("input")[0]);
      return element;
    });
    this.fields = h("div", { class: "stack", oninput: () => this.#draw() }, fields);
    const defaults = (/** @type {typeof options} */ some) =>
      Object.fromEntries(some.map(([name, option]) => [name, option.default]));
    // The time to answer depends on who plays, and is no part of a way to play.
    const standard = defaults(options.filter(([, { unit }]) => unit !== "seconds"));
    this.#presets = [{ name: "Standard", options: {} }, ...ruleset.presets].map((preset) => {
      const values = { ...standard, ...preset.options };
      return [button(preset.name, () => this.#set(values), { "data-repeats": true }), values];
    });
    this.presets = h(
      "div",
      { class: "presets", role: "group", "aria-label": "Ways to play" },
      this.#presets.map(([element]) => element),
    );
    this.about = h(
      "div",
      { class: "about-game" },
      h("p", { class: "aside" }, rulebook({ ...this.#table, options: {} }, ruleset).aim),
      button("Read the rules", () => this.#showRules(), { class: "small" }),
    );
    this.#set({ ...defaults(options), ...first });
  }

  /** The options to send. */
  get chosen() {
    return Object.fromEntries(
      Object.entries(this.#values).filter(([name]) => !this.#inputs.get(name)?.disabled),
    );
  }

  /** @param {number} seats */
  seat(seats) {
    this.#seats = seats;
    this.#draw();
  }

  get #table() {
    return { ruleset: this.ruleset.id, seats: this.#seats, options: this.chosen };
  }

  /** Shows the rules as the form now has them. */
  #showRules() {
    if ([...this.#inputs.values()].every((input) => input.reportValidity()))
      showRules(this.about.closest("form")?.parentElement ?? this.about, this.#table);
  }

  /** @returns {Values} */
  get #values() {
    const options = optionsOf(this.ruleset);
    const blank = (/** @type {string} */ name) =>
      isBlankTheMost(options[name]) ? Number(options[name].maximum) : null;
    return Object.fromEntries(
      [...this.#inputs].map(([name, { type, checked, value }]) => [
        name,
        type === "checkbox" ? checked : value === "" ? blank(name) : Number(value),
      ]),
    );
  }

  /** @param {Values} values */
  #set(values) {
    for (const [name, input] of this.#inputs) {
      if (!(name in values)) continue;
      if (input.type === "checkbox") input.checked = Boolean(values[name]);
      else input.value = String(values[name] ?? "");
    }
    this.#draw();
  }

  /**
   * Whether the server would refuse the option.
   * @type {(name: string, values: Values) => boolean}
   */
  #isRefused(name, { target }) {
    const hasPartners = this.ruleset.seats.partners.includes(this.#seats);
    return (name === "ask_partner" && !hasPartners) || (name === "rejoins" && !target);
  }

  #draw() {
    const now = this.#values;
    for (const [name, input] of this.#inputs) {
      input.disabled = this.#isRefused(name, now);
      input.closest("label")?.toggleAttribute("hidden", input.disabled);
    }
    const isEndless = now.hands === null && now.target === null;
    for (const [name, request] of Object.entries(ENDS)) {
      const usual = optionsOf(this.ruleset)[name]?.if_null ?? "";
      this.#inputs.get(name)?.setAttribute("placeholder", isEndless ? request : usual);
    }
    for (const [element, values] of this.#presets) {
      const named = Object.entries(values);
      element.hidden = named.some(([name, value]) => value && this.#isRefused(name, values));
      element.ariaPressed = String(
        named.every(([name, value]) => value === now[name] || this.#isRefused(name, now)),
      );
    }
  }
}

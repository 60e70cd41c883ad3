import type { Schemas } from "./contract.js";

/** A list of cards, or text such as `"5H 6H 10♥"`. */
export type NamedCards = string | readonly string[];

/** The cards that matter. Any that is not named comes from the rest of the pack. */
export interface PracticeDeal {
  /** One for each seat, from seat 0. In a later hand, a seat that is out of the game has null. */
  hands: readonly (NamedCards | null)[];
  /**
   * In games with books, the wild cards and red threes that it covers may come before it.
   * Conquian has none.
   */
  upcard?: NamedCards;
  /** The top of the stock, in the order in which it is drawn. */
  stock?: NamedCards;
  /** By seat, in Hand and Foot. */
  feet?: readonly NamedCards[];
  /** The card that is cut for wilds, in Indian Rummy. */
  cut?: string;
  /** The table's options, since `jokers` changes the pack. */
  options?: Schemas["AskedOptions"];
  /** By default the last seat, so that seat 0 plays first. */
  dealer?: number;
  /** For the deck of a later hand, in which some rulesets deal more cards. */
  hand?: number;
}

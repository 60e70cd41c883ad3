// The types that the files of the rules share.

import type { Api } from "../types.js";

/** Each option's type depends on its name, and the server has checked it. */
export type Options = Record<string, any>;

/** What decides a table's rules. A view, a listing and a tournament's `game` all have this. */
export interface Table {
  ruleset: Api["RulesetId"];
  seats: number | unknown[];
  options: Options;
  turn_seconds?: number | null;
}

/** A table with a value for every option of its ruleset. */
export interface Terms {
  seats: number;
  hasPartners: boolean;
  options: Options;
}

/** Sentences. Those that do not apply to a table are false, and are left out. */
export type Text = string | false | Text[];

export interface Chapter {
  /** The game in a sentence, with no figure that an option can change. */
  aim: string;
  /** Cards, and a caption for them. */
  examples: [string, string][];
  /** The text under each heading. A heading with no text is left out. */
  topics: Record<string, Text>;
  advice: (string | false)[];
}

export type Writer = (terms: Terms) => Chapter;

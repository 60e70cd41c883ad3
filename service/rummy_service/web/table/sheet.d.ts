import type { Sheet } from "/client/types.js";
import type { Check, Child, View } from "../types.js";

export function signed(points: number): string;
export function scoreSheet(sheet: {
  report: Check;
  hand: number;
  names: string[];
  resigned: number[];
  book: string | null;
  options: View["options"];
  byOffer: boolean;
}): Child;
export function finalScores(view: View, sheet: Sheet | null, names: string[]): Child;
export function checkList(checks: { ok: boolean | null; text: Child }[]): HTMLElement;

import type { Api, Child, Game } from "../types.js";

export function verdictBanner(
  report: Api["Report"],
  more: { where?: (seq: number) => string; evidence?: unknown; names?: string[]; file?: string },
): Child;
export function disputeButton(parent: HTMLElement, game: Game, hand: number): HTMLElement;
export function disputeRow(dispute: Api["Dispute"], about?: Child): HTMLElement;

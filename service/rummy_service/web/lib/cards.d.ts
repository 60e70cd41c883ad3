import type { Child } from "../types.js";

export function cardName(card: string): string;
export function cardFace(
  card: string,
  tag?: "span" | "button",
  attributes?: Record<string, unknown>,
): HTMLElement;
export function cardBack(): HTMLElement;
export function cardRow(cards: string[], view?: { wilds: string[] }): HTMLElement;
export function prose(text: string, names?: string[]): Child;
export function spoken(text: string, names?: string[]): string;
export function seatNames(
  seats: { seat: number; name: string | null; bot: string | null }[],
): string[];
export function sorted(cards: string[], by: string | null): string[];
export function without(cards: string[], gone: string[]): string[] | null;

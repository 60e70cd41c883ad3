export function scoreChart(
  hands: { hand: number; scores: number[]; rejoined?: number[] }[],
  names: string[],
): HTMLElement;

export function scoreChart(
  hands: { hand: number; scores: number[] }[],
  names: string[],
): HTMLElement;

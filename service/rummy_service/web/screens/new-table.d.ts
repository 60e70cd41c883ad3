import type { Api } from "../types.js";

type Options = Api["Ruleset"]["options"];

export const CLOCKS: [seconds: string, label: string][];
export function tick(name: string, text: string, checked?: boolean): HTMLElement;
export function optionField(name: string, option: Options[string]): HTMLElement;
export function chosenOptions(
  data: FormData,
  options: Options,
): Api["TournamentGameRequest"]["options"];

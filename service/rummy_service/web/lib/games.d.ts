import type { Api, Game } from "../types.js";

export function rulesets(): Promise<Api["Ruleset"][]>;
export function optionsOf(ruleset: Api["Ruleset"] | undefined): Api["Ruleset"]["options"];
export function rulesetName(id: string): Promise<string>;
export function createAndSit(asked: Api["GameRequest"]): Promise<Game>;

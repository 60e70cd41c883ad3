import type { Api, Game } from "../types.js";

export function rulesets(): Promise<Api["Ruleset"][]>;
export function rulesetName(id: string): Promise<string>;
export function createAndSit(asked: Api["GameRequest"]): Promise<Game>;

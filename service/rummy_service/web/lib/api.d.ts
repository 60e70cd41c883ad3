import type { CallOptions } from "/client/api.js";
import type { Client } from "/client/index.js";
import type { Store } from "/client/types.js";
import type { Game } from "../types.js";

export const stored: Store;
export const client: Omit<Client, "game"> & { game(id: string, invite?: string | null): Game };
export function me(): Client["player"];
export function signIn(): ReturnType<Client["signIn"]>;
export function rename(name: string): Promise<void>;
export function serverNow(): number;
export function call<Reply = any>(
  path: string,
  body?: object,
  options?: CallOptions,
): Promise<Reply>;
export function everyPage<Item = any>(path: string, options?: CallOptions): Promise<Item[]>;
export function fetchFile(path: string, token?: string): Promise<Blob>;
export function finished<Job>(
  path: string,
  signal: AbortSignal,
  options?: { onProgress?: (share: number) => unknown; token?: string },
): Promise<Job>;

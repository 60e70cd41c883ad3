// The operator's token, which lasts only as long as the tab.

import { call } from "./api.js";

const ENTRY = "rummy.operator";

export const operatorToken = () => sessionStorage.getItem(ENTRY) ?? undefined;

/** @param {string | null} token */
export const keepOperatorToken = (token) =>
  token ? sessionStorage.setItem(ENTRY, token) : sessionStorage.removeItem(ENTRY);

/** @type {<Reply>(path: string, method?: string) => Promise<Reply>} */
export const callAsOperator = (path, method) =>
  call(path, undefined, { token: operatorToken(), method });

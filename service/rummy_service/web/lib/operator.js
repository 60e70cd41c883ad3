// The operator's token, which lasts only as long as the tab.

const ENTRY = "rummy.operator";

export const operatorToken = () => sessionStorage.getItem(ENTRY) ?? undefined;

/** @param {string | null} token */
export const keepOperatorToken = (token) =>
  token ? sessionStorage.setItem(ENTRY, token) : sessionStorage.removeItem(ENTRY);

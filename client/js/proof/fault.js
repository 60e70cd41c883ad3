// What a check throws at the first thing that is wrong. `Checker` makes it a finding.

export class Fault extends Error {
  /**
   * @param {string} code
   * @param {number} seq
   * @param {string} text In a player's words. It never quotes the server's.
   */
  constructor(code, seq, text) {
    super(text);
    this.code = code;
    this.seq = seq;
  }
}

/**
 * @param {unknown} isSo
 * @param {string} code
 * @param {number} seq
 * @param {string} text
 * @returns {asserts isSo}
 */
export function demand(isSo, code, seq, text) {
  if (!isSo) throw new Fault(code, seq, text);
}

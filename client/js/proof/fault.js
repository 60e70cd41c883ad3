// The error that a check throws at the first thing that is wrong. `Checker` turns it into a
// finding.

export class Fault extends Error {
  /**
   * @param {string} code
   * @param {number} seq
   * @param {string} text The message for the player. It never quotes text from the server.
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

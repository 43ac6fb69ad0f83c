/** The furthest that the scanner looks ahead, and so the most that a stream holds back. */
export const MAX_LOOKAHEAD = 2048;
const MAX_LOOKBEHIND = 80;

/**
 * A position in a text that arrives in pieces. It shows the same surroundings however the text was divided, and it
 * copies to the output whatever is passed and not replaced.
 */
export class Cursor {
  text = '';
  at = 0;
  isComplete = false;
  /** The number of characters that have been dropped from the front of `text`. */
  #dropped = 0;
  #copied = 0;
  #output = '';
  /** Nothing before this offset may be held back: half of a URL or a word could be another address. */
  #passed = 0;

  /** The position in the whole text. */
  get offset(): number {
    return this.#dropped + this.at;
  }

  /** The last few characters before the cursor, but none from before the offset `since`. */
  behind(since: number = 0): string {
    return this.text.slice(Math.max(0, this.at - MAX_LOOKBEHIND, since - this.#dropped), this.at);
  }

  /** What `pattern`, which always matches, takes of the text ahead. Undefined if text still to come could add to it. */
  ahead(pattern: RegExp): string | undefined {
    const window = this.text.slice(this.at, this.at + MAX_LOOKAHEAD);
    const match = pattern.exec(window)![0];
    return match.length === window.length && window.length < MAX_LOOKAHEAD && !this.isComplete ? undefined : match;
  }

  /** Leaves the next `length` characters as they are, and outputs them together. */
  pass(length: number): void {
    this.at += length;
    this.#passed = this.offset;
  }

  /** Writes `replacement` in place of the next `length` characters, and of the `back` letters before the cursor. */
  replace(length: number, replacement: string, back: number = 0): void {
    this.#output += this.text.slice(this.#copied, this.at - back) + replacement;
    this.#copied = this.at += length;
  }

  /** The letters just before the cursor. They are not yet output, since they may be the start of a URL. */
  heldLetters(): string {
    let start = this.at;
    const limit = Math.max(this.#copied, this.#passed - this.#dropped, this.at - 64);
    while (start > limit && /[a-z0-9-]/i.test(this.text[start - 1]!)) start--;
    return this.text.slice(start, this.at);
  }

  /** Returns the output that is ready, and forgets the text that is no longer needed. */
  flush(): string {
    const end = this.at - (this.isComplete ? 0 : this.heldLetters().length);
    const output = this.#output + this.text.slice(this.#copied, end);
    const drop = Math.max(0, this.at - MAX_LOOKBEHIND);
    this.#output = '';
    this.text = this.text.slice(drop);
    this.#dropped += drop;
    this.at -= drop;
    this.#copied = end - drop;
    return output;
  }
}

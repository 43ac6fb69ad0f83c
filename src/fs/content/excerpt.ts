/** A part of a text: a range of lines, and within it a range of characters. */
export interface Excerpt {
  /** Counted from 1. */
  startLine: number;
  /** Included. */
  endLine: number;
  offset: number;
  maxChars: number;
}

/** Keeps an excerpt out of text that arrives in pieces, in bounded memory. */
export class ExcerptPicker {
  readonly #excerpt: Excerpt;
  #line = 1;
  /** How many characters of the range of lines have gone by. */
  #passed = 0;
  #lineEnd: string | undefined;
  /** How many characters come before the range of lines. */
  #skipped = 0;
  #endsInText = false;

  constructor(excerpt: Excerpt) {
    this.#excerpt = excerpt;
  }

  get done(): boolean {
    const { endLine, offset, maxChars } = this.#excerpt;
    return this.#line > endLine || this.#passed >= offset + maxChars;
  }

  /** Where the excerpt starts in the whole text. */
  get start(): number {
    return this.#skipped + this.#excerpt.offset;
  }

  /** How many lines the whole text has, if it ended before `startLine`. */
  get linesPassed(): number {
    return this.#line - (this.#endsInText ? 0 : 1);
  }

  /** The part of the next piece that is in the excerpt. */
  pick(piece: string): string {
    const { startLine, endLine, offset, maxChars } = this.#excerpt;
    const start = this.#findLine(piece, 0, startLine);
    const lines = piece.slice(start, endLine === Infinity ? undefined : this.#findLine(piece, start, endLine + 1));
    const from = offset - this.#passed;
    this.#skipped += start;
    this.#passed += lines.length;
    if (piece) this.#endsInText = piece.at(-1) !== this.#lineEnd;
    return lines.slice(Math.max(0, from), Math.max(0, from + maxChars));
  }

  /** The index at which `line` starts, or the end of the piece if it is further on. */
  #findLine(piece: string, from: number, line: number): number {
    // Lines are numbered as grep numbers them, except in a file that has only carriage returns.
    this.#lineEnd ??= piece.includes('\n') || !/\r./.test(piece) ? '\n' : '\r';
    let index = from;
    for (; this.#line < line; this.#line++) {
      index = piece.indexOf(this.#lineEnd, index) + 1;
      if (index === 0) return piece.length;
    }
    return index;
  }
}

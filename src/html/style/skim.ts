// Finds where CSS rules and declarations begin and end.
import { codeAt } from '../parse/characters.js';
import {
  AT,
  CLOSE_BRACE,
  nameEnd,
  OPEN_BRACE,
  scanTo,
  SEMICOLON,
  skipSpaceAndComments,
  startsIdentifier,
} from './lexer.js';

function declaresVariable(css: string, start: number, end: number): boolean {
  return css.startsWith('--', start) && css.charAt(skipSpaceAndComments(css, nameEnd(css, start), end)) === ':';
}

/** What a stretch of CSS holds: a whole sheet, the rules of a group, or declarations mixed with nested rules. */
export type Level = 'sheet' | 'rules' | 'declarations';

const UNKNOWN = -1;

/** Steps through the rules and declarations of a stretch of CSS. A block that is entered is scanned only once. */
export class Skimmer {
  /** The item's head (a selector, an at-rule's name and prelude, or a whole declaration) runs from here... */
  start = 0;
  /** ...to here, where its block opens if it has one. */
  headEnd = 0;
  hasBlock = false;
  readonly css: string;
  private readonly limit: number;
  private readonly level: Level;
  /** The skimmer whose block this one is in, and whose closing brace ends this one. */
  private readonly outer: Skimmer | undefined;
  private knownEnd = UNKNOWN;
  /** Where to look for the next item, unless this one has a block. */
  private resumeAt: number;

  constructor(css: string, level: Level, start: number = 0, end: number = css.length, outer?: Skimmer) {
    this.css = css;
    this.level = level;
    this.resumeAt = start;
    this.limit = end;
    this.outer = outer;
  }

  /** Where the item's block closes. Equal to `headEnd` if it has none. */
  get end(): number {
    if (this.knownEnd === UNKNOWN) this.knownEnd = scanTo(this.css, this.headEnd + 1, this.limit, CLOSE_BRACE);
    return this.knownEnd;
  }

  get isAtRule(): boolean {
    return this.headEnd > this.start && this.startsAtRule(this.start);
  }

  get head(): string {
    return this.css.slice(this.start, this.headEnd);
  }

  /** Whether the item's block has another inside it. */
  holdsBlock(): boolean {
    const brace = scanTo(this.css, this.headEnd + 1, this.limit, CLOSE_BRACE, OPEN_BRACE);
    if (brace < this.limit && codeAt(this.css, brace) === OPEN_BRACE) return true;
    this.knownEnd = brace;
    return false;
  }

  /** A skimmer for the inside of the item's block. */
  enter(level: Level): Skimmer {
    return new Skimmer(this.css, level, this.headEnd + 1, this.limit, this);
  }

  /** Moves to the next item. False at the end. */
  next(): boolean {
    const { css, limit, level, outer } = this;
    const start = skipSpaceAndComments(css, this.hasBlock ? this.end + 1 : this.resumeAt, limit);
    const closer = outer === undefined ? OPEN_BRACE : CLOSE_BRACE;
    if (start >= limit || (outer !== undefined && codeAt(css, start) === CLOSE_BRACE)) {
      if (outer !== undefined) outer.knownEnd = Math.min(start, limit);
      return false;
    }
    this.start = start;
    const markLength = level === 'sheet' ? htmlCommentMarkLength(css, start) : 0;
    if (markLength > 0) return this.skipTo(start + markLength);

    const endsAtSemicolon = level === 'declarations' || this.startsAtRule(start);
    let headEnd = scanTo(css, start, limit, endsAtSemicolon ? SEMICOLON : OPEN_BRACE, OPEN_BRACE, closer);
    let stop = headEnd < limit ? codeAt(css, headEnd) : 0;
    if (stop === OPEN_BRACE && level === 'declarations' && declaresVariable(css, start, headEnd)) {
      // A custom property's value may hold a block.
      headEnd = scanTo(css, headEnd, limit, SEMICOLON, outer === undefined ? SEMICOLON : CLOSE_BRACE);
      stop = headEnd < limit ? codeAt(css, headEnd) : 0;
    }
    this.headEnd = headEnd;
    this.hasBlock = stop === OPEN_BRACE;
    this.knownEnd = this.hasBlock ? UNKNOWN : headEnd;
    this.resumeAt = stop === CLOSE_BRACE ? headEnd : headEnd + 1;
    return true;
  }

  private startsAtRule(at: number): boolean {
    return codeAt(this.css, at) === AT && startsIdentifier(this.css, at + 1);
  }

  /** Makes an item with an empty head of something that is to be ignored. */
  private skipTo(at: number): true {
    this.start = this.headEnd = this.knownEnd = this.resumeAt = at;
    this.hasBlock = false;
    return true;
  }
}

/** `<!--` and `-->` may stand between the rules of a sheet. */
function htmlCommentMarkLength(css: string, at: number): number {
  const first = css[at];
  if (first === '<') return css.startsWith('<!--', at) ? 4 : 0;
  return first === '-' && css.startsWith('-->', at) ? 3 : 0;
}

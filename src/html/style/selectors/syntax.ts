// Reads a selector part by part, straight from the source. What is inside brackets is left to whoever needs it.
import { refuseAsTooComplex } from '../../limits.js';
import { asciiLower, codeAt, hashOf, hashStep, isSpace } from '../../parse/characters.js';
import { keepShape } from '../../shapes.js';
import * as Lexer from '../lexer.js';
import { parseAttributeSelector } from './attributes.js';

export type PartKind = 'combinator' | 'tag' | 'class' | 'id' | 'attribute' | 'pseudo-class' | 'pseudo-element';

const AMPERSAND = 38;
const PLUS = 43;
const GREATER_THAN = 62;
const BAR = 124;
const TILDE = 126;

/** No real selector has a tenth as many. */
const MAX_PARTS = 1000;

/** Whether one complex selector is sound in its outline. Pseudo-classes and what they hold are not checked. */
export function isSoundSelector(text: string): boolean {
  const reader = new SelectorReader(text);
  for (let kind = reader.next(); kind !== 'end'; kind = reader.next()) {
    if (kind === undefined || (kind === 'attribute' && !parseAttributeSelector(reader.argument!))) return false;
  }
  return true;
}

/** The same for a list of selectors. */
export function isWellFormedSelector(list: string): boolean {
  // The comma is found only if every bracket and string before it has been closed.
  const selectors = Lexer.splitOnCommas(`${list},`);
  return selectors.pop() === '' && selectors.every(isSoundSelector);
}

export class SelectorReader {
  /** The part's name, with escapes decoded. It is empty for `*`, for an attribute, and for `&`, a pseudo-class here. */
  name = '';
  /** The hash of a tag's, a class's or an id's name. */
  hash = 0;
  /** The inside of a function or of an attribute's brackets, or the prefix of a tag's namespace. */
  argument: string | undefined = undefined;
  /** How many parts have been read. */
  count = 0;
  private readonly text: string;
  private readonly end: number;
  private at = 0;
  private followsCompound = false;

  constructor(text: string) {
    this.text = text;
    this.end = text.length;
    keepShape(this);
  }

  /** Moves to the next part, and gives its kind. Undefined if the selector is malformed. */
  next(): PartKind | 'end' | undefined {
    const { followsCompound } = this;
    let followsSpace = false;
    let code = this.peekPastComments();
    for (; isSpace(code); code = this.peekPastComments()) {
      followsSpace = true;
      this.at++;
    }
    if (code < 0) return followsCompound ? 'end' : undefined;
    if (++this.count > MAX_PARTS) refuseAsTooComplex('one of its selectors is too long');
    this.name = '';
    this.argument = undefined;
    const hasSign = code === GREATER_THAN || code === PLUS || code === TILDE;
    this.followsCompound = !hasSign && !(followsCompound && followsSpace);
    if (this.followsCompound) return this.readSimple(code);
    this.name = !hasSign ? ' ' : code === GREATER_THAN ? '>' : code === PLUS ? '+' : '~';
    if (hasSign) this.at++;
    return followsCompound || this.count === 1 ? 'combinator' : undefined;
  }

  private readSimple(code: number): PartKind | undefined {
    if (code === Lexer.DOT) {
      this.at++;
      this.peekPastComments();
      return this.readName() ? 'class' : undefined;
    }
    if (this.take(Lexer.HASH)) return this.readName() ? 'id' : undefined;
    if (this.take(Lexer.COLON)) return this.readPseudo();
    if (code === Lexer.OPEN_BRACKET) {
      this.readBracketed();
      return 'attribute';
    }
    if (!this.take(AMPERSAND)) return this.readTag() ? 'tag' : undefined;
    this.argument = '';
    return 'pseudo-class';
  }

  private readPseudo(): PartKind | undefined {
    const isElement = this.take(Lexer.COLON);
    this.peekPastComments();
    if (!this.readName()) return undefined;
    const name = (this.name = asciiLower(this.name));
    if (this.peek() === Lexer.OPEN_PAREN) this.readBracketed();
    // The four oldest pseudo-elements may be written with one colon.
    const isOld = name === 'before' || name === 'after' || name === 'first-line' || name === 'first-letter';
    return isElement || isOld ? 'pseudo-element' : 'pseudo-class';
  }

  /** `name`, `*`, or either of them after `prefix|`, `*|` or `|`. */
  private readTag(): boolean {
    const isAny = this.take(Lexer.STAR);
    const hasFirst = isAny || this.readName();
    if (!this.take(BAR)) return hasFirst;
    this.argument = isAny ? '*' : this.name;
    this.name = '';
    return this.take(Lexer.STAR) || this.readName();
  }

  /** False if no identifier starts here. */
  private readName(): boolean {
    const { text, end, at: start } = this;
    if (!Lexer.startsIdentifier(text, start)) return false;
    let hash = 0;
    let at = start;
    for (; at < end; at++) {
      const code = codeAt(text, at);
      if (!Lexer.isNameCode(code)) break;
      hash = hashStep(hash, code);
    }
    const hasEscape = at < end && codeAt(text, at) === Lexer.BACKSLASH;
    this.at = hasEscape ? Lexer.nameEnd(text, at) : at;
    this.name = hasEscape ? Lexer.decodeEscapes(text.slice(start, this.at)) : text.slice(start, at);
    this.hash = hasEscape ? hashOf(this.name, 0, this.name.length) : hash;
    return true;
  }

  private readBracketed(): void {
    const close = Lexer.closingBracket(this.text, this.at);
    this.argument = this.text.slice(this.at + 1, close);
    this.at = close + 1;
  }

  private take(code: number): boolean {
    const isThere = this.peek() === code;
    if (isThere) this.at++;
    return isThere;
  }

  /** The next character, or -1 at the end. */
  private peek(): number {
    return this.at < this.end ? codeAt(this.text, this.at) : -1;
  }

  private peekPastComments(): number {
    const code = this.peek();
    if (code !== Lexer.SLASH) return code;
    this.at = Lexer.skipComments(this.text, this.at, this.end);
    return this.peek();
  }
}

// Splits a selector into its parts, straight from the source. What is inside brackets is left to whoever needs it.
import { refuseAsTooComplex } from '../../limits.js';
import { asciiLower, codeAt, isSpace } from '../../parse/characters.js';
import { keepShape } from '../../shapes.js';
import { closingBracket, decodeEscapes, nameEnd, skipComments, splitOnCommas, startsIdentifier } from '../lexer.js';
import { parseAttributeSelector } from './attributes.js';

export interface Part {
  readonly kind: 'combinator' | 'tag' | 'class' | 'id' | 'attribute' | 'pseudo-class' | 'pseudo-element';
  /** With escapes decoded. It is empty for `*`, for an attribute, and for `&`, which counts as a pseudo-class. */
  readonly name: string;
  /** The inside of a function or of an attribute's brackets, or the prefix of a tag's namespace. */
  readonly argument: string | undefined;
}

const part = (kind: Part['kind'], name: string, argument?: string): Part => ({ kind, name, argument });

const DESCENDANT = part('combinator', ' ');

/** No real selector has a tenth as many. */
const MAX_PARTS = 1000;

/** One complex selector. Undefined if it is malformed. */
export function parseSelector(text: string): Part[] | undefined {
  return new SelectorReader(text).read();
}

/** Whether a list of selectors is sound in its outline. Pseudo-classes and what they hold are not checked. */
export function isWellFormedSelector(list: string): boolean {
  const isSound = ({ kind, argument }: Part): boolean =>
    kind !== 'attribute' || parseAttributeSelector(argument!) !== undefined;
  // The comma is found only if every bracket and string before it has been closed.
  const selectors = splitOnCommas(`${list},`);
  return selectors.pop() === '' && selectors.every((selector) => parseSelector(selector)?.every(isSound));
}

class SelectorReader {
  private readonly text: string;
  private at = 0;

  constructor(text: string) {
    this.text = text;
    keepShape(this);
  }

  read(): Part[] | undefined {
    const { text } = this;
    const parts: Part[] = [];
    let followsCompound = false;
    let followsSpace = false;
    while (this.skipComments() < text.length) {
      if (isSpace(codeAt(text, this.at))) {
        followsSpace = true;
        this.at++;
        continue;
      }
      const next = this.readPart();
      if (next === undefined) return undefined;
      const isCombinator = next.kind === 'combinator';
      if (isCombinator && !followsCompound && parts.length > 0) return undefined;
      if (!isCombinator && followsCompound && followsSpace) parts.push(DESCENDANT);
      if (parts.push(next) > MAX_PARTS) refuseAsTooComplex('one of its selectors is too long');
      followsCompound = !isCombinator;
      followsSpace = false;
    }
    return followsCompound ? parts : undefined;
  }

  private readPart(): Part | undefined {
    const sign = this.text[this.at++]!;
    switch (sign) {
      case '.':
      case '#': {
        if (sign === '.') this.skipComments();
        const name = this.readIdentifier();
        return name === undefined ? undefined : part(sign === '.' ? 'class' : 'id', name);
      }
      case '>':
      case '+':
      case '~':
        return part('combinator', sign);
      case ':':
        return this.readPseudo();
      case '[':
        return part('attribute', '', this.readBracketed(this.at - 1));
      case '&':
        return part('pseudo-class', '', '');
      default:
        this.at--;
        return this.readTag();
    }
  }

  private readPseudo(): Part | undefined {
    const isElement = this.take(':');
    this.skipComments();
    const written = this.readIdentifier();
    if (written === undefined) return undefined;
    const name = asciiLower(written);
    const argument = this.text.startsWith('(', this.at) ? this.readBracketed(this.at) : undefined;
    // The four oldest pseudo-elements may be written with one colon.
    const isOld = name === 'before' || name === 'after' || name === 'first-line' || name === 'first-letter';
    return part(isElement || isOld ? 'pseudo-element' : 'pseudo-class', name, argument);
  }

  /** `name`, `*`, or either of them after `prefix|`, `*|` or `|`. */
  private readTag(): Part | undefined {
    const isAny = this.take('*');
    const first = isAny ? '' : this.readIdentifier();
    if (!this.take('|')) return first === undefined ? undefined : part('tag', first);
    const name = this.take('*') ? '' : this.readIdentifier();
    return name === undefined ? undefined : part('tag', name, isAny ? '*' : (first ?? ''));
  }

  private readIdentifier(): string | undefined {
    const { text, at: start } = this;
    if (!startsIdentifier(text, start)) return undefined;
    this.at = nameEnd(text, start);
    return decodeEscapes(text.slice(start, this.at));
  }

  private readBracketed(open: number): string {
    const close = closingBracket(this.text, open);
    this.at = close + 1;
    return this.text.slice(open + 1, close);
  }

  private take(sign: string): boolean {
    const isThere = this.at < this.text.length && this.text[this.at] === sign;
    if (isThere) this.at++;
    return isThere;
  }

  private skipComments(): number {
    return (this.at = skipComments(this.text, this.at, this.text.length));
  }
}

// HTML's tokenizer, for a source that is there in full. It takes a whole tag, comment or run of text at once, where
// parse5's own goes a character at a time and builds a string for everything that it passes.
import { decodeHTML } from 'entities/decode';
import { InsertionMode, Token, Tokenizer, TokenizerMode, type TokenHandler } from 'parse5';
import { refuseAsTooComplex } from '../limits.js';
import { keepShape } from '../shapes.js';
import { codeAt, isAsciiLetter, isSpace, skipSpace } from './characters.js';
import { NAME_CHARACTERS, NAME_TRIE, NameCharacter, TRIE_ROOT } from './known-names.js';
import type { FlatParser } from './parser.js';
import { rawTextEnd, scriptEnd } from './raw-text.js';
import { MAX_TEXT_CHARS, normalizeNewlines } from './source-text.js';
import { TagToken, textToken } from './tokens.js';
import type { Tree } from './tree.js';

const EXCLAMATION_MARK = 33;
const QUOTE = 34;
const APOSTROPHE = 39;
const SLASH = 47;
const LESS_THAN = 60;
const EQUALS = 61;
const GREATER_THAN = 62;
const QUESTION_MARK = 63;

const DATA = TokenizerMode.DATA;
const { CHARACTER, NULL_CHARACTER, WHITESPACE_CHARACTER } = Token.TokenType;

const COMMENT_END = /--!?>/g;
const DOCTYPE = /<!doctype/iy;
const USUAL_DOCTYPE = /<!doctype html>/iy;
/** White space, NULs, or a stretch of anything else that later stages can take in one go. The second ends with a word. */
const TEXT_PIECE = /[ \t\n\f\r]+|\0+|[^\0]{1,65536}[\udc00-\udfff]?/g;
const WORD_PIECE = /[ \t\n\f\r]+|\0+|[^\0 \t\n\f\r]+/g;

/** Attributes, and the gaps between them. */
const MAX_TAG_PARTS = 100_000;
const MAX_DOCTYPE_CHARS = 100_000;
/** The longest comment that the tree builder has a use for. */
const MAX_MARKER_CHARS = 3;
/** About how much is scanned in one go. */
const STRIDE_CHARS = 16_384;
/** Re-opened formatting tags make elements without using up the source. */
const STRIDE_NODES = 4096;

export class Scanner {
  private readonly parser: FlatParser;
  private readonly tree: Tree;
  private readonly source: string;
  private readonly sharedTag: TagToken;
  /** The last `>`. A scan that stops at any `>` and starts before this one cannot run off the end. */
  private readonly lastTagEnd: number;
  private position = 0;
  private lastStartTag = '';
  /** Where the name that was read last ends. */
  private nameEnd = 0;
  // The places that the last searches for these found.
  private nextLessThan = -1;
  private nextAmpersand = -1;
  private nextNul: number;
  private rawTextEnd = -1;

  constructor(parser: FlatParser) {
    this.parser = parser;
    this.tree = parser.builder.tree;
    this.source = this.tree.source.text;
    this.sharedTag = new TagToken(parser.builder.names.tag(0), parser.builder);
    this.nextNul = this.tree.source.hasNuls ? -1 : this.source.length;
    this.lastTagEnd = this.source.lastIndexOf('>');
    keepShape(this);
  }

  /** Feeds the parser some more of the source. False once the document has ended. */
  advance(): boolean {
    const { source, parser, tree } = this;
    const stop = Math.min(this.position + STRIDE_CHARS, source.length);
    const enoughElements = tree.elementCount + STRIDE_NODES;
    let at = this.position;
    tree.progress = stop;
    while (at < stop && tree.elementCount < enoughElements) {
      if (parser.tokenizer.state !== DATA) at = this.takeRawText(at);
      else if (codeAt(source, at) !== LESS_THAN) at = this.takeText(at);
      else at = this.takeMarkup(at);
    }
    this.position = at;
    parser.checkLimits();
    if (at < source.length) return true;
    parser.onEof({ type: Token.TokenType.EOF, location: null });
    return false;
  }

  // Each `take` method starts at `start`, hands the parser what it finds, and returns where to go on.

  private takeMarkup(start: number): number {
    const { source } = this;
    const second = this.peek(start + 1);
    if (isAsciiLetter(second)) return this.takeTag(start, false);
    if (second === SLASH && start + 2 < source.length) {
      const third = codeAt(source, start + 2);
      if (isAsciiLetter(third)) return this.takeTag(start, true);
      return third === GREATER_THAN ? start + 3 : this.takeBogusComment(start + 2);
    }
    if (second === QUESTION_MARK) return this.takeBogusComment(start + 1);
    if (second !== EXCLAMATION_MARK) return this.takeText(start);
    if (source.startsWith('--', start + 2)) return this.takeComment(start + 4);
    if (this.parser.tokenizer.inForeignNode && source.startsWith('[CDATA[', start + 2)) {
      this.parser.tokenizer.state = TokenizerMode.CDATA_SECTION;
      this.rawTextEnd = this.find(']]>', start + 9);
      return start + 9;
    }
    DOCTYPE.lastIndex = start;
    return DOCTYPE.test(source) ? this.takeDoctype(start) : this.takeBogusComment(start + 2);
  }

  /** A tag that the source cuts short is dropped. */
  private takeTag(start: number, isEnd: boolean): number {
    const { source, tree, parser } = this;
    if (start > this.lastTagEnd) return source.length;
    const name = parser.builder.names.tag(this.readName(start + (isEnd ? 2 : 1), NameCharacter.end));
    let end = this.nameEnd;
    const hasAttributes = codeAt(source, end) !== GREATER_THAN;
    if (isEnd && !hasAttributes && parser.closesPlainly(name)) return end + 1;
    // parse5 holds on only to some of the tags whose attributes it reads.
    const tag = name.attributesMatter && !isEnd ? new TagToken(name, parser.builder) : this.sharedTag;
    tag.reset(isEnd, name, tree.attributeTotal);
    if (hasAttributes) end = this.readAttributes(end, tag);
    if (end > this.lastTagEnd) return source.length;
    if (isEnd) {
      parser.onEndTag(tag);
    } else {
      tag.attributesEnd = tree.attributeTotal;
      tag.length = end - start;
      this.lastStartTag = name.text;
      parser.onStartTag(tag);
    }
    return end + 1;
  }

  /** Adds a tag's attributes to the tree. Returns the place of the tag's `>`, or one past the last `>` if it has none. */
  private readAttributes(start: number, tag: TagToken): number {
    const { source, tree, lastTagEnd } = this;
    let at = start;
    for (let count = 0; at <= lastTagEnd; count++) {
      if (count > MAX_TAG_PARTS) refuseAsTooComplex('one of its tags has too many attributes');
      let code = codeAt(source, at);
      while (isSpace(code)) code = codeAt(source, ++at);
      if (code === GREATER_THAN) break;
      if (code === SLASH) {
        tag.selfClosing = codeAt(source, ++at) === GREATER_THAN;
        continue;
      }
      const nameId = this.readName(at, NameCharacter.equals);
      code = codeAt(source, (at = this.nameEnd));
      while (isSpace(code)) code = codeAt(source, ++at);
      let valueStart = at;
      let valueEnd = at;
      if (code === EQUALS) {
        do code = codeAt(source, ++at);
        while (isSpace(code));
        if (code === QUOTE || code === APOSTROPHE) {
          valueEnd = this.find(code === QUOTE ? '"' : "'", (valueStart = at + 1));
          at = valueEnd + 1;
        } else {
          for (valueStart = at; code !== GREATER_THAN && !isSpace(code);) code = codeAt(source, ++at);
          valueEnd = at;
        }
      }
      tree.addAttribute(tag.attributesStart, nameId, valueStart, valueEnd);
      tree.source.expect(valueStart, valueEnd, true);
    }
    return at;
  }

  /** The number of a name. It is at least one character long, and ends at a kind of character up to `lastEnding`. */
  private readName(start: number, lastEnding: number): number {
    const { source } = this;
    let state: number = TRIE_ROOT;
    let at = start;
    for (; ; at++) {
      const code = codeAt(source, at);
      const kind = code < 128 ? NAME_CHARACTERS[code]! : NameCharacter.other;
      if (kind <= lastEnding && at > start) break;
      state = NAME_TRIE[state + kind]!;
    }
    this.nameEnd = at;
    return NAME_TRIE[state + NameCharacter.end]! || this.parser.builder.names.idAt(start, at);
  }

  private takeText(start: number): number {
    const { source, parser } = this;
    // A `<` that opens no markup is text.
    if (this.nextLessThan <= start) this.nextLessThan = this.find('<', start + 1);
    if (this.nextAmpersand < start) this.nextAmpersand = this.find('&', start);
    if (this.nextNul < start) this.nextNul = this.find('\0', start);
    const isLong = this.nextLessThan - start > MAX_TEXT_CHARS;
    const end = isLong ? this.tree.source.pieceEnd(start, this.nextLessThan) : this.nextLessThan;
    const isOnePiece = !isLong && this.nextNul >= end;
    const isEncoded = this.nextAmpersand < end;
    if (isOnePiece && parser.takesPlainText) {
      parser.addPlainText(isEncoded ? this.decode(start, end) : '', start, end);
      return end;
    }
    if (!isOnePiece || isEncoded || parser.skipNextNewLine || keepsOnlySpace(parser.insertionMode)) {
      this.emitText(this.decode(start, end));
      return end;
    }
    // Leading white space has rules of its own.
    const wordStart = skipSpace(source, start, end);
    if (wordStart > start) parser.onWhitespaceCharacter(textToken(WHITESPACE_CHARACTER, '', start, wordStart));
    if (end > wordStart) parser.onCharacter(textToken(CHARACTER, '', wordStart, end));
    return end;
  }

  /** Hands over text that is not a plain stretch of the source, split into the kinds that the parser tells apart. */
  private emitText(text: string): void {
    const { parser } = this;
    for (let at = 0, count = 0; at < text.length; count++) {
      if (count > STRIDE_CHARS * 4) refuseAsTooComplex('its markup needs too much repair');
      const piece = keepsOnlySpace(parser.insertionMode) ? WORD_PIECE : TEXT_PIECE;
      piece.lastIndex = at;
      piece.test(text);
      const chars = text.slice(at, (at = piece.lastIndex));
      const first = codeAt(chars, 0);
      if (first === 0) parser.onNullCharacter(textToken(NULL_CHARACTER, chars, 0, 0));
      else if (isSpace(first)) parser.onWhitespaceCharacter(textToken(WHITESPACE_CHARACTER, chars, 0, 0));
      else parser.onCharacter(textToken(CHARACTER, chars, 0, 0));
    }
  }

  /** The content of an element after whose start tag the parser has switched the tokenizer's state. */
  private takeRawText(start: number): number {
    const { parser, tree } = this;
    const { state } = parser.tokenizer;
    if (state === TokenizerMode.CDATA_SECTION) return this.takeCdata(start);
    if (this.rawTextEnd < start) this.rawTextEnd = this.findRawTextEnd(start, state);
    const isShown = state === TokenizerMode.RCDATA || state === TokenizerMode.PLAINTEXT || this.lastStartTag === 'xmp';
    const end = isShown ? tree.source.pieceEnd(start, this.rawTextEnd) : this.rawTextEnd;
    if (end === this.rawTextEnd) parser.tokenizer.state = DATA;
    if (isShown) {
      const text = tree.source.slice(start, end);
      this.emitText(state === TokenizerMode.RCDATA ? decodeHTML(text) : text);
    } else if (end > start) {
      tree.source.expect(start, end, false);
      parser.onCharacter(textToken(CHARACTER, '', start, end));
    }
    return end;
  }

  private findRawTextEnd(start: number, state: number): number {
    const { source } = this;
    if (state === TokenizerMode.PLAINTEXT) return source.length;
    return state === TokenizerMode.SCRIPT_DATA
      ? scriptEnd(source, start)
      : rawTextEnd(source, start, this.lastStartTag);
  }

  private takeCdata(start: number): number {
    const end = this.tree.source.pieceEnd(start, this.rawTextEnd);
    this.emitText(normalizeNewlines(this.source.slice(start, end)));
    if (end < this.rawTextEnd) return end;
    this.parser.tokenizer.state = DATA;
    return end + 3;
  }

  private takeComment(start: number): number {
    const { source } = this;
    if (source.startsWith('>', start)) return this.emitComment(start, start, start + 1);
    if (source.startsWith('->', start)) return this.emitComment(start, start, start + 2);
    COMMENT_END.lastIndex = start;
    if (!COMMENT_END.test(source)) return this.emitComment(start, source.length, source.length);
    const next = COMMENT_END.lastIndex;
    return this.emitComment(start, next - (source[next - 2] === '!' ? 4 : 3), next);
  }

  private takeBogusComment(start: number): number {
    const end = this.find('>', start);
    return this.emitComment(start, end, end + 1);
  }

  private emitComment(start: number, end: number, next: number): number {
    const data = end - start > MAX_MARKER_CHARS ? '' : this.source.slice(start, end);
    this.parser.onComment({ type: Token.TokenType.COMMENT, data, location: null });
    return next;
  }

  /** Only a doctype that opens the page counts. If that is an unusual one, parse5's own tokenizer reads it. */
  private takeDoctype(start: number): number {
    const { source, parser } = this;
    const end = this.find('>', start);
    USUAL_DOCTYPE.lastIndex = start;
    if (parser.insertionMode === InsertionMode.INITIAL && !USUAL_DOCTYPE.test(source)) {
      if (end - start > MAX_DOCTYPE_CHARS) refuseAsTooComplex('its doctype is too long');
      const handler = { onDoctype: parser.onDoctype.bind(parser), onEof() {} } as unknown as TokenHandler;
      new Tokenizer({}, handler).write(source.slice(start, end + 1), true);
    } else {
      const usual = { name: 'html', publicId: null, systemId: null, forceQuirks: false, location: null };
      parser.onDoctype({ type: Token.TokenType.DOCTYPE, ...usual });
    }
    return end + 1;
  }

  private decode(start: number, end: number): string {
    return decodeHTML(normalizeNewlines(this.source.slice(start, end)));
  }

  /** The next place of some text, or the end of the source. */
  private find(text: string, from: number): number {
    const found = this.source.indexOf(text, from);
    return found < 0 ? this.source.length : found;
  }

  /** The character at a place, or -1 past the end. */
  private peek(at: number): number {
    return at < this.source.length ? codeAt(this.source, at) : -1;
  }
}

/** Framesets and column groups keep the white space of a text and drop the rest. */
function keepsOnlySpace(mode: InsertionMode): boolean {
  return mode === InsertionMode.IN_COLUMN_GROUP || mode >= InsertionMode.IN_FRAMESET;
}

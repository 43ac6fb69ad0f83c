// Renderers disagree about what is a link, so nothing here depends on one parse. An address can become live in only
// four ways: `](`, `]:`, `<` and a bare address. Each is defused wherever it stands, unless it is in what every
// renderer takes for code, or is part of a plain link to an allowed address.
import { addressFormOf, defuse, findAllowedUrl, isUnambiguous } from './bare-addresses.js';
import { Blocks } from './blocks.js';
import { Cursor, MAX_LOOKAHEAD } from './cursor.js';
import { allowedLink, definedUrl, isSentence, UNFINISHED_LINK } from './links.js';
import type { AllowList, RemovedAddress } from './options.js';
import { isAllowedTag, isHarmlessTag } from './tags.js';
import { trimUrl } from './urls.js';

const NEXT_SYNTAX = /[\n\r`[\]<]|[.:/@&](?![ \n])|\.(?<=www\.)|~(?=~~|~?$)/gi;
const NEXT_LINE_END = /[\n\r]/g;

const LINE_HEAD = /^[^\S\n\r]*(?:(?:```|~~~)[^\n\r]*|[ \d.)*+`~-]*)/;
const REST_OF_LINE = /^[^\n\r]*/;
const WORD = /^[^ \t\n\r<`[\]\u3001\u3002\uff0c]*/;
const CODE_SPAN = /^(`+)(?:[^`\n\r]+`*)?/;
const TAG = /^<(?:[a-z/!?][^<>\n\r]*|[^\s<>]*)>?/i;
const AFTER_BRACKET = /^\](?:\([ <]?[^\s<>\]]*|:)?/;

/** Matches if only the markers of quotes, lists, tasks and footnotes stand between the start of a line and its end. */
const ONLY_MARKERS = /(?:^|[\n\r]|\]:)(?:[\s>*+\d.)-]|\[[ x]\])*$/i;

/** What is known of the text since the last blank line. */
class Paragraph {
  /** Once a backtick may be paired in two ways, so may all that follow it. */
  areSpansInDoubt = false;
  openBrackets = 0;
  hasOpenAngle = false;
  /** Whether a `[` at the start of a line is still open, as a definition's would be. */
  mayBeInDefinition = false;
  isImageOpen = false;
  /** After an `<a>` tag, markdown-it takes the stars that follow a bare URL for part of it. */
  hasAnchorTag = false;
}

export class Scanner {
  readonly #allowList: AllowList;
  readonly #onRemove: ((removed: RemovedAddress) => void) | undefined;
  #cursor = new Cursor();
  readonly #blocks = new Blocks();
  #paragraph = new Paragraph();
  #place: 'line-start' | 'code' | 'prose' = 'line-start';
  /** A definition serves links and images alike, so one that is allowed only for links must never meet an image. */
  #hasLinkDefinition = false;
  #hasImageReference = false;
  #isAfterDefinition = false;
  /** Offsets: the end of the last construct that was kept whole, of the last report, and of an overlong word's part. */
  #keptUntil = 0;
  #reportedUntil = 0;
  #longWordUntil = 0;

  constructor(allowList: AllowList, onRemove?: (removed: RemovedAddress) => void) {
    this.#allowList = allowList;
    this.#onRemove = onRemove;
  }

  /** Takes the next piece, and returns the output that no later piece can change. */
  write(piece: string): string {
    const cursor = this.#cursor;
    cursor.text += piece;
    while (cursor.at < cursor.text.length && this.#step());
    return cursor.flush();
  }

  end(piece: string = ''): string {
    this.#cursor.isComplete = true;
    return this.write(piece);
  }

  /**
   * Prepares for a text that may be rendered alone or joined to the end of `earlier`, as the parts of one answer are.
   * Only what is code either way then counts as code. Call it first.
   */
  follow(earlier: string): void {
    if (!earlier) return;
    this.end(earlier);
    this.#cursor = new Cursor();
    this.#keptUntil = this.#reportedUntil = this.#longWordUntil = 0;
    this.#blocks.forgetContainers();
    if (/[\n\r]$/.test(earlier)) return;
    // A last line of code, or one without a word, may yet become another kind of line.
    if (this.#place === 'code' || /(?:^|[\n\r])\P{L}*$/u.test(earlier.slice(-80))) this.#blocks.html = 'until-end';
    this.#place = 'prose';
  }

  /** Like each method that it calls, returns false if it needs more text, and has then changed nothing that matters. */
  #step(): boolean {
    if (this.#place === 'line-start') return this.#lineStart();
    const cursor = this.#cursor;
    const next = this.#place === 'code' ? NEXT_LINE_END : NEXT_SYNTAX;
    next.lastIndex = cursor.at;
    cursor.at = next.test(cursor.text) ? next.lastIndex - 1 : cursor.text.length;
    switch (cursor.text[cursor.at]) {
      case undefined:
        return false;
      case '\n':
      case '\r':
        return this.#lineEnd();
      case '`':
        return this.#backticks();
      case '~':
        return this.#tildes();
      case '[':
        return this.#openingBracket();
      case ']':
        return this.#closingBracket();
      case '<':
        return this.#angleBracket();
      default:
        return this.#word();
    }
  }

  #lineEnd(): boolean {
    const cursor = this.#cursor;
    cursor.pass(0);
    const end = cursor.text[cursor.at] === '\n' ? '\n' : cursor.ahead(/^\r\n?/);
    if (end === undefined) return false;
    cursor.at += end.length;
    this.#place = 'line-start';
    return true;
  }

  #lineStart(): boolean {
    const cursor = this.#cursor;
    const markers = cursor.ahead(LINE_HEAD);
    if (markers === undefined) return false;
    const isOverlong = markers.length === MAX_LOOKAHEAD;
    const next = isOverlong ? '' : (cursor.text[cursor.at + markers.length] ?? '\n');
    const isWhole = next === '\n' || next === '\r';
    const head = isWhole ? markers : markers + next;
    // marked lets the label and the title of a definition run on over a fence.
    if (this.#isAfterDefinition && /^\s*["'(]/.test(head)) this.#blocks.doubtFences();
    if (this.#paragraph.mayBeInDefinition && /```|~~~/.test(head)) this.#blocks.doubtFences();
    this.#isAfterDefinition = false;

    const kind = this.#blocks.readLine(head, isWhole);
    if (kind !== 'prose') this.#paragraph = new Paragraph();
    this.#place = kind === 'code' ? 'code' : 'prose';
    return true;
  }

  #mayStartBlock(): boolean {
    return ONLY_MARKERS.test(this.#cursor.behind());
  }

  #isEscaped(): boolean {
    return this.#cursor.text[this.#cursor.at - 1] === '\\';
  }

  #keep(length: number): true {
    this.#cursor.pass(length);
    this.#keptUntil = this.#cursor.offset;
    return true;
  }

  /** Reports an address that ends `length` characters ahead, unless it is part of one that has been reported. */
  #report(kind: RemovedAddress['kind'], url: string, length: number): void {
    const { offset } = this.#cursor;
    if (offset < this.#reportedUntil) return;
    this.#reportedUntil = offset + length;
    this.#onRemove?.({ kind, url });
  }

  #tildes(): boolean {
    const run = this.#cursor.ahead(/^~{1,3}/);
    if (run === undefined) return false;
    if (run.length === 3 && this.#mayStartBlock()) this.#blocks.doubtFences();
    this.#cursor.at += run.length;
    return true;
  }

  #backticks(): boolean {
    const paragraph = this.#paragraph;
    const isCertain = !paragraph.areSpansInDoubt && this.#blocks.html === 'none' && !this.#isEscaped();
    const span = this.#cursor.ahead(isCertain ? CODE_SPAN : /^`+/);
    if (span === undefined) return false;
    const run = span.search(/[^`]|$/);
    if (run >= 3 && this.#mayStartBlock()) this.#blocks.doubtFences();
    const code = span.slice(run, -run);
    const isClosed = code !== '' && span.indexOf('`', run) === span.length - run && span.length < MAX_LOOKAHEAD;
    // A bar ends a table's cell even in code. marked pairs brackets and backslashes before it looks for code.
    const mayBeCut =
      code.includes('|') ||
      code.endsWith('\\') ||
      ((paragraph.openBrackets > 0 || paragraph.mayBeInDefinition) && /[[\]]/.test(code)) ||
      (paragraph.hasOpenAngle && code.includes('>'));
    if (isCertain && isClosed && !mayBeCut) return this.#keep(span.length);
    paragraph.areSpansInDoubt = true;
    this.#cursor.at += run;
    return true;
  }

  #openingBracket(): boolean {
    const cursor = this.#cursor;
    const paragraph = this.#paragraph;
    const behind = cursor.behind();
    const isImage = behind.endsWith('!');
    const mayDefine = ONLY_MARKERS.test(behind);
    if (!this.#allowList.isEmpty && !/(?:\\!?|\])$/.test(behind)) {
      const text = cursor.ahead(UNFINISHED_LINK);
      if (text === undefined) return false;
      const link = allowedLink(text, isImage ? 'image' : 'link', this.#allowList);
      const mayBeCut = link?.includes('`') && (paragraph.areSpansInDoubt || paragraph.openBrackets > 0);
      if (link && !mayBeCut) return this.#keep(link.length);
      const endsLine = text.length < MAX_LOOKAHEAD && cursor.text[cursor.at + text.length] !== ']';
      if (mayDefine && endsLine && this.#keepsDefinition(text)) return this.#keep(text.length);
    }
    paragraph.openBrackets++;
    paragraph.mayBeInDefinition ||= mayDefine;
    paragraph.isImageOpen = isImage;
    this.#hasImageReference ||= isImage;
    if (isImage && this.#hasLinkDefinition) cursor.replace(1, '\\[');
    else cursor.at++;
    return true;
  }

  #keepsDefinition(line: string): boolean {
    const url = definedUrl(line);
    // Where it is not taken for a definition, its address is a bare one, and its label and title are prose.
    if (url === undefined || addressFormOf(line.replace(url, ''))) return false;
    if (!isUnambiguous(url)) return false;
    const servesImages = this.#allowList.allows('image', url);
    if (!(this.#hasImageReference ? servesImages : this.#allowList.allows('link', url))) return false;
    this.#hasLinkDefinition ||= !servesImages;
    return (this.#isAfterDefinition = true);
  }

  #closingBracket(): boolean {
    const cursor = this.#cursor;
    const paragraph = this.#paragraph;
    let text = cursor.ahead(AFTER_BRACKET);
    if (text === ']:' && paragraph.mayBeInDefinition) text = cursor.ahead(REST_OF_LINE);
    if (text === undefined) return false;
    const isInline = text[1] === '(';
    const isDefinition =
      text[1] === ':' && paragraph.mayBeInDefinition && (!isSentence(text) || text.length === MAX_LOOKAHEAD);
    if (!this.#isEscaped()) {
      paragraph.openBrackets = Math.max(0, paragraph.openBrackets - 1);
      paragraph.mayBeInDefinition = false;
    }
    if (!isInline && !isDefinition) {
      cursor.at++;
      return true;
    }
    const [start, address] = /^..[ <]*([^\s>\]]*)/.exec(text)!;
    const url = trimUrl(address!);
    this.#report(
      isInline && paragraph.isImageOpen ? 'image' : 'link',
      url,
      start.length - address!.length + url.length,
    );
    paragraph.isImageOpen = false;
    cursor.replace(1, isInline ? '] ' : ']\\');
    return true;
  }

  #angleBracket(): boolean {
    const cursor = this.#cursor;
    const blocks = this.#blocks;
    const tag = cursor.ahead(TAG);
    if (tag === undefined) return false;
    const mayBeAutolink =
      /^<(?:[a-z][a-z0-9+.-]+:|[^\s@]+@)/i.test(tag) || (tag.length === MAX_LOOKAHEAD && !tag.includes(' '));
    const mayBeTag = /^<[a-z/!?]/i.test(tag);
    const isPlain = !this.#isEscaped() && tag.endsWith('>');
    // In a raw HTML block, a browser would read the URL's path as attributes.
    if (isPlain && blocks.html === 'none' && this.#allowList.allows('link', tag.slice(1, -1)))
      return this.#keep(tag.length);

    const isAllowed = isPlain && mayBeTag && isAllowedTag(tag, this.#allowList);
    if (!isAllowed && (mayBeAutolink || (mayBeTag && !isHarmlessTag(tag)))) {
      if (mayBeAutolink) this.#report('link', tag.replace(/^<|>$/g, ''), tag.length);
      else this.#report('html', tag, tag.length);
      cursor.replace(1, '&lt;');
      return true;
    }
    if (mayBeTag && blocks.html !== 'until-end' && this.#mayStartBlock()) {
      blocks.html = /^<pre(?![\w-])/i.test(tag) ? 'until-end' : 'until-blank';
    }
    this.#paragraph.hasAnchorTag ||= /^<a[\s>]/i.test(tag);
    if (isAllowed) return this.#keep(tag.length);
    this.#paragraph.hasOpenAngle ||= !mayBeTag && cursor.text[cursor.at + 1] !== ' ';
    cursor.at++;
    return true;
  }

  #word(): boolean {
    const cursor = this.#cursor;
    const rest = cursor.ahead(WORD);
    if (rest === undefined) return false;
    const behind = cursor.behind(this.#keptUntil);
    const start = behind.slice(Math.max(behind.lastIndexOf(' '), behind.lastIndexOf('\n')) + 1);
    // markdown-it takes a stray backtick for a letter of a host's name.
    const word =
      start + rest + (cursor.text[cursor.at + rest.length] === '`' && rest.length < MAX_LOOKAHEAD ? '`' : '');
    // A word that is too long to see whole may be anything. Its last characters are read again with the next part.
    const isOverlong = rest.length === MAX_LOOKAHEAD;
    const length = isOverlong ? rest.length - 16 : rest.length;
    const form = isOverlong || cursor.offset < this.#longWordUntil ? 'url' : addressFormOf(word);
    if (isOverlong) this.#longWordUntil = cursor.offset + rest.length;
    else if (form && !this.#allowList.isEmpty && this.#keepsBareUrl(rest)) return true;

    const text = form && defuse(word, form, start.length, start.length + length);
    if (!text || text.length === length) {
      cursor.pass(length);
      return true;
    }
    this.#report('link', trimUrl((start + rest).replace(/^.*[[\]<]|^[("'*_~]+/, '')), length);
    cursor.replace(length, text);
    return true;
  }

  #keepsBareUrl(rest: string): boolean {
    const cursor = this.#cursor;
    const letters = cursor.heldLetters();
    const found = findAllowedUrl(letters + rest, this.#allowList);
    if (!found || found.written.length <= letters.length) return false;
    const before = cursor.behind().slice(0, -letters.length);
    const after = cursor.text[cursor.at + rest.length] ?? ' ';
    const isDelimited = found.isDelimited && !(this.#paragraph.hasAnchorTag && rest.includes('*'));
    if (isDelimited && /(?:^|[ \t\n\r])[(*]*$/.test(before) && ' \t\n\r'.includes(after))
      return this.#keep(rest.length);
    // Angle brackets tell every renderer where the URL ends.
    if (this.#blocks.html !== 'none' || /[\\<\w./@:-]$/.test(before) || found.url !== found.written) return false;
    cursor.replace(found.written.length - letters.length, `<${found.url}>`, letters.length);
    return this.#keep(0);
  }
}

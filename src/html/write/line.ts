import type { Budget } from '../limits.js';
import { continuesScript, Markup, PICTURE_MARK, raise, script, STRIKE_MARK, withoutMarkup } from './notation.js';

export type SpanKind =
  'strong' | 'emphasis' | 'strike' | 'code' | 'link' | 'raised' | 'lowered' | 'reading' | 'quotation';

interface Span {
  readonly kind: SpanKind;
  /** A link's address, until it has been written. */
  target: string;
  /** What stands before the span on this line, inside the span around it. */
  before: string;
}

/** What stands between two texts, weakest first. */
export const Gap = {
  none: 0,
  /** A change of size or a little padding, which parts two numbers and nothing else. */
  betweenDigits: 1,
  afterScript: 2,
  /** Room that the eye takes for a space, unless punctuation follows. */
  betweenWords: 3,
  space: 4,
} as const;

/** Each line is wrapped in all of its spans, so their number is bounded. */
const MAX_OPEN_SPANS = 12;

const CLINGS_TO_PREVIOUS = /^(?:[.,;:!?)\]}’”'%。、，）]|e?s\b)/;
const CLINGS_TO_NEXT = /[([{“‘（]/;

/** Gathers the text of one line. A span that outlasts the line goes on in the next. */
export class LineBuilder {
  private readonly isMarkdown: boolean;
  private readonly budget: Budget;
  private readonly spans: Span[] = [];
  /** The text so far inside the innermost span. */
  private text = '';
  /** The piece that was written last, or '' on an empty line. */
  private last = '';
  private pieces = 0;
  private gap: number = Gap.none;
  /** Whether a picture's mark waits for text to follow it. */
  private hasPicture = false;

  constructor(isMarkdown: boolean, budget: Budget) {
    this.budget = budget;
    this.isMarkdown = isMarkdown;
  }

  get isEmpty(): boolean {
    return this.last === '';
  }

  /** Whether the next text would touch the text before it. */
  get touches(): boolean {
    return this.last !== '' && this.gap < Gap.space;
  }

  /** Whether the line holds one capital letter and nothing else. */
  get isInitial(): boolean {
    return this.pieces === 1 && this.last.length <= 2 && /\p{Lu}$/u.test(this.last);
  }

  /** Whether the line holds a short number such as `3.` or `Step 2`, and nothing else. */
  get isNumbering(): boolean {
    return this.pieces === 1 && this.last.length <= 12 && /\d/.test(this.last);
  }

  separate(gap: number): void {
    if (gap > this.gap) this.gap = gap;
  }

  write(text: string): void {
    if (this.hasPicture) this.writePicture();
    if (this.gap !== Gap.none && this.last !== '' && this.needsSpace(text)) this.addSpace();
    this.gap = Gap.none;
    this.text += text;
    this.last = text;
    this.pieces++;
  }

  /** A picture is marked if words share its line. An icon needs words on both sides. */
  addPicture(isIcon: boolean): void {
    this.separate(Gap.betweenWords);
    if (this.last === PICTURE_MARK) return;
    if (isIcon === this.isEmpty) {
      if (!isIcon) this.writePicture();
    } else {
      this.hasPicture = true;
    }
  }

  /** Returns whether a span was opened, and so has to be closed. */
  open(kind: SpanKind, target: string = ''): boolean {
    if (this.spans.length >= MAX_OPEN_SPANS) return false;
    const isScript = kind === 'raised' || kind === 'lowered';
    const isMarkup = !isScript && kind !== 'quotation' && kind !== 'reading';
    // Markdown has no markup inside code, and none inside itself.
    if (isMarkup && (this.isWithin(kind) || (kind !== 'strike' && this.isWithin('code')))) return false;
    if (this.hasPicture && isScript) this.writePicture();
    this.spans.push({ kind, target, before: this.text });
    this.text = '';
    return true;
  }

  close(): void {
    const span = this.spans.pop()!;
    if (this.text !== '' && (span.kind === 'raised' || span.kind === 'lowered')) this.separate(Gap.afterScript);
    this.text = span.before + this.wrap(span, this.text, this.spans.length);
  }

  /** Returns the line, and starts the next. */
  end(): string {
    let line = this.text;
    if (this.last !== '') {
      for (let depth = this.spans.length - 1; depth >= 0; depth--) {
        const span = this.spans[depth]!;
        line = span.before + this.wrap(span, line, depth);
        span.before = '';
      }
    }
    this.text = this.last = '';
    this.pieces = 0;
    this.gap = Gap.none;
    this.hasPicture = false;
    return line;
  }

  /** Whether one of the outermost `depth` spans is of this kind. */
  private isWithin(kind: SpanKind, depth: number = this.spans.length): boolean {
    for (let at = 0; at < depth; at++) if (this.spans[at]!.kind === kind) return true;
    return false;
  }

  private writePicture(): void {
    this.hasPicture = false;
    this.gap = Gap.space;
    this.write(PICTURE_MARK);
    this.gap = Gap.betweenWords;
  }

  private needsSpace(next: string): boolean {
    if (this.gap === Gap.space) return true;
    const kind = this.text === '' ? this.spans.findLast(({ before }) => before !== '')?.kind : undefined;
    if (kind === 'raised' || kind === 'lowered' || kind === 'reading') return false;
    const end = this.last.at(-1)!;
    if (this.gap === Gap.betweenDigits) return /\d\d/.test(end + next[0]!);
    if (this.gap === Gap.afterScript) return continuesScript(this.last, next);
    return /\S\S/.test(end + next[0]!) && !CLINGS_TO_PREVIOUS.test(next) && !CLINGS_TO_NEXT.test(end);
  }

  /** The space goes outside the spans that have no text yet. */
  private addSpace(): void {
    if (this.text !== '') this.text += ' ';
    else this.spans.findLast((span) => span.before !== '')!.before += ' ';
  }

  private wrap(span: Span, text: string, depth: number): string {
    if (text === '') return '';
    this.budget.spend(4 + (text.length >> 2));
    const core = text.trim();
    if (core === '') return text;
    const wrapped = this.mark(span, core, depth);
    if (core.length === text.length) return wrapped;
    const start = text.length - text.trimStart().length;
    return text.slice(0, start) + wrapped + text.slice(start + core.length);
  }

  private mark(span: Span, text: string, depth: number): string {
    const { kind, target } = span;
    switch (kind) {
      case 'raised':
      case 'lowered': {
        const shown = this.isMarkdown ? withoutMarkup(text) : text;
        if (kind === 'raised' && raise(shown) === shown) return text;
        // A box that only piles up two scripts adds no mark of its own.
        if (kind === 'lowered' && /^\^\S+ _/.test(shown)) return text;
        const sign = kind === 'raised' ? '^' : '_';
        return script(sign, shown).length === shown.length + 1 ? sign + text : `${sign}(${text})`;
      }
      case 'reading':
        return `(${text})`;
      case 'quotation':
        return /^["“„«]/.test(text) ? text : this.isWithin('quotation', depth) ? `‘${text}’` : `“${text}”`;
      case 'link':
        // A link around several blocks gives its address once. One that shows no words gives none.
        if (target === '' || text === PICTURE_MARK) return text;
        span.target = '';
        return this.isMarkdown
          ? Markup.link[0] + text + Markup.link[1] + target + Markup.link[2]
          : `${text} (${target})`;
      default: {
        const isInCode = kind === 'strike' && this.isWithin('code', depth);
        if (!this.isMarkdown || isInCode) return STRIKE_MARK + text + STRIKE_MARK;
        return Markup[kind][0] + text + Markup[kind][1];
      }
    }
  }
}

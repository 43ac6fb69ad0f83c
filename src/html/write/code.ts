import type { Budget } from '../limits.js';
import { keepShape } from '../shapes.js';
import { hasClass, hasOwnWidth, isFlexRow, isStruck, roomBeside, scriptOf, WORD_GAP_PX } from './appearance.js';
import { isNumbers } from './blocks.js';
import { Declares, type BoxVisitor, type PageBox } from './box.js';
import { collapse, preserve } from './characters.js';
import { GUTTER_CLASS, HIGHLIGHTER_CLASS, LANGUAGE_PREFIX, LANGUAGES, LINE_CLASS } from './code-names.js';
import { raise, script, STRIKE_MARK } from './notation.js';

/** An open box inside a code block. */
interface Frame {
  /** How many parts there were when it opened. */
  readonly start: number;
  readonly startsLine: boolean;
  readonly isBlock: boolean;
  readonly isFlexRow: boolean;
  readonly fontSize: number;
  readonly mark: 'raised' | 'lowered' | 'struck' | undefined;
}

/** Marking a box copies its text, so boxes deeper than this are not marked. */
const MAX_MARKED_DEPTH = 16;
const MAX_CLASS_CHARS = 300;

/** Gathers a code block line for line as it is drawn, without its line numbers. */
export class CodeBuilder implements BoxVisitor {
  language: string;
  /** Words that are drawn in the block and are no part of the code, such as the label of a button. */
  readonly asides: string[] = [];
  private readonly budget: Budget;
  private readonly parts: string[] = [];
  private readonly frames: Frame[];
  private atLineStart = true;
  private hasSpace = false;
  /** How many parts there were after the last one that was neither a number nor blank. */
  private wordsEnd = 0;
  private lastLineNumber = 0;
  /** How many parts there were after an inline block that holds a line end and nothing else. */
  private blankBoxEnd = -1;
  /** The depth of the open button, or 0. */
  private buttonDepth = 0;

  constructor(root: PageBox, budget: Budget) {
    this.budget = budget;
    this.language = languageOf(root);
    const { fontSize } = root.style;
    this.frames = [
      { start: 0, startsLine: true, isBlock: true, isFlexRow: isFlexRow(root), fontSize, mark: undefined },
    ];
    keepShape(this);
  }

  open(box: PageBox): void {
    const { tag, style } = box;
    const { outer } = style.display;
    const parent = this.frames.at(-1)!;
    const isBeside = outer === 'cell' || (parent.isFlexRow && outer === 'block');
    const isBlock =
      !isBeside &&
      (outer === 'block' || outer === 'row') &&
      tag !== 'button' &&
      !tag.startsWith('::') &&
      !isOutOfFlow(box);
    // Such a box only gives a blank line its height, and the `br` after it ends that same line.
    if (tag === 'br' && this.blankBoxEnd === this.parts.length) this.blankBoxEnd = -1;
    else if (tag === 'br') this.add('\n');
    else if (isBlock) this.endLine();
    else if (isBeside && this.parts.at(-1)?.endsWith(' ') === false) this.gap();
    if (tag === 'code' || tag === 'pre') this.language ||= languageOf(box);
    const mark = isStruck(box) ? 'struck' : outer === 'inline' ? scriptOf(box, parent.fontSize, false) : undefined;
    const start = this.parts.length;
    this.frames.push({
      start,
      startsLine: this.atLineStart,
      isBlock,
      isFlexRow: isFlexRow(box),
      fontSize: style.fontSize,
      mark,
    });
    if (tag === 'button') this.buttonDepth ||= this.frames.length;
  }

  close(box: PageBox): void {
    const { parts } = this;
    if (this.buttonDepth === this.frames.length) this.buttonDepth = 0;
    const { start, startsLine, isBlock, mark } = this.frames.pop()!;
    if (parts.length === start) {
      // Highlighters give an empty line its height by CSS.
      if (isBlock && box.visible && hasClass(box, LINE_CLASS)) this.add('\n');
      return;
    }
    if (parts.length === start + 1 && parts[start] === '\n' && box.style.display.outer === 'atomic')
      this.blankBoxEnd = parts.length;
    if (startsLine && this.wordsEnd <= start && this.dropLineNumbers(box, start)) return;
    if (mark !== undefined && this.frames.length <= MAX_MARKED_DEPTH) {
      const text = parts.splice(start).join('');
      this.budget.spendOnEach(text, /\n/g, 12);
      parts.push(text.replace(/\S(?:.*\S)?/g, (line) => markLine(line, mark)));
      this.wordsEnd = parts.length;
    }
    if (isBlock) this.endLine();
  }

  text(source: string, box: PageBox): void {
    const { spacing, display } = box.style;
    if (this.buttonDepth > 0 || box.tag.startsWith('::')) return this.addAside(collapse(source).trim());
    // White space between the items of a flex box, a grid or a table is not drawn.
    if (display.inner !== 'flow' && !/[^ \t\n\r]/.test(source)) return;
    if (spacing === 'keep') return this.add(preserve(source));
    for (const [at, line] of (spacing === 'lines' ? source.split('\n') : [source]).entries()) {
      if (at > 0) this.add('\n');
      const text = collapse(line);
      if (text.startsWith(' ')) this.gap();
      this.add(text.replace(/^ | $/g, ''));
      if (text.endsWith(' ')) this.gap();
    }
  }

  gap(): void {
    this.hasSpace = !this.atLineStart;
  }

  /** The code, without the line end that closes its last line. */
  finish(): string {
    const code = this.parts.join('');
    return code.endsWith('\n') ? code.slice(0, -1) : code;
  }

  private add(text: string): void {
    if (text === '') return;
    const { parts } = this;
    parts.push(this.hasSpace && !/^\s/.test(text) ? ` ${text}` : text);
    this.hasSpace = false;
    this.atLineStart = text.endsWith('\n');
    if (/[^\d\s.:|]/.test(text)) this.wordsEnd = parts.length;
  }

  private endLine(): void {
    if (!this.atLineStart) this.add('\n');
  }

  /** Of generated text, only the signs of a diff belong to the code. Numbers and prompts are left out. */
  private addAside(text: string): void {
    if (this.atLineStart && this.buttonDepth === 0 && /^[+-]$/.test(text)) this.add(text);
    else if (/\p{L}/u.test(text)) this.asides.push(text);
  }

  /** A number at the start of a line is left out if it is named as a line number, or stands apart and counts up. */
  private dropLineNumbers(box: PageBox, start: number): boolean {
    const isNamed = hasClass(box, GUTTER_CLASS) && box.tag !== 'code';
    const isUnselectable = (box.declares & Declares.selection) !== 0 && box.css('user-select') === 'none';
    const isApart =
      box.style.display.outer === 'cell' ||
      (box.style.display.outer !== 'block' &&
        box.tag !== 'code' &&
        !hasClass(box, LINE_CLASS) &&
        (roomBeside(box, 'right') >= WORD_GAP_PX || hasOwnWidth(box)));
    if (!isNamed && !isUnselectable && !isApart) return false;
    const text = this.parts.splice(start).join('');
    this.budget.spend(text.length >> 2);
    const first = Number.parseInt(text, 10);
    // Themes make a program's output unselectable too, but that does not start on the first line as numbering does.
    const mayNumber = isApart || this.wordsEnd === 0 || this.lastLineNumber > 0 || text.trim().includes('\n');
    const isGutter = isNumbers(text) && (isNamed || (isUnselectable ? mayNumber : first === this.lastLineNumber + 1));
    if (!isGutter) {
      this.wordsEnd = this.parts.push(text);
      if (isNumbers(text)) this.gap();
      return false;
    }
    this.lastLineNumber = first;
    this.atLineStart = true;
    this.hasSpace = false;
    return true;
  }
}

function isOutOfFlow(box: PageBox): boolean {
  return (box.declares & Declares.offset) !== 0 && box.css('position') === 'absolute' && !hasClass(box, LINE_CLASS);
}

function markLine(text: string, mark: NonNullable<Frame['mark']>): string {
  return mark === 'struck' ? STRIKE_MARK + text + STRIKE_MARK : mark === 'raised' ? raise(text) : script('_', text);
}

function languageOf(box: PageBox): string {
  const named = (box.attribute('data-language') ?? box.attribute('data-lang') ?? box.attribute('lang'))?.toLowerCase();
  return named !== undefined && LANGUAGES.has(named) ? named : languageInClass(box.attribute('class') ?? '', true);
}

/** `isOwn` says that the class is the code's own, not that of a wrapper. */
export function languageInClass(className: string, isOwn: boolean): string {
  const classes = className.slice(0, MAX_CLASS_CHARS);
  const takesBareName = isOwn || HIGHLIGHTER_CLASS.test(classes);
  let bare = '';
  for (const name of classes.toLowerCase().split(/[\s;:]+/)) {
    const language = name.replace(LANGUAGE_PREFIX, '');
    if (!LANGUAGES.has(language)) continue;
    if (language !== name) return language;
    if (takesBareName) bare ||= language;
  }
  return bare;
}

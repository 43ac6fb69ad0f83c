import type { Budget } from '../limits.js';
import { Block, BlockQueue, Container, CONTINUES_HEADING } from './blocks.js';
import type { Spacing } from './box.js';
import { collapse, preserve } from './characters.js';
import { Gap, LineBuilder } from './line.js';
import type { Printer } from './printer.js';

/** More blank lines than this in a row say nothing more, outside code. */
const MAX_BREAKS = 4;

/** Puts text onto lines and lines into blocks. Line ends wait until more text follows. */
export class Flow {
  readonly line: LineBuilder;
  readonly queue: BlockQueue;
  /** The item or quotation that the next block stands in. */
  container: Container = new Container('page', undefined);
  /** The level of the heading that is being written, or 0. */
  heading = 0;
  readonly isMarkdown: boolean;
  /** Told of each character of an icon font that stands before or after some text. */
  private readonly onIcon: () => void;
  private breaks = 0;
  private anchors: string[] | undefined = undefined;
  /** The anchors that no text has followed yet. */
  private waitingAnchors: string[] | undefined = undefined;

  constructor(isMarkdown: boolean, printer: Printer, budget: Budget, onIcon: () => void) {
    this.onIcon = onIcon;
    this.isMarkdown = isMarkdown;
    this.line = new LineBuilder(isMarkdown, budget);
    this.queue = new BlockQueue((block) => printer.add(block), budget);
  }

  addAnchor(name: string): void {
    (this.waitingAnchors ??= []).push(name);
  }

  /** Adds a word or a mark as it is. */
  write(text: string): void {
    if (this.waitingAnchors !== undefined) this.takeAnchors();
    this.line.write(text);
  }

  /** Adds a page's text, with its white space treated as CSS does. */
  addText(text: string, spacing: Spacing): void {
    if (spacing === 'collapse') return this.addCollapsed(text);
    for (const [at, line] of preserve(text).split('\n').entries()) {
      if (at > 0) this.addLineEnd(MAX_BREAKS);
      if (spacing === 'lines') this.addCollapsed(line);
      else if (line !== '') this.write(line);
    }
  }

  /** Asks for at least `count` line ends before the next text. A Markdown heading stays on one line. */
  breakLine(count: number): void {
    if (this.heading > 0 && this.isMarkdown) this.line.separate(Gap.space);
    else this.endLine(count);
  }

  /** One more line end, up to `most` in a row. */
  addLineEnd(most: number): void {
    this.breakLine(this.line.isEmpty ? Math.min(this.breaks + 1, most) : 1);
  }

  /** Ends the line in any case. */
  endLine(count: number): void {
    const text = this.line.end();
    const kept = text === '' ? '' : text.trimEnd();
    if (kept !== '') {
      const block = this.createBlock('text', kept);
      block.heading = this.heading;
      if (this.heading > 0) this.heading = this.isMarkdown ? 0 : CONTINUES_HEADING;
      this.queue.add(block);
    } else if (text !== '' && this.breaks === 1) {
      this.breaks = 2;
    }
    if (count > this.breaks) this.breaks = count;
  }

  /** Adds a mark to the line that has just ended. False if there is no such line. */
  appendToLastLine(mark: string): boolean {
    const { last } = this.queue;
    if (!this.line.isEmpty || last?.kind !== 'text') return false;
    last.text += ` ${mark}`;
    return true;
  }

  addRule(): void {
    this.endLine(2);
    this.queue.add(this.createBlock('rule', ''));
    this.breaks = 2;
  }

  addCode(code: string, language: string, isCodeLine: boolean): void {
    this.endLine(2);
    if (this.waitingAnchors !== undefined) this.takeAnchors();
    const block = this.createBlock('code', code);
    block.language = language;
    block.isCodeLine = isCodeLine;
    this.queue.add(block);
    this.breaks = 2;
  }

  /** Returns the anchors that no text follows. */
  finish(): string[] | undefined {
    this.endLine(1);
    this.queue.flush();
    this.takeAnchors();
    return this.anchors;
  }

  private createBlock(kind: Block['kind'], text: string): Block {
    const block = new Block(kind, text, this.container, this.breaks || 1);
    block.anchors = this.anchors;
    this.anchors = undefined;
    this.breaks = 0;
    return block;
  }

  private takeAnchors(): void {
    for (const name of this.waitingAnchors ?? []) (this.anchors ??= []).push(name);
    this.waitingAnchors = undefined;
  }

  private addCollapsed(source: string): void {
    let start = 0;
    let end = source.length;
    while (start < end && isSpace(source.charCodeAt(start))) start++;
    if (start > 0) this.line.separate(Gap.space);
    if (start === end) return;
    while (isSpace(source.charCodeAt(end - 1))) end--;
    const core = source.slice(start, end);
    if (isPrivateUse(source.charCodeAt(start)) || isPrivateUse(source.charCodeAt(end - 1))) {
      this.addBetweenIcons(core);
    } else {
      const text = collapse(core);
      // An invisible character may have stood outside a space.
      if (text !== core && (text.startsWith(' ') || text.endsWith(' '))) this.addCollapsed(text);
      else if (text !== '') this.write(text);
    }
    if (end < source.length) this.line.separate(Gap.space);
  }

  private addBetweenIcons(text: string): void {
    const isText = (at: number): boolean => !isPrivateUse(text.charCodeAt(at)) && !isSpace(text.charCodeAt(at));
    let [start, end] = [0, text.length];
    while (start < end && !isText(start)) start++;
    if (start > 0) this.onIcon();
    if (start === end) return;
    while (!isText(end - 1)) end--;
    this.addCollapsed(text.slice(start, end));
    if (end < text.length) this.onIcon();
  }
}

function isSpace(code: number): boolean {
  return code === 0x20 || (code >= 0x09 && code <= 0x0d);
}

function isPrivateUse(code: number): boolean {
  return code >= 0xe000 && code <= 0xf8ff;
}

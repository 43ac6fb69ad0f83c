import { detach } from '../../text/internal.js';
import { refuseAsTooLarge } from '../limits.js';
import type { Steps } from '../steps.js';
import { Block, joinAnchors, type Container } from './blocks.js';
import { fenceFor, MarkdownLines } from './markdown.js';
import type { OutlineRecorder } from './outline.js';

/** The markers that Markdown has lists for. Any other follows a bullet. */
const NUMBER = /^\d{1,9}[.)]$/;

const PARTS_PER_CHUNK = 512;
/** About how much is printed between two pauses. A longer block is printed in pieces. */
const STRIDE_CHARS = 16_384;

/** Prints blocks as plain text or Markdown, and notes where each one lands. */
export class Printer {
  private readonly markdown: MarkdownLines | undefined;
  private readonly outline: OutlineRecorder | undefined;
  private readonly maxChars: number;
  /** The last of them may still be joined by further cells of a layout table. */
  private waiting: Block[] = [];
  /** The parts are joined from time to time, or the garbage collector would have to move every piece of a long text. */
  private readonly chunks: string[] = [];
  private parts: string[] = [];
  private length = 0;
  private previous: Block | undefined = undefined;

  constructor(isMarkdown: boolean, outline: OutlineRecorder | undefined, maxChars: number) {
    this.markdown = isMarkdown ? new MarkdownLines() : undefined;
    this.outline = outline;
    this.maxChars = maxChars;
  }

  add(block: Block): void {
    const last = block.breaks === 0 ? this.waiting.at(-1) : undefined;
    if (last === undefined) return void this.waiting.push(block);
    last.text += (this.markdown ? ' | ' : '\t') + block.text;
    last.anchors = joinAnchors(last.anchors, block.anchors);
  }

  /** Prints the blocks that can no longer change. */
  *catchUp(): Steps {
    const blocks = this.waiting;
    this.waiting = blocks.splice(-1);
    yield* this.printAll(blocks);
  }

  /** `anchors` are those that no text follows. */
  *finish(anchors: readonly string[] | undefined): Steps<string> {
    yield* this.printAll(this.waiting);
    this.outline?.addAnchors(anchors, this.length);
    // The last chunk is copied, since a slice would keep the whole page alive.
    return [...this.chunks, detach(this.parts.join(''))].join('');
  }

  private *printAll(blocks: readonly Block[]): Steps {
    let pauseAt = this.length + STRIDE_CHARS;
    for (const block of blocks) {
      if (block.kind === 'code') yield* this.printCode(block);
      else if (this.markdown && block.text.length > STRIDE_CHARS && block.heading <= 0)
        yield* this.printLongLine(block, this.markdown);
      else this.print(block);
      if (this.length < pauseAt) continue;
      pauseAt = this.length + STRIDE_CHARS;
      yield;
    }
  }

  private print(block: Block): void {
    const prefix = this.begin(block);
    this.write(this.markdown ? prefix + asMarkdown(block, this.markdown) : asText(block, prefix));
  }

  private *printLongLine(block: Block, markdown: MarkdownLines): Steps {
    this.write(this.begin(block));
    for (const piece of markdown.longLine(block.text, STRIDE_CHARS)) {
      this.write(piece);
      yield;
    }
  }

  private *printCode(block: Block): Steps {
    const code = withoutBlankEnds(block.text);
    if (code === '') return this.outline?.addAnchors(block.anchors, this.length);
    const prefix = this.begin(block);
    const fence = this.markdown ? fenceFor(code, 3) : '';
    // With no fence to show where a list's indentation ends, code keeps only its own.
    const indent = fence ? block.container.indent! : block.container.indent!.replace(/(?<!>) /g, '');
    const newline = `\n${indent}`;
    this.write(fence ? prefix + fence + block.language + newline : indent);
    for (let at = 0; at < code.length; at += STRIDE_CHARS) {
      if (at > 0) yield;
      const piece = code.slice(at, at + STRIDE_CHARS);
      // The result of `replaceAll` is a chain of small parts, many times the size of its text.
      this.write(indent === '' ? piece : piece.split('\n').join(newline));
    }
    if (fence) this.write(newline + fence);
  }

  /** Ends the line before a block. Returns what the block's first line starts with. */
  private begin(block: Block): string {
    const { container } = block;
    if (container.indent === undefined) this.placeMarkers(block);
    const lineEnds = this.previous === undefined ? '' : this.lineEndsBefore(block);
    if (lineEnds.length > 1 || container.indent === undefined) this.markdown?.startParagraph();
    const prefix = container.indent ?? this.start(container);
    this.write(lineEnds);
    this.outline?.addBlock(block, this.length);
    this.previous = block;
    return prefix;
  }

  private write(text: string): void {
    if ((this.length += text.length) > this.maxChars) refuseAsTooLarge('its text is much longer than its markup');
    if (this.parts.push(text) < PARTS_PER_CHUNK) return;
    this.chunks.push(this.parts.join(''));
    this.parts = [];
  }

  /** Gives a line of its own to each marker that cannot stand before the block. */
  private placeMarkers(block: Block): void {
    for (let item: Container | undefined = block.container; item && item.indent === undefined; item = item.parent) {
      const { marker } = item;
      const isLabel = this.markdown ? marker !== '-' && !NUMBER.test(marker) : block.kind === 'code';
      if (marker === '' || !isLabel) continue;
      if (item === block.container && block.kind === 'text') {
        block.text = `${marker} ${block.text}`.trimEnd();
      } else {
        this.print(new Block('text', '', item, block.breaks));
        block.breaks = 1;
        return;
      }
    }
  }

  private lineEndsBefore(block: Block): string {
    const previous = this.previous!;
    if (block.breaks === 1 && !this.markdown) return '\n';
    if (block.breaks === 2 && block.container.parent === undefined) return '\n\n';
    const shared = sharedContainer(previous.container, block.container);
    const breaks = Math.max(block.breaks, this.markdown && needsBlankLine(previous, block, shared) ? 2 : 1);
    // A blank line stays inside a quotation only if the lines on both sides are.
    return breaks === 1 ? '\n' : `\n${`${shared.indent!.trimEnd()}\n`.repeat(breaks - 1)}`;
  }

  /** Returns what the first line of a container starts with. */
  private start(container: Container): string {
    const { parent, kind, marker } = container;
    if (parent === undefined) return (container.indent = '');
    const outer = parent.indent ?? this.start(parent);
    let own = '> ';
    if (kind === 'item' && this.markdown) own = NUMBER.test(marker) ? this.number(container) : '- ';
    else if (kind === 'item')
      own = (parent.kind === 'item' && parent.marker === '' ? '  ' : '') + (marker && `${marker} `);
    container.indent = parent.indent! + (kind === 'quote' ? own : ' '.repeat(Math.min(own.length, 11)));
    return outer + own;
  }

  /** Markdown counts up from a list's first number. Another delimiter starts a new list, and so keeps a jump. */
  private number(item: Container): string {
    const before = this.previous && childOf(item.parent!, this.previous.container);
    if (before !== undefined && NUMBER.test(before.marker)) {
      const follows = Number.parseInt(item.marker, 10) === Number.parseInt(before.marker, 10) + 1;
      item.delimiter = follows === (before.delimiter === '.') ? '.' : ')';
    }
    return `${item.marker.slice(0, -1)}${item.delimiter} `;
  }
}

function asMarkdown(block: Block, markdown: MarkdownLines): string {
  const { kind, text, heading, container } = block;
  if (kind === 'text') return heading > 0 ? `${'#'.repeat(heading)} ${markdown.heading(text)}` : markdown.line(text);
  // Dashes after an item's dash would all read as one rule.
  if (kind === 'rule') return container.kind === 'item' ? '***' : '---';
  const cells = block.cells!;
  const row = `|${cells.map((cell) => (cell === '' ? ' |' : ` ${markdown.cell(cell)} |`)).join('')}`;
  return block.startsTable ? `${row}\n${container.indent!}|${' --- |'.repeat(cells.length)}` : row;
}

function asText({ kind, text, cells }: Block, prefix: string): string {
  if (kind !== 'row') return text === '' ? prefix.trimEnd() : prefix + text;
  return prefix + (cells!.at(-1) ? cells! : cells!.slice(0, cells!.findLastIndex(Boolean) + 1)).join('\t');
}

function withoutBlankEnds(code: string): string {
  const start = code.length - code.trimStart().length;
  if (start === code.length) return '';
  const end = code.indexOf('\n', code.trimEnd().length);
  return code.slice(code.lastIndexOf('\n', start) + 1, end < 0 ? code.length : end);
}

function sharedContainer(first: Container, second: Container): Container {
  let [a, b] = [first, second];
  while (a !== b) {
    if (a.depth > b.depth) a = a.parent!;
    else b = b.parent!;
  }
  return a;
}

/** The child of `parent` that is or holds `inner`. */
function childOf(parent: Container, inner: Container): Container | undefined {
  let child: Container | undefined = inner;
  while (child !== undefined && child.parent !== parent) child = child.parent;
  return child;
}

/** Whether Markdown would take the block for more of the one before it. */
function needsBlankLine(previous: Block, block: Block, shared: Container): boolean {
  const [left, entered] = [childOf(shared, previous.container), childOf(shared, block.container)];
  if (left?.kind === 'item' && entered?.kind === 'item' && entered.indent === undefined) return false;
  if (left !== undefined) return true;
  if (block.kind === 'row') return block.startsTable;
  if (previous.kind !== 'text' || block.kind !== 'text') return true;
  // Only a list that starts at 1 can interrupt a paragraph.
  return entered !== undefined && NUMBER.test(entered.marker) && !/^1\D/.test(entered.marker);
}

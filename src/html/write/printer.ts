import { detach } from '../../text/internal.js';
import { Block, CONTINUES_HEADING, type Container } from './blocks.js';
import { fenceFor, MarkdownLines } from './markdown.js';
import { withoutMarkup } from './notation.js';
import type { Outline } from './outline.js';

/** The markers that Markdown has lists for. Any other follows a bullet. */
const NUMBER = /^\d{1,9}[.)]$/;

const PARTS_PER_CHUNK = 512;

/** Prints blocks as plain text or Markdown, and notes where each one lands. */
export class Printer {
  private readonly markdown: MarkdownLines | undefined;
  private readonly outline: Outline | undefined;
  /** The parts are joined from time to time, or the garbage collector would have to move every piece of a long text. */
  private readonly chunks: string[] = [];
  private parts: string[] = [];
  private length = 0;
  private previous: Block | undefined = undefined;
  /** A line that further cells of a layout table may join. */
  private held: Block | undefined = undefined;

  constructor(isMarkdown: boolean, outline: Outline | undefined) {
    this.markdown = isMarkdown ? new MarkdownLines() : undefined;
    this.outline = outline;
  }

  add(block: Block): void {
    const { held } = this;
    if (held !== undefined && block.breaks === 0) {
      held.text += (this.markdown ? ' | ' : '\t') + block.text;
      for (const anchor of block.anchors ?? []) (held.anchors ??= []).push(anchor);
      return;
    }
    if (held !== undefined) this.print(held);
    this.held = block;
  }

  /** `anchors` are those that no text follows. */
  finish(anchors: readonly string[] | undefined): string {
    if (this.held !== undefined) this.print(this.held);
    this.noteAnchors(anchors, this.length);
    // The last chunk is copied, since a slice would keep the whole page alive.
    return [...this.chunks, detach(this.parts.join(''))].join('');
  }

  private print(block: Block): void {
    const { container, kind } = block;
    if (kind === 'code') block.text = withoutBlankEnds(block.text);
    if (kind === 'code' && block.text === '') return this.noteAnchors(block.anchors, this.length);
    if (container.indent === undefined) this.placeMarkers(block);

    const lineEnds = this.previous === undefined ? '' : this.lineEndsBefore(block);
    if (lineEnds.length > 1 || container.indent === undefined) this.markdown?.startParagraph();
    const prefix = container.indent ?? this.start(container);
    if (this.outline !== undefined) this.note(block, this.length + lineEnds.length);
    const text = this.markdown ? prefix + this.asMarkdown(block, this.markdown) : asText(block, prefix);
    if (this.parts.push(lineEnds, text) >= PARTS_PER_CHUNK) {
      this.chunks.push(this.parts.join(''));
      this.parts = [];
    }
    this.length += lineEnds.length + text.length;
    this.previous = block;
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

  private asMarkdown(block: Block, markdown: MarkdownLines): string {
    const { text, heading } = block;
    const newline = `\n${block.container.indent!}`;
    switch (block.kind) {
      case 'text':
        return heading > 0 ? `${'#'.repeat(heading)} ${markdown.heading(text)}` : markdown.line(text);
      case 'code': {
        const fence = fenceFor(text, 3);
        return fence + block.language + newline + text.replaceAll('\n', newline) + newline + fence;
      }
      case 'row': {
        const cells = block.cells!;
        const row = `|${cells.map((cell) => (cell === '' ? ' |' : ` ${markdown.cell(cell)} |`)).join('')}`;
        return block.startsTable ? `${row}${newline}|${' --- |'.repeat(cells.length)}` : row;
      }
      default:
        // Dashes after an item's dash would all read as one rule.
        return block.container.kind === 'item' ? '***' : '---';
    }
  }

  private note({ heading, text, anchors }: Block, offset: number): void {
    const { headings, blocks } = this.outline!;
    this.noteAnchors(anchors, offset);
    const words = heading === 0 ? '' : withoutMarkup(text).replace(/\s+/g, ' ').trim();
    if (heading === CONTINUES_HEADING && this.previous?.heading) {
      const first = headings.pop();
      if (first !== undefined) headings.push({ ...first, text: `${first.text} ${words}` });
      return;
    }
    blocks.push(offset);
    if (heading > 0) headings.push({ level: heading, text: words, offset });
  }

  private noteAnchors(names: readonly string[] | undefined, offset: number): void {
    if (names === undefined) return;
    const { anchors } = this.outline!;
    for (const name of names) if (!anchors.has(name)) anchors.set(name, offset);
  }
}

function asText({ kind, text, cells, container }: Block, prefix: string): string {
  if (kind === 'row')
    return prefix + (cells!.at(-1) ? cells! : cells!.slice(0, cells!.findLastIndex(Boolean) + 1)).join('\t');
  if (kind !== 'code') return text === '' ? prefix.trimEnd() : prefix + text;
  // With no fence to show where a list's indentation ends, code keeps only its own.
  const quotes = container.indent!.replace(/(?<!>) /g, '');
  return quotes === '' ? text : quotes + text.replaceAll('\n', `\n${quotes}`);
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

import type { Budget } from '../limits.js';
import type { Steps } from '../steps.js';
import {
  hasClass,
  hasOwnWidth,
  isBold,
  isFlexRow,
  isItalic,
  isStruck,
  roomBeside,
  scriptOf,
  WORD_GAP_PX,
} from './appearance.js';
import { Container } from './blocks.js';
import type { BoxVisitor, PageBox } from './box.js';
import { collapse, ORNAMENT, PRIVATE_USE } from './characters.js';
import { languageAround, startsCode } from './code-boxes.js';
import { GUTTER_CLASS, LINE_CLASS } from './code-names.js';
import { CodeBuilder } from './code.js';
import { BULLET } from './counter-styles.js';
import { Flow } from './flow.js';
import { FORMULA_CLASS } from './formula-names.js';
import { FormulaBuilder } from './formula.js';
import { Frame } from './frame.js';
import { joinPriceRow, joinTypedCode } from './joined-lines.js';
import { Gap, type SpanKind } from './line.js';
import { linkTarget, stepsPerLink } from './links.js';
import { OutlineRecorder, type Outline } from './outline.js';
import { addPicture, markPicture } from './picture-boxes.js';
import { choiceOf, signOf } from './pictures.js';
import { Printer } from './printer.js';
import { closeTablePart, openTablePart, tablePartOf } from './table-boxes.js';
import { TAG_ROLES } from './tags.js';

const STEPS_PER_ANCHOR = 48;

export interface WriterOptions {
  readonly format: 'text' | 'markdown';
  readonly links: boolean;
  /** What relative links are resolved against. */
  readonly base: string | undefined;
  /** Whether to note where headings, anchors and blocks are. */
  readonly outline?: boolean | undefined;
  /** Pays for the text that is gone over more than once. */
  readonly budget: Budget;
  /** Marks, indentation and link targets could make the text many times as long as the page. */
  readonly maxChars: number;
}

export interface Written {
  readonly text: string;
  readonly outline: Outline | undefined;
}

/** Writes the boxes of a page as plain text or as Markdown, keeping what their shape and place mean. */
export class Writer implements BoxVisitor {
  /** Grows whenever text is written. */
  written = 0;
  private readonly options: WriterOptions;
  private readonly recorder: OutlineRecorder | undefined;
  private readonly printer: Printer;
  private readonly flow: Flow;
  private frame = new Frame(undefined);
  /** Takes the events inside a code block or a formula. */
  private builder: CodeBuilder | FormulaBuilder | undefined = undefined;
  private builderDepth = 0;
  /** The box in which a check box or a number waits for the text that it labels, which then shares its line. */
  private labelParent: Frame | undefined = undefined;

  constructor(options: WriterOptions) {
    this.options = options;
    const isMarkdown = options.format === 'markdown';
    this.recorder = options.outline ? new OutlineRecorder() : undefined;
    this.printer = new Printer(isMarkdown, this.recorder, options.maxChars);
    this.flow = new Flow(isMarkdown, this.printer, options.budget, () => markPicture(this.frame, this.flow, true));
  }

  open(box: PageBox): void {
    if (this.options.outline) this.noteAnchors(box);
    if (this.builder !== undefined) {
      this.builderDepth++;
      return this.builder.open(box);
    }
    const { style } = box;
    const { outer } = style.display;
    const parent = this.frame;
    const frame = (this.frame = parent.enter(TAG_ROLES.get(box.tag) ?? 'other', style.fontSize));
    frame.writtenBefore = this.written;
    const ariaRole = outer === 'inline' ? undefined : box.attribute('role');
    if (this.addSign(box, frame, ariaRole)) return;

    if (outer !== 'inline') this.openBlock(box, frame, ariaRole);
    if (frame.breaks === 0) this.openInline(box, frame);
    if (isStruck(box)) this.openSpan('strike');
    if (this.flow.isMarkdown) this.openEmphasis(box, frame);
    this.openByRole(box, frame);
  }

  close(box: PageBox): void {
    if (this.builderDepth > 0) {
      this.builderDepth--;
      return this.builder!.close(box);
    }
    const { frame, flow } = this;
    if (this.builder !== undefined) this.finishBuilder(box, this.builder);
    else if (frame.writtenBefore === this.written) addPicture(box, frame, flow);
    for (; frame.spans > 0; frame.spans--) flow.line.close();

    if (this.labelParent === frame) this.labelParent = undefined;
    if (frame.role === 'generated' && box.tag === '::before' && flow.line.isNumbering) {
      this.labelParent = frame.parent;
      if (frame.breaks > 0) flow.line.separate(Gap.space);
    }
    if (frame.table !== undefined || frame.isCell) closeTablePart(frame, flow);
    if (frame.breaks > 0) this.closeBlock(box, frame);
    else this.separate(box, frame, 'right');
    this.frame = frame.parent!;
  }

  text(text: string, box: PageBox): void {
    if (this.builder !== undefined) {
      this.written++;
      return this.builder.text(text, box);
    }
    const { spacing, display } = box.style;
    if (this.frame.role === 'generated' && ORNAMENT.test(text)) return this.flow.line.separate(Gap.betweenWords);
    // White space between the items of a flex box, a grid or a table is not drawn.
    if (spacing !== 'collapse' && display.inner !== 'flow' && text.trim() === '') return;
    this.written++;
    this.flow.addText(text, spacing);
    if (this.labelParent !== undefined && text.trim() !== '') this.labelParent = undefined;
  }

  gap(): void {
    if (this.builder === undefined) this.flow.line.separate(Gap.space);
    else this.builder.gap();
  }

  /** For a source that knows the layout: the next text stands apart from the last. */
  standApart(): void {
    if (this.builder === undefined) this.flow.line.separate(Gap.betweenWords);
  }

  /** Prints what is complete. Until then, the blocks take up memory. */
  catchUp(): Steps {
    return this.printer.catchUp();
  }

  *finish(): Steps<Written> {
    if (this.frame.table !== undefined) closeTablePart(this.frame, this.flow);
    const text = yield* this.printer.finish(this.flow.finish());
    return { text, outline: this.recorder && (yield* this.recorder.finish()) };
  }

  private noteAnchors(box: PageBox): void {
    if (box.tag.startsWith('::')) return;
    const id = box.attribute('id');
    const name = box.tag === 'a' ? box.attribute('name') : undefined;
    if (id || name) this.options.budget.spend(STEPS_PER_ANCHOR);
    if (id) this.flow.addAnchor(id);
    if (name) this.flow.addAnchor(name);
  }

  private openBlock(box: PageBox, frame: Frame, ariaRole: string | undefined): void {
    const { flow } = this;
    const { role } = frame;
    const { outer, inner } = box.style.display;
    frame.makesBlocks = inner === 'flex' || inner === 'grid';
    const part = tablePartOf(box, frame, ariaRole);
    const isHeading = role === 'heading' && outer !== 'contents';
    if (part === undefined && !isHeading && role !== 'code-block') {
      const isItem = frame.parent!.isInlineRow && role !== 'paragraph' && role !== 'list' && role !== 'quote';
      if (outer === 'atomic' || outer === 'contents' || isItem) {
        frame.isInlineRow = outer === 'contents' ? frame.parent!.isInlineRow : isFlexRow(box);
        if (isItem) flow.line.separate(Gap.betweenWords);
        return;
      }
    }
    const isList =
      role === 'list' && flow.isMarkdown && flow.container.kind !== 'item' && frame.parent!.role !== 'list';
    const isSetOff = role === 'paragraph' || role === 'table' || role === 'quote' || isHeading || isList;
    frame.breaks = isSetOff && part !== 'cell' ? 2 : 1;
    if (role === 'option' && !flow.line.isEmpty) flow.line.separate(Gap.space);
    else this.breakLine(frame.breaks);
    frame.blocksBefore = flow.queue.added;
    if (flow.isMarkdown) frame.classes = box.attribute('class');
    if (part !== undefined) {
      this.labelParent = undefined;
      openTablePart(part, box, frame, flow, ariaRole);
    }

    if (isHeading) {
      if (this.labelParent === undefined) flow.endLine(2);
      flow.heading = Number(box.tag[1]);
    } else if (role === 'quote') {
      this.enter(frame, new Container('quote', flow.container));
    } else if (role === 'item' || box.marker) {
      const item = new Container('item', flow.container, markerOf(box));
      frame.parent!.lastItem = item;
      this.enter(frame, item);
    } else if (role === 'list' && frame.parent!.lastItem !== undefined) {
      // Editors write a list straight inside a list, for one inside the item before it.
      this.enter(frame, frame.parent!.lastItem);
    }
  }

  private closeBlock(box: PageBox, frame: Frame): void {
    const { flow } = this;
    const { queue } = flow;
    if (frame.outerContainer !== undefined || frame.role === 'heading') {
      flow.endLine(frame.breaks);
      flow.container = frame.outerContainer ?? flow.container;
      flow.heading = 0;
    } else if (!flow.line.isInitial || !/left|start/.test(box.css('float'))) {
      // A floating capital is the first letter of the word after it.
      this.breakLine(frame.breaks);
    }
    const count = queue.added - frame.blocksBefore;
    if (queue.endsInNumbers(count)) {
      // Prism names the code itself `line-numbers`, beside its language.
      const classes = box.attribute('class') ?? '';
      if (GUTTER_CLASS.test(classes) && !classes.includes('language-')) queue.markGutter(count);
    } else if (count > 1 && frame.makesBlocks) {
      joinPriceRow(box, queue, count);
    } else if (count > 1 && queue.hasLineBreak && joinTypedCode(box, queue, count)) {
      flow.endLine(2);
    }
    queue.hasLineBreak = false;
  }

  private breakLine(count: number): void {
    if (this.frame.isInPile) this.flow.line.separate(Gap.space);
    else if (this.labelParent === undefined) this.flow.breakLine(count);
  }

  private enter(frame: Frame, container: Container): void {
    const { flow } = this;
    this.labelParent = undefined;
    flow.endLine(frame.breaks);
    flow.heading = 0;
    frame.outerContainer = flow.container;
    flow.container = container;
  }

  private openInline(box: PageBox, frame: Frame): void {
    const { line } = this.flow;
    const isPicture = frame.role === 'picture' || frame.role === 'drawing' || frame.role === 'formula';
    const script = isPicture ? undefined : scriptOf(box, frame.parent!.fontSize, line.touches);
    if (script === 'lowered' && box.style.display.outer === 'atomic') frame.isInPile = true;
    if (script !== undefined) this.openSpan(script);
    else if (frame.role === 'reading') this.openSpan('reading');
    else if (line.touches) this.separate(box, frame, 'left');
  }

  /** An inline box may be one letter of a word. Only a control, or room that the eye takes for a space, parts it. */
  private separate(box: PageBox, { role, fontSize, parent, writtenBefore }: Frame, side: 'left' | 'right'): void {
    const { line } = this.flow;
    if (!line.touches || role === 'reading') return;
    if (role === 'button' || role === 'control' || role === 'input') return line.separate(Gap.space);
    const room = roomBeside(box, side);
    if (room >= WORD_GAP_PX || parent!.isInlineRow || role === 'item' || hasOwnWidth(box))
      line.separate(Gap.betweenWords);
    else if (room > 0 || (fontSize !== parent!.fontSize && (side === 'left' || writtenBefore !== this.written)))
      line.separate(Gap.betweenDigits);
  }

  private openSpan(kind: SpanKind, target?: string): void {
    if (this.flow.line.open(kind, target)) this.frame.spans++;
  }

  /** Emphasis is a change within a line. A whole block in bold type has none. */
  private openEmphasis(box: PageBox, frame: Frame): void {
    const { role, isBold: wasBold, isItalic: wasItalic } = frame;
    frame.isBold = isBold(box, wasBold || role === 'strong' || role === 'heading' || box.tag === 'th');
    frame.isItalic = isItalic(box, wasItalic || role === 'emphasis');
    // Links, code and headings have a type of their own, which stresses nothing.
    const isStyled = box.style.display.outer === 'inline' && (role === 'span' || role === 'other');
    if (!(isStyled || role === 'strong' || role === 'emphasis') || this.flow.heading > 0) return;
    if (frame.isBold && !wasBold) this.openSpan('strong');
    if (frame.isItalic && !wasItalic) this.openSpan('emphasis');
  }

  private openByRole(box: PageBox, frame: Frame): void {
    const { flow, options } = this;
    const { role } = frame;
    if (startsCode(box, frame, flow)) {
      this.builder = new CodeBuilder(box, options.budget);
    } else if (role === 'formula' || (role === 'span' && hasClass(box, FORMULA_CLASS))) {
      if (box.attribute('display') === 'block') this.breakLine((frame.breaks = 1));
      this.builder = new FormulaBuilder(box, options.budget);
    } else if (role === 'link' && options.links) {
      options.budget.spend(stepsPerLink(options.base));
      const target = linkTarget(box, options.base);
      if (target !== undefined) this.openSpan('link', target);
    } else if (role === 'break') {
      flow.queue.hasLineBreak = true;
      if (frame.isInCode && frame.cell !== undefined) frame.cell.hasCodeLines = true;
      if (frame.isInPile) flow.line.separate(Gap.space);
      else flow.addLineEnd(2);
    } else if (role === 'code' && flow.isMarkdown) {
      this.openSpan('code');
    } else if (role === 'inline-quote') {
      this.openSpan('quotation');
    } else if (role === 'rule' && flow.isMarkdown && frame.breaks > 0 && box.visible && flow.heading === 0) {
      flow.addRule();
    }
  }

  private finishBuilder(box: PageBox, builder: CodeBuilder | FormulaBuilder): void {
    const { flow, frame } = this;
    this.builder = undefined;
    if (builder instanceof FormulaBuilder) {
      const formula = builder.finish(box);
      flow.line.separate(Gap.betweenDigits);
      if (formula !== '') flow.write(formula);
      return flow.line.separate(Gap.afterScript);
    }
    const code = builder.finish();
    const isOneLine = !code.includes('\n');
    if (isOneLine && frame.breaks === 0) {
      if (flow.isMarkdown) this.openSpan('code');
      if (code !== '') flow.write(code);
    } else {
      this.labelParent = undefined;
      const isLine = isOneLine && (frame.role === 'other' || frame.role === 'span' || hasClass(box, LINE_CLASS));
      if (isLine || code.trim() !== '') flow.addCode(code, builder.language || languageAround(frame), isLine);
    }
    if (builder.asides.length > 0) flow.addText(` ${builder.asides.join(' ')} `, 'collapse');
  }

  /** Writes the state of a check box, or an icon's tick or cross. Returns whether that is all there is to the box. */
  private addSign(box: PageBox, frame: Frame, ariaRole: string | undefined): boolean {
    const isIcon = (box.tag === 'i' || frame.role === 'drawing') && !frame.isInControl;
    const sign = isIcon ? signOf(box) : choiceOf(box, ariaRole);
    if (sign === undefined || !box.visible) return false;
    const { flow } = this;
    const parent = frame.parent!;
    const isLeaf = isIcon || frame.role === 'input';
    if (!isLeaf && box.style.display.outer === 'block') flow.breakLine(1);
    // In a flex row, the label before it is a block of its own.
    const followsLabel = isLeaf && parent.makesBlocks && parent.writtenBefore !== this.written;
    if (!followsLabel || !flow.appendToLastLine(sign)) {
      if (flow.line.isEmpty) this.labelParent = parent;
      flow.line.separate(Gap.space);
      flow.write(sign);
      flow.line.separate(Gap.space);
    }
    frame.isInControl = true;
    this.written++;
    return isLeaf;
  }
}

function markerOf({ marker }: PageBox): string {
  if (!marker) return '';
  if (marker === BULLET) return '-';
  const text = collapse(marker).trim();
  return ORNAMENT.test(text) || PRIVATE_USE.test(text) || /^[-–—*+]$/.test(text) ? '-' : text;
}

import type { Budget } from '../limits.js';
import { isSource, type DocumentIndex } from '../parse/document-index.js';
import { NONE, type NodeId } from '../parse/tree.js';
import type { Styler } from '../style/styler.js';
import type { Box } from './box.js';
import type { Judge } from './judge.js';
import { Reason } from './reasons.js';

/** A `BoxVisitor` that may also look at what only the static reader knows of a box. */
export interface Visitor {
  open(box: Box): void;
  close(box: Box): void;
  text(text: string, box: Box): void;
  gap(): void;
}

export type HiddenListener = (text: string, reasons: number, parent: NodeId) => void;

/** The parser cuts a page's text into shorter pieces than this. A field's value or a script that is shown comes whole. */
const MAX_PIECE_CHARS = 2 ** 17;

const TAKES_ROOM = Reason.visibility | Reason.opacity | Reason.color;

/** Gives legible text to the visitor, and accounts for the rest. */
export class TextRouter {
  /** The length of the text that the page lays out and then hides. Fallbacks, definitions and collapsed sections do not count. */
  hiddenLength = 0;
  /** Whether no text has come since the edge of a block. */
  atLineStart = true;
  /** Whether the last text kept its white space, so that an empty block after it may be a blank line of code. */
  afterCode = false;
  readonly judge: Judge;
  readonly visitor: Visitor;
  /** The reasons that hide text. */
  readonly counted: number;
  private readonly index: DocumentIndex;
  private readonly budget: Budget;
  private readonly onHidden: HiddenListener | undefined;

  constructor(styler: Styler, judge: Judge, visitor: Visitor, counted: number, onHidden: HiddenListener | undefined) {
    this.index = styler.index;
    this.budget = styler.budget;
    this.judge = judge;
    this.visitor = visitor;
    this.counted = counted;
    this.onHidden = onHidden;
  }

  /** `length` leaves out the white space at the ends. */
  add(text: string, length: number, box: Box, given: number): void {
    // White space cannot carry a message, and words need it between them.
    const reasons = (length === 0 ? given : given | this.judge.textReasons(box)) & this.counted;
    // Where line ends are kept, every other character may start a line.
    this.budget.spend(1 + (text.length >> (box.style.spacing === 'collapse' ? 3 : 2)));
    this.atLineStart = false;
    this.afterCode = box.style.spacing === 'keep';
    if (reasons === 0) {
      if (text.length > MAX_PIECE_CHARS) this.budget.spend(4 * text.length);
      this.visitor.text(text, box);
    } else if (length > 0) {
      if ((reasons & Reason['not-rendered']) === 0) this.hiddenLength += length;
      this.onHidden?.(text, reasons, box.node);
      if (reasons & TAKES_ROOM || /^\s|\s$/.test(text)) this.visitor.gap();
    }
  }

  /** Counts and reports all the text under a node as hidden, without styling any more of it. */
  withhold(root: NodeId, reasons: number): void {
    if ((reasons & Reason['not-rendered']) === 0) this.hiddenLength += this.index.textLength(root);
    this.report(root, reasons);
  }

  /** The same for text that does not count as hidden, because its place is marked. */
  report(root: NodeId, reasons: number): void {
    const { onHidden } = this;
    const { tree } = this.index;
    if (onHidden === undefined) return;
    const pending = [root];
    for (let node = pending.pop(); node !== undefined; node = pending.pop()) {
      if (tree.isText(node)) {
        onHidden(tree.text(node), reasons & this.counted, tree.parent(node));
      } else if (!isSource(tree, node)) {
        for (let child = tree.last(node); child !== NONE; child = tree.previous(child)) pending.push(child);
        if (tree.shadowRoot(node) !== NONE) pending.push(tree.shadowRoot(node));
      }
    }
  }
}

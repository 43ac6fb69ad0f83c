import type { CollapsedSections } from '../collapsed/sections.js';
import type { Budget } from '../limits.js';
import { skipSpace, skipSpaceBack } from '../parse/characters.js';
import { Contains, isSource, type DocumentIndex } from '../parse/document-index.js';
import { assignSlots } from '../parse/shadow-roots.js';
import { childNodes, descendants, firstElement, nextInTree } from '../parse/traversal.js';
import { DOCUMENT, HTML, NONE, SVG, type NodeId, type Tree } from '../parse/tree.js';
import { Entrances } from '../revealed/entrances.js';
import { keepShape } from '../shapes.js';
import type { Steps } from '../steps.js';
import type { Style } from '../style/computed.js';
import { Css, Group } from '../style/properties/longhands.js';
import type { Styled, Styler } from '../style/styler.js';
import { STATE_STYLES } from '../style/user-agent.js';
import { BULLET } from '../write/counter-styles.js';
import { Counters } from '../write/counters.js';
import { CustomCounterStyles } from '../write/custom-counter-styles.js';
import type { Box } from './box.js';
import { allButSummary, childReasonsOf, controlText, optionText, shownOption } from './content.js';
import { firstCellOf, hasEmptyTrack } from './grid.js';
import { Judge } from './judge.js';
import { drawingOf } from './pseudo-drawings.js';
import { Reason } from './reasons.js';
import { openingCss, shutReason } from './shut-panels.js';
import { referencedBy } from './svg.js';

/** A `BoxVisitor` that may also look at what only the static reader knows of a box. */
export interface Visitor {
  open(box: Box): void;
  close(box: Box): void;
  text(text: string, box: Box): void;
  gap(): void;
}

export interface WalkOptions {
  /** The reasons that do not count. */
  readonly include: number;
  /**
   * What the visitor is after. For `text` it gets generated text, markers and the values of fields, and not the empty
   * elements that change nothing; `anchors` keeps those of them that a link can point at. For `elements` it gets every
   * element, and only the text of text nodes.
   */
  readonly purpose: 'text' | 'anchors' | 'elements';
  /** Marks what a click would open. It must be the visitor too. */
  readonly sections?: CollapsedSections | undefined;
  /** Whether to walk into those sections. */
  readonly expand?: boolean | undefined;
  readonly onHidden?: ((text: string, reasons: number, parent: NodeId) => void) | undefined;
}

const TAKES_ROOM = Reason.visibility | Reason.opacity | Reason.color;

const STEPS_PER_BOX = 8;

/** Walks the tree as it is rendered, through shadow roots and slots, with a loop rather than recursion. */
export class Walk {
  /** The length of the text that the page lays out and then hides. Fallbacks, definitions and collapsed sections do not count. */
  hiddenLength = 0;
  private readonly styler: Styler;
  private readonly index: DocumentIndex;
  private readonly tree: Tree;
  private readonly budget: Budget;
  private readonly visitor: Visitor;
  private readonly onHidden: WalkOptions['onHidden'];
  private readonly judge: Judge;
  private readonly counted: number;
  /** Undefined if generated text is not wanted. */
  private readonly counters: Counters<Box> | undefined;
  private readonly sections: CollapsedSections | undefined;
  private readonly expands: boolean;
  /** Undefined on a page without scripts. */
  private readonly entrances: Entrances | undefined;
  /** The bits of `Contains` for which an element without text is visited. */
  private readonly wantedContents: number;
  private readonly skipsEmpty: boolean;
  private readonly slotted = new Map<NodeId, NodeId[]>();
  /** The SVG definitions now being drawn, since a <use> may lead back to itself. */
  private readonly drawing = new Set<NodeId>();
  private atLineStart = true;
  /** Whether the last text kept its white space, so that an empty block after it may be a blank line of code. */
  private afterCode = false;

  constructor(styler: Styler, visitor: Visitor, { include, purpose, sections, expand = false, onHidden }: WalkOptions) {
    const { index } = styler;
    const { tree } = index;
    this.styler = styler;
    this.index = index;
    this.tree = tree;
    this.budget = styler.budget;
    this.visitor = visitor;
    this.onHidden = onHidden;
    this.judge = new Judge(styler);
    this.counted = ~include;
    this.sections = sections;
    this.expands = expand;
    this.entrances = index.hasScripts ? new Entrances(styler) : undefined;
    const countItems = (list: Box): number =>
      childNodes(tree, list.element).filter(
        (item) => tree.is(item, 'li') && styler.styleOf(item, list).style.display.outer !== 'none',
      ).length;
    let custom: CustomCounterStyles | undefined;
    const customStyles = ({ lineage }: Box): CustomCounterStyles =>
      (custom ??= new CustomCounterStyles(lineage.rules.sheets, styler.budget));
    this.counters = purpose === 'elements' ? undefined : new Counters(countItems, customStyles);
    this.wantedContents =
      index.textBearers | Contains.picture | Contains.structure | (purpose === 'anchors' ? Contains.anchor : 0);
    this.skipsEmpty = purpose !== 'elements' && !styler.generatesText;
    keepShape(this);
  }

  *run(): Steps {
    for (let box = this.enter(firstElement(this.tree, DOCUMENT), undefined, 0); box; box = this.advance(box)) yield;
  }

  /** Walks on from inside a box for a while. Returns the box that is then open. */
  private advance(start: Box): Box | undefined {
    const { tree, index, budget } = this;
    let box: Box | undefined = start;
    budget.startStretch();
    while (box !== undefined && !budget.isStretchOver) {
      const node: NodeId = box.queue === undefined ? box.next : (box.queue.pop() ?? NONE);
      if (node === NONE) {
        this.leave(box);
        box = box.parent;
        continue;
      }
      budget.spend(1);
      box.next = tree.next(node);
      const reasons = box.childReasons === undefined ? 0 : box.childReasons(node);
      if (reasons === Reason['closed-details'] && this.passesSummary(box, node)) continue;
      if (!tree.isText(node)) box = this.enter(node, box, reasons) ?? box;
      else if (index.textLength(node) > 0) this.addText(tree.text(node), index.textLength(node), box, reasons);
      else if (tree.isEmptyText(node) || reasons & this.counted) continue;
      else if (box.style.spacing === 'collapse') this.visitor.gap();
      else this.addText(tree.text(node), 0, box, 0);
    }
    return box;
  }

  /** Returns the element's box if the walk should go inside. */
  private enter(element: NodeId, parent: Box | undefined, given: number): Box | undefined {
    if (given & this.counted) return this.withhold(element, given);
    if (parent !== undefined && this.changesNothing(element, parent)) return undefined;
    this.budget.spend(STEPS_PER_BOX);
    const styled = this.styleOf(element, parent);
    if (styled === undefined) return undefined;
    const { style } = styled;
    if (style.display.outer === 'none' && !style.isRootOrBody) {
      if (isSource(this.tree, element) || style.tag === 'head') return undefined;
      if (this.counted & Reason.display) return this.withhold(element, Reason.display);
    }

    const box = this.judge.createBox(styled, parent, given);
    if (box.reasons & this.counted) {
      this.passOver(box);
      return this.withhold(element, box.reasons);
    }
    this.open(box);
    box.reasons |= this.judge.contentReasons(box);
    if (box.reasons & this.counted) {
      this.close(box);
      return this.withhold(element, box.reasons);
    }
    box.childReasons = childReasonsOf(box);
    if (style.display.inner === 'grid' && hasEmptyTrack(style)) box.firstCell = firstCellOf(box, this.styler);
    this.findChildren(box);
    if (style.groups & Group.pseudoElements) this.addPseudoElements(box);
    return box;
  }

  /** The style that an element has once scripts have shown it. Undefined for a panel that is marked as collapsed. */
  private styleOf(element: NodeId, parent: Box | undefined): Styled | undefined {
    const { styler, sections } = this;
    const styled = styler.styleOf(element, parent);
    const { style } = styled;
    const shut = sections?.hasControl(element) && style.tag !== 'details' ? shutReason(style) & this.counted : 0;
    if (shut === 0) {
      const css = this.entrances?.endCss(styled);
      return css === undefined ? styled : styler.styleOf(element, parent, css);
    }
    if (this.expands) {
      sections!.markExpanded(element, false);
      return styler.styleOf(element, parent, openingCss(style, this.tree.attribute(element, 'style') ?? ''));
    }
    sections!.markCollapsed(element);
    return this.report(element, shut);
  }

  /** At the first text in a closed `details` whose summary was seen: opens the rest, or marks it and passes over it. */
  private passesSummary(details: Box, child: NodeId): boolean {
    const { sections, tree } = this;
    const isCounted = (this.counted & Reason['closed-details']) !== 0;
    if (!isCounted || this.index.textLength(child) === 0 || !sections?.hasControl(details.element)) return false;
    if (this.expands) {
      sections.markExpanded(details.element, true);
      details.childReasons = undefined;
      details.next = child;
    } else {
      sections.markCollapsed(details.element);
      for (let node = child; node !== NONE; node = tree.next(node)) this.report(node, Reason['closed-details']);
      details.next = NONE;
    }
    return true;
  }

  private leave(box: Box): void {
    const { parent, style } = box;
    if (box.after !== undefined) this.addPseudoElement('::after', box.after, box);
    this.close(box);
    if (parent === undefined) return;
    if (parent.tag === 'use') this.drawing.delete(box.element);
    if (box.tag === 'br' || (style.display.outer === 'block' && !style.outOfFlow)) parent.block.onFirstLine = false;
  }

  /** Whether an element can be left unstyled, because it has no text and stands where it could not part any. */
  private changesNothing(element: NodeId, { style, block }: Box): boolean {
    const { index, tree } = this;
    if (!this.skipsEmpty || index.textLength(element) > 0 || index.contains(element) & this.wantedContents)
      return false;
    if (style.namespace === SVG) return true;
    // An empty element may still be a cell, an icon or a switch.
    const { outer } = block.style.display;
    if (outer === 'row' || outer === 'cell' || tree.tag(element) === 'i' || tree.has(element, 'role')) return false;
    return this.atLineStart && !this.afterCode && style.spacing === 'collapse';
  }

  private open(box: Box): void {
    const { style } = box;
    box.visible = ((box.reasons | box.placement | (style.visible ? 0 : Reason.visibility)) & this.counted) === 0;
    box.marker = this.counters?.open(box);
    if (box.marker !== undefined) box.marker = this.legibleMarker(box, box.marker);
    if (box.textLength === 0 || style.position === 'relative') box.drawing = drawingOf(box, this.styler);
    this.noteEdge(box);
    this.visitor.open(box);
  }

  /** A marker can hold letters, so one that does has to be legible as any text has. */
  private legibleMarker(item: Box, marker: string): string {
    const { judge, counted } = this;
    const style = item.lineage.rules.setsMarkers ? this.styler.pseudoStyleOf(item, 'marker') : undefined;
    if (style !== undefined) {
      const box = judge.createPseudoBox('::marker', style, item);
      const content = box.css('content');
      this.budget.spend(32 + 8 * content.length);
      if (content !== '' && content !== 'normal')
        return judge.textReasons(box) & counted ? '' : this.counters!.textOf(content);
    }
    return marker !== BULLET && /\p{L}/u.test(marker) && judge.textReasons(item) & counted ? '' : marker;
  }

  private close(box: Box): void {
    this.counters?.close();
    this.noteEdge(box);
    this.visitor.close(box);
  }

  private noteEdge({ style }: Box): void {
    const { outer } = style.display;
    if (outer !== 'block' && outer !== 'row' && outer !== 'cell') return;
    this.atLineStart = true;
  }

  /** For a box whose content is all hidden. It is still there between the words around it, and may keep a place. */
  private passOver(box: Box): void {
    if (!box.style.outOfFlow) {
      this.open(box);
      this.close(box);
    }
    this.visitor.gap();
  }

  /** Sets what stands in for the element's own children, if anything does. */
  private findChildren(box: Box): void {
    const { tree } = this;
    const { element, tag, style } = box;
    if (tag !== 'option' && (this.index.contains(element) & (Contains.indirectText | Contains.use)) === 0) return;
    const shadowRoot = tree.shadowRoot(element);
    if (shadowRoot !== NONE) {
      box.next = tree.first(shadowRoot);
      for (const node of assignSlots(tree, element, this.slotted)) this.withhold(node, Reason['not-rendered']);
    } else if (style.namespace !== HTML) {
      if (tag === 'use' && style.namespace === SVG) box.queue = this.drawnBy(box);
    } else if (tag === 'slot') {
      box.queue = this.slotted.get(element)?.toReversed();
    } else if (tag === 'select') {
      this.showDropDown(box);
    } else {
      this.showControl(box);
    }
  }

  private showControl(box: Box): void {
    const control = controlText(box);
    if (control === undefined) return;
    box.next = NONE;
    if (!control.isPlaceholder) return this.addGeneratedText(control.text, box);
    const style = this.styler.pseudoStyleOf(box, 'placeholder', STATE_STYLES.placeholder)!;
    this.addPseudoElement('span', style, box, control.text);
  }

  private showDropDown(box: Box): void {
    const { tree } = this;
    const shown = shownOption(box);
    if (shown === undefined || (this.counted & Reason['not-rendered']) === 0) return;
    box.next = NONE;
    if (shown !== NONE) this.addGeneratedText(optionText(tree, shown), box);
    for (const option of descendants(tree, box.element)) {
      if (option !== shown && tree.is(option, 'option')) this.withhold(option, Reason['not-rendered']);
    }
  }

  private drawnBy(use: Box): NodeId[] {
    const { tree, index, budget } = this;
    const target = referencedBy(use);
    const length = index.textLength(target);
    if (this.drawing.has(target) || (length === 0 && (index.contains(target) & index.textBearers) === 0)) return [];
    // Definitions that use each other many times over would multiply without end.
    for (let node = target; node !== NONE; node = nextInTree(tree, node, target)) budget.spend(100);
    budget.spend(length * 4);
    this.drawing.add(target);
    return [target];
  }

  private addPseudoElements(box: Box): void {
    const { styler, tree } = this;
    const { element } = box;
    box.firstLineStyle = styler.pseudoStyleOf(box, 'first-line');
    if (tree.is(element, 'details')) {
      const browserCss = tree.has(element, 'open') ? '' : STATE_STYLES.closedDetailsContent;
      const content = styler.pseudoStyleOf(box, 'details-content', browserCss);
      const closed =
        content?.word(Css.contentVisibility) === 'hidden' ||
        content?.display.outer === 'none' ||
        content?.pixels(Css.height, NaN) === 0;
      box.childReasons = closed ? allButSummary(box) : undefined;
    }
    if (box.style.namespace !== HTML || box.childReasons !== undefined || /^(?:input|img|br|textarea)$/.test(box.tag))
      return;
    const before = styler.pseudoStyleOf(box, 'before');
    if (before !== undefined) this.addPseudoElement('::before', before, box);
    box.after = styler.pseudoStyleOf(box, 'after');
  }

  /** The text is `fixedText`, or else what the style's `content` gives. */
  private addPseudoElement(tag: string, style: Style, parent: Box, fixedText?: string): void {
    const { counters, judge, visitor } = this;
    if (counters === undefined || (style.display.outer === 'none' && this.counted & Reason.display)) return;
    if (fixedText === undefined && (style.groups & Group.content) === 0) return;
    const box = judge.createPseudoBox(tag, style, parent);
    const content = box.css('content');
    if (fixedText === undefined && /^(?:|none|normal)$/.test(content)) return;
    // The box's own counters come first, since its text may show them.
    box.marker = counters.open(box);
    const text = fixedText ?? counters.textOf(content);
    this.budget.spend(32 + 4 * (content.length + text.length));
    box.textLength = text.length;
    if (text !== '' && (judge.judge(box, 0).reasons & this.counted) === 0) {
      box.visible = style.visible && box.placement === 0;
      visitor.open(box);
      this.addGeneratedText(text, box);
      visitor.close(box);
    }
    counters.close();
  }

  private addGeneratedText(text: string, box: Box): void {
    if (this.counters === undefined) return;
    const start = skipSpace(text, 0);
    this.addText(text, skipSpaceBack(text, start, text.length) - start, box, 0);
  }

  /** `length` leaves out the white space at the ends. */
  private addText(text: string, length: number, box: Box, given: number): void {
    // White space cannot carry a message, and words need it between them.
    const reasons = (length === 0 ? given : given | this.judge.textReasons(box)) & this.counted;
    // Where line ends are kept, every other character may start a line.
    this.budget.spend(1 + (text.length >> (box.style.spacing === 'collapse' ? 5 : 2)));
    this.atLineStart = false;
    this.afterCode = box.style.spacing === 'keep';
    if (reasons === 0) {
      this.visitor.text(text, box);
    } else if (length > 0) {
      if ((reasons & Reason['not-rendered']) === 0) this.hiddenLength += length;
      this.onHidden?.(text, reasons, box.node);
      if (reasons & TAKES_ROOM || /^\s|\s$/.test(text)) this.visitor.gap();
    }
  }

  /** Reports all the text under a node as hidden, without styling any more of it. */
  private withhold(root: NodeId, reasons: number): undefined {
    if (this.drawing.size > 0) this.drawing.delete(root);
    if (this.tree.is(root, 'input'))
      this.sections?.choices.addHiddenInput(root, this.tree.has(root, 'checked') && !this.index.unchecked.has(root));
    if ((reasons & Reason['not-rendered']) === 0) this.hiddenLength += this.index.textLength(root);
    return this.report(root, reasons);
  }

  private report(root: NodeId, reasons: number): undefined {
    const { tree, onHidden } = this;
    if (onHidden === undefined) return undefined;
    const pending = [root];
    for (let node = pending.pop(); node !== undefined; node = pending.pop()) {
      if (tree.isText(node)) {
        onHidden(tree.text(node), reasons & this.counted, tree.parent(node));
      } else if (!isSource(tree, node)) {
        for (let child = tree.last(node); child !== NONE; child = tree.previous(child)) pending.push(child);
        if (tree.shadowRoot(node) !== NONE) pending.push(tree.shadowRoot(node));
      }
    }
    return undefined;
  }
}

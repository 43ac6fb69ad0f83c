import type { CollapsedSections } from '../collapsed/sections.js';
import type { Budget } from '../limits.js';
import { Contains, isSource, type DocumentIndex } from '../parse/document-index.js';
import { assignSlots } from '../parse/shadow-roots.js';
import { firstElement } from '../parse/traversal.js';
import { DOCUMENT, HTML, NONE, SVG, type NodeId, type Tree } from '../parse/tree.js';
import { Entrances } from '../revealed/entrances.js';
import { keepShape } from '../shapes.js';
import type { Steps } from '../steps.js';
import { Group } from '../style/properties/longhands.js';
import type { Styled, Styler } from '../style/styler.js';
import type { Box } from './box.js';
import { childReasonsOf } from './content.js';
import { GeneratedText } from './generated-text.js';
import { firstCellOf, hasEmptyTrack } from './grid.js';
import { Judge } from './judge.js';
import { drawingOf } from './pseudo-drawings.js';
import { Reason } from './reasons.js';
import { openingCss, shutReason } from './shut-panels.js';
import { chargeForDrawing, referencedBy } from './svg.js';
import { TextRouter, type HiddenListener, type Visitor } from './text-router.js';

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
  readonly onHidden?: HiddenListener | undefined;
}

const STEPS_PER_BOX = 8;

/** Walks the tree as it is rendered, through shadow roots and slots, with a loop rather than recursion. */
export class Walk {
  readonly texts: TextRouter;
  private readonly styler: Styler;
  private readonly index: DocumentIndex;
  private readonly tree: Tree;
  private readonly budget: Budget;
  private readonly visitor: Visitor;
  private readonly judge: Judge;
  private readonly counted: number;
  private readonly generated: GeneratedText;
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

  constructor(styler: Styler, visitor: Visitor, { include, purpose, sections, expand = false, onHidden }: WalkOptions) {
    const { index } = styler;
    const { tree } = index;
    this.styler = styler;
    this.index = index;
    this.tree = tree;
    this.budget = styler.budget;
    this.visitor = visitor;
    this.judge = new Judge(styler);
    this.counted = ~include;
    this.texts = new TextRouter(styler, this.judge, visitor, this.counted, onHidden);
    this.generated = new GeneratedText(styler, this.texts, purpose !== 'elements');
    this.sections = sections;
    this.expands = expand;
    this.entrances = index.hasScripts ? new Entrances(styler) : undefined;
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
    const { tree, index, budget, texts } = this;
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
      else if (index.textLength(node) > 0) texts.add(tree.text(node), index.textLength(node), box, reasons);
      else if (tree.isEmptyText(node) || reasons & this.counted) continue;
      else if (box.style.spacing === 'collapse') this.visitor.gap();
      else texts.add(tree.text(node), 0, box, 0);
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
    if (style.groups & Group.pseudoElements) this.generated.addPseudoElements(box);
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
    this.texts.report(element, shut);
    return undefined;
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
      for (let node = child; node !== NONE; node = tree.next(node)) this.texts.report(node, Reason['closed-details']);
      details.next = NONE;
    }
    return true;
  }

  private leave(box: Box): void {
    const { parent, style } = box;
    this.generated.addAfter(box);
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
    return this.texts.atLineStart && !this.texts.afterCode && style.spacing === 'collapse';
  }

  private open(box: Box): void {
    const { style } = box;
    box.visible = ((box.reasons | box.placement | (style.visible ? 0 : Reason.visibility)) & this.counted) === 0;
    this.generated.open(box);
    if (box.textLength === 0 || style.position === 'relative') box.drawing = drawingOf(box, this.styler);
    this.noteEdge(box);
    this.visitor.open(box);
  }

  private close(box: Box): void {
    this.generated.close();
    this.noteEdge(box);
    this.visitor.close(box);
  }

  private noteEdge({ style }: Box): void {
    const { outer } = style.display;
    if (outer === 'block' || outer === 'row' || outer === 'cell') this.texts.atLineStart = true;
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
      for (const node of assignSlots(tree, element, this.slotted, this.budget))
        this.withhold(node, Reason['not-rendered']);
    } else if (style.namespace !== HTML) {
      if (tag === 'use' && style.namespace === SVG) box.queue = this.drawnBy(box);
    } else if (tag === 'slot') {
      box.queue = this.slotted.get(element)?.toReversed();
    } else if (tag === 'select') {
      this.generated.showDropDown(box);
    } else {
      this.generated.showControl(box);
    }
  }

  private drawnBy(use: Box): NodeId[] {
    const { tree, index, budget } = this;
    const target = referencedBy(use);
    const length = index.textLength(target);
    if (this.drawing.has(target) || (length === 0 && (index.contains(target) & index.textBearers) === 0)) return [];
    // Definitions that use each other many times over would multiply without end.
    chargeForDrawing(tree, target, budget);
    budget.spend(length * 4);
    this.drawing.add(target);
    return [target];
  }

  /** Passes over a node with all that it holds. */
  private withhold(root: NodeId, reasons: number): undefined {
    if (this.drawing.size > 0) this.drawing.delete(root);
    if (this.tree.is(root, 'input'))
      this.sections?.choices.addHiddenInput(root, this.tree.has(root, 'checked') && !this.index.unchecked.has(root));
    this.texts.withhold(root, reasons);
    return undefined;
  }
}

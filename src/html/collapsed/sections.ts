import type { BoxVisitor, PageBox } from '../write/box.js';
import { collapse, PRIVATE_USE } from '../write/characters.js';
import { AddedBox } from './added-box.js';
import { RedrawnChoices } from './choices.js';
import { PanelFinder, type ElementTree } from './panels.js';

/** A panel, or the content of a `details`, with the visible text of the control that shows it. */
interface Section {
  readonly isTab: boolean;
  label: string;
}

interface OpenSection {
  readonly node: number;
  readonly depth: number;
  readonly section: Section;
  /** Whether it is shown only because sections are being expanded. */
  isExpanded: boolean;
}

const MAX_LABEL_CHARS = 80;

/**
 * Passes boxes on, and marks in place what a person could open with a click: a closed `details`, an inactive tab or a
 * section of an accordion. A section counts only if the words of its control have been seen.
 */
export class CollapsedSections implements BoxVisitor {
  /** How many sections have been marked as collapsed. */
  count = 0;
  /** To be told of each hidden `input` that is not opened as a box. */
  readonly choices: RedrawnChoices;
  private readonly tree: ElementTree;
  private readonly visitor: BoxVisitor;
  private readonly finder: PanelFinder;
  private readonly note = new AddedBox('::note', 'block');
  /** By the node of each panel and each closed `details`. */
  private readonly sections = new Map<number, Section>();
  private readonly opened: OpenSection[] = [];
  private depth = 0;
  /** The section whose control is open, and the depth of that control. */
  private labelled: Section | undefined = undefined;
  private controlDepth = 0;
  /** The node that is about to be opened although the page hides it. */
  private expanding: number | undefined = undefined;

  constructor(tree: ElementTree, visitor: BoxVisitor) {
    this.tree = tree;
    this.visitor = visitor;
    this.choices = new RedrawnChoices(tree, visitor);
    this.finder = new PanelFinder(tree);
  }

  /** Whether a control that has been seen shows this element, or the content of this `details`. */
  hasControl(node: number): boolean {
    return this.sections.size > 0 && Boolean(this.sections.get(node)?.label.trim());
  }

  /** Marks the place of a panel that is not shown, or of the content of a closed `details`. */
  markCollapsed(node: number): void {
    const { label, isTab } = this.sections.get(node)!;
    this.sections.delete(node);
    if (!this.tree.hasText(node)) return;
    this.count++;
    this.writeNote(node, isTab ? `[collapsed: ${shorten(label)}]` : '[collapsed]');
  }

  /** Labels a panel that is about to be opened, or the content of the `details` that is open now. */
  markExpanded(node: number, isDetails: boolean): void {
    if (!isDetails) return void (this.expanding = node);
    const section = this.sections.get(node)!;
    this.sections.delete(node);
    this.opened.push({ node, depth: this.depth, section, isExpanded: true });
    this.writeNote(node, `[expanded: ${shorten(section.label)}]`);
  }

  open(box: PageBox): void {
    const { node, tag } = box;
    this.depth++;
    if (tag !== 'details' && this.hasControl(node) && !tag.startsWith('::')) this.openPanel(box);
    this.visitor.open(box);
    if (tag === 'input' && !box.visible) this.choices.addHiddenInput(node, box.attribute('checked') !== undefined);
    if (this.labelled !== undefined) return;
    if (tag === 'summary') return this.watch(this.tree.parent(node), false);
    // A browser gives a `details` that has no summary one of its own.
    if (tag === 'details' && box.visible && !this.hasSummary(node))
      this.sections.set(node, { isTab: false, label: 'Details' });
    const panel = this.finder.panelOf(box);
    if (panel !== undefined && this.tree.tag(panel.node) !== 'details') this.watch(panel.node, panel.isTab);
    else if (tag === 'label') this.choices.openLabel(node);
  }

  close(box: PageBox): void {
    if (this.controlDepth === this.depth) this.labelled = undefined;
    if (this.choices.label !== undefined && box.tag === 'label') this.choices.closeLabel(box);
    this.visitor.close(box);
    while (this.opened.length > 0 && this.opened.at(-1)!.depth === this.depth) {
      const { node, section, isExpanded } = this.opened.pop()!;
      if (isExpanded) this.writeNote(node, `[end: ${shorten(section.label)}]`);
    }
    this.depth--;
  }

  text(text: string, box: PageBox): void {
    const { labelled } = this;
    if (labelled !== undefined && labelled.label.length < 4 * MAX_LABEL_CHARS) labelled.label += collapse(text);
    if (this.choices.label !== undefined && !box.tag.startsWith('::')) this.choices.beforeText(box);
    this.visitor.text(text, box);
  }

  gap(): void {
    if (this.labelled?.label.endsWith(' ') === false) this.labelled.label += ' ';
    this.visitor.gap();
  }

  private openPanel(box: PageBox): void {
    const { node } = box;
    const isExpanded = this.expanding === node;
    if (!isExpanded && !box.visible) return this.markCollapsed(node);
    const section = this.sections.get(node)!;
    this.sections.delete(node);
    this.opened.push({ node, depth: this.depth, section, isExpanded });
    if (isExpanded || section.isTab)
      this.writeNote(node, `[${isExpanded ? 'expanded' : 'tab'}: ${shorten(section.label)}]`);
  }

  private watch(node: number | undefined, isTab: boolean): void {
    if (node === undefined || this.hasControl(node)) return;
    this.labelled = { isTab, label: '' };
    this.controlDepth = this.depth;
    this.sections.set(node, this.labelled);
  }

  private hasSummary(details: number): boolean {
    let child = this.tree.firstChild(details);
    while (child !== undefined && this.tree.tag(child) !== 'summary') child = this.tree.nextSibling(child);
    return child !== undefined;
  }

  private writeNote(node: number, text: string): void {
    const { note, visitor } = this;
    note.node = node;
    visitor.open(note);
    visitor.text(text, note);
    visitor.close(note);
  }
}

function shorten(label: string): string {
  const characters = Array.from(collapse(label.split(PRIVATE_USE).join(' ')).trim());
  return characters.length > MAX_LABEL_CHARS
    ? `${characters.slice(0, MAX_LABEL_CHARS - 1).join('')}…`
    : characters.join('');
}

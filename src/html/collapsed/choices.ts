import type { BoxVisitor, PageBox } from '../write/box.js';
import { AddedBox } from './added-box.js';
import { DISCLOSURE_NAME } from './names.js';
import type { ElementTree } from './panels.js';

/**
 * Writes the state of a check box or a radio button that the page hides in order to draw its own. Its label has to be
 * around it or straight after it, and the words of that label have to be seen.
 */
export class RedrawnChoices {
  /** The label that is open. */
  label: number | undefined = undefined;
  private labelHasText = false;
  private waiting: { readonly label: number; readonly box: AddedBox } | undefined = undefined;
  private readonly tree: ElementTree;
  private readonly visitor: BoxVisitor;

  constructor(tree: ElementTree, visitor: BoxVisitor) {
    this.tree = tree;
    this.visitor = visitor;
  }

  addHiddenInput(input: number, isChecked: boolean): void {
    const attribute = (name: string): string => this.tree.attribute(input, name)?.slice(0, 200) ?? '';
    const type = attribute('type').toLowerCase();
    if (type !== 'checkbox' && type !== 'radio') return;
    if (DISCLOSURE_NAME.test(`${attribute('id')} ${attribute('class')} ${attribute('name')}`)) return;
    const label = this.label ?? this.tree.nextSibling(input);
    if (label === undefined || (label !== this.label && this.tree.attribute(label, 'for') !== attribute('id'))) return;
    const next = this.tree.nextSibling(label);
    if (next !== undefined && this.tree.tag(next) === 'nav') return;
    this.waiting = { label, box: new AddedBox('input', 'atomic', isChecked ? { type, checked: '' } : { type }) };
  }

  openLabel(label: number): void {
    this.label = label;
    this.labelHasText = false;
  }

  /** Called before each text of the open label. */
  beforeText(box: PageBox): void {
    this.labelHasText = true;
    this.write(box);
  }

  closeLabel(box: PageBox): void {
    if (this.labelHasText) this.write(box);
    this.label = undefined;
  }

  private write({ node }: PageBox): void {
    const { waiting, visitor } = this;
    if (waiting === undefined || waiting.label !== this.label) return;
    this.waiting = undefined;
    waiting.box.node = node;
    visitor.open(waiting.box);
    visitor.close(waiting.box);
  }
}

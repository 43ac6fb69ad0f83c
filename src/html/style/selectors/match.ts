import type { Budget } from '../../limits.js';
import { asciiLower, splitOnSpace } from '../../parse/characters.js';
import { selectedOptions } from '../../parse/controls.js';
import type { DocumentIndex } from '../../parse/document-index.js';
import { NameKind, type NameId, type SelectorNames, type Signature } from '../../parse/selector-names.js';
import { firstElement, nextElement, previousElement } from '../../parse/traversal.js';
import { DOCUMENT, NONE, type NodeId, type Tree } from '../../parse/tree.js';
import type { Steps } from '../../steps.js';
import { SiblingPositions } from './positions.js';
import { AnchorFinder, isChildTest } from './relatives.js';
import type { Combinator, Compound, Selector, Test } from './selector.js';

// A failure also says how far it reaches, which stops `a a a a b` from trying every combination of ancestors.
const MATCHES = 0;
const FAILS_HERE = 1;
const FAILS_FOR_SIBLINGS = 2;
const FAILS_FOR_ANCESTORS = 3;

/** A search through ancestors or siblings starts to leave notes after this many steps. */
const LONG_SEARCH = 16;
/** With more classes than this, an element's are put in a set. */
const MANY_CLASSES = 32;
const NOTE_BYTES = 40;

/** One element in sixteen, scattered so that no regular markup can miss them all. Notes are left only on these. */
function takesNotes(element: NodeId): boolean {
  return Math.imul(element, 0x9e3779b1) >>> 28 === 0;
}

/** Matches selectors against the elements of one page. */
export class Matcher {
  readonly index: DocumentIndex;
  readonly tree: Tree;
  readonly names: SelectorNames;
  readonly budget: Budget;
  readonly childPositions: SiblingPositions;
  readonly typePositions: SiblingPositions;
  /** The selectors inside the `:has()` of rules that can match. */
  readonly relatives: Selector[] = [];
  /** By name: 1 for an id that some selector asks for. */
  private readonly wantedIds: Uint8Array;
  private readonly anchors: AnchorFinder;
  private readonly selections = new Map<NodeId, Set<NodeId>>();
  private readonly classSets = new Map<Signature, Set<NameId>>();
  private markupNames: Set<string> | undefined = undefined;
  private longSearch = LONG_SEARCH;

  constructor(index: DocumentIndex, budget: Budget) {
    const { tree } = index;
    this.index = index;
    this.tree = tree;
    this.names = index.names;
    this.budget = budget;
    this.childPositions = new SiblingPositions(tree, budget);
    this.typePositions = new SiblingPositions(tree, budget, (element) => tree.tag(element));
    this.anchors = new AnchorFinder(this);
    this.wantedIds = tree.arena.bytes(index.names.size);
  }

  /** The number of an id, for a selector that has it. */
  askForId(id: string): NameId {
    const name = this.names.find(NameKind.id, id);
    this.wantedIds[name] = 1;
    return name;
  }

  /** An element's id if any selector asks for it, and otherwise zero. */
  wantedIdOf(element: NodeId): NameId {
    const name = this.names.ids[element]!;
    return this.wantedIds[name] === 0 ? 0 : name;
  }

  /** False only if no element has an attribute of this name, which is given in lower case. */
  mayHaveAttribute(name: string): boolean {
    return (this.markupNames ??= new Set(this.tree.allAttributeNames().map(asciiLower))).has(name);
  }

  matches(selector: Selector, element: NodeId): boolean {
    return this.matchFrom(selector.subject, element) === MATCHES;
  }

  /** Matches without the notes of earlier searches, for selectors whose meaning changes: those with `:scope`. */
  matchesAfresh(selectors: readonly Selector[], element: NodeId): boolean {
    const { longSearch } = this;
    this.longSearch = this.tree.size;
    const found = selectors.some((selector) => !selector.dead && this.matches(selector, element));
    this.longSearch = longSearch;
    return found;
  }

  /** Whether `element:has(selector)`. */
  has(selector: Selector, element: NodeId): boolean {
    const { subject } = selector;
    return isChildTest(subject) ? this.hasChild(subject, element) : this.anchors.isAnchor(selector, element);
  }

  prepareRelatives(): Steps {
    return this.anchors.prepare(this.relatives);
  }

  /** The element or its nearest ancestor that passes the test, through shadow roots too. `NONE` if there is none. */
  closest(element: NodeId, test: Test): NodeId {
    for (let at = element; at !== NONE; at = this.tree.parent(at)) {
      this.budget.spend(2 + (this.tree.attributeCount(at) >> 2));
      if (test(at)) return at;
    }
    return NONE;
  }

  isSelected(option: NodeId): boolean {
    const { tree } = this;
    const select = this.closest(option, (at) => tree.is(at, 'select'));
    if (select === NONE) return tree.has(option, 'selected');
    if (!this.selections.has(select)) {
      this.budget.retain(5 * NOTE_BYTES);
      this.selections.set(select, new Set(selectedOptions(tree, select)));
    }
    return this.selections.get(select)!.has(option);
  }

  partsOf(element: NodeId): string[] {
    const parts = this.tree.attribute(element, 'part') ?? '';
    this.budget.spend(4 + parts.length);
    return splitOnSpace(parts);
  }

  /** Whether elements with this signature have the compound's tag and classes. */
  hasNames({ tag, classes }: Compound, signature: Signature): boolean {
    if (signature === 0) return tag === 0 && classes.length === 0;
    const { items } = this.names.lists;
    const start = this.names.listStart(signature);
    const end = this.names.listEnd(signature);
    if (tag !== 0 && tag !== items[start]) return false;
    if (end - start > MANY_CLASSES) return this.hasAmongMany(classes, signature);
    for (let wanted = 0; wanted < classes.length; wanted++) {
      let at = start + 1;
      while (at < end && items[at] !== classes[wanted]) at++;
      if (at === end) return false;
    }
    return true;
  }

  private hasAmongMany(classes: readonly NameId[], signature: Signature): boolean {
    const { names, classSets } = this;
    let own = classSets.get(signature);
    if (own === undefined) {
      own = new Set(names.lists.items.subarray(names.listStart(signature), names.listEnd(signature)));
      this.budget.retain(own.size * NOTE_BYTES);
      classSets.set(signature, own);
    }
    for (const name of classes) if (!own.has(name)) return false;
    return true;
  }

  /** The parent, or the element before. Ancestors end at a shadow root. */
  step(element: NodeId, combinator: Combinator): NodeId {
    if (combinator === '+' || combinator === '~') return previousElement(this.tree, element);
    return this.tree.isRoot(element) ? NONE : this.tree.parent(element);
  }

  /** Whether an element fits one compound, whatever stands to the left of that. */
  fits(compound: Compound, element: NodeId): boolean {
    const { tests, id } = compound;
    const signature = this.names.signatures[element]!;
    this.budget.spend(1 + (compound.classes.length >> 1));
    if (compound.host !== (signature === 0) || element === DOCUMENT) return false;
    if ((id !== 0 && id !== this.names.ids[element]) || !this.hasNames(compound, signature)) return false;
    if (tests.length === 0) return true;
    this.budget.spend(tests.length * (2 + (this.tree.attributeCount(element) >> 2)));
    for (const test of tests) if (!test(element)) return false;
    return true;
  }

  private matchFrom(compound: Compound, element: NodeId): number {
    if (!this.fits(compound, element)) return FAILS_HERE;
    const { left, combinator } = compound;
    if (left === undefined) return MATCHES;
    if (combinator === ' ' || combinator === '~') return this.search(compound, left, element);
    const next = this.step(element, combinator);
    if (next === NONE) return combinator === '>' ? FAILS_FOR_ANCESTORS : FAILS_FOR_SIBLINGS;
    const outcome = this.matchFrom(left, next);
    return combinator === '>' && outcome === FAILS_HERE ? FAILS_FOR_SIBLINGS : outcome;
  }

  /** Tries `left` on each ancestor, or each earlier sibling. */
  private search(compound: Compound, left: Compound, element: NodeId): number {
    const { combinator } = compound;
    const exhausted = combinator === ' ' ? FAILS_FOR_ANCESTORS : FAILS_FOR_SIBLINGS;
    let outcome = exhausted;
    let passed: NodeId[] | undefined;
    let steps = 0;
    for (let at = this.step(element, combinator); at !== NONE; at = this.step(at, combinator)) {
      const isNoted = ++steps > this.longSearch && takesNotes(at);
      let found = isNoted ? compound.searches?.get(at) : undefined;
      if (isNoted && found === undefined) (passed ??= []).push(at);
      found ??= this.matchFrom(left, at);
      if (found === MATCHES || found >= exhausted) {
        outcome = found;
        break;
      }
    }
    if (passed !== undefined) for (const at of passed) this.note(compound, at, outcome);
    return outcome;
  }

  private note(compound: Compound, element: NodeId, outcome: number): void {
    this.budget.spend(4);
    this.budget.retain(NOTE_BYTES);
    (compound.searches ??= new Map()).set(element, outcome);
  }

  /** For `:has(> x)`, which needs no pass over the page. */
  private hasChild(compound: Compound, parent: NodeId): boolean {
    const { tree } = this;
    const known = compound.searches?.get(parent);
    if (known !== undefined) return known === MATCHES;
    let child = firstElement(tree, parent);
    let steps = 0;
    for (; child !== NONE && !this.fits(compound, child); child = nextElement(tree, child)) steps++;
    if (steps > LONG_SEARCH) this.note(compound, parent, child === NONE ? FAILS_HERE : MATCHES);
    return child !== NONE;
  }
}

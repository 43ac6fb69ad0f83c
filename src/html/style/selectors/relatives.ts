// `:has()`. All the elements for which one holds are found at once, so each costs one pass over the page.
import { addTo, IntList } from '../../collections.js';
import type { Budget } from '../../limits.js';
import type { NameId, SelectorNames, Signature } from '../../parse/selector-names.js';
import { NONE, type NodeId, type Tree } from '../../parse/tree.js';
import { runAtOnce, type Steps } from '../../steps.js';
import type { Combinator, Compound, Selector } from './selector.js';

/** In elements. Passes that come to less than this together are made only when they are needed. */
const SHORT_PASSES = 200_000;
const NODES_BETWEEN_PAUSES = 65_536;

/** A bit for each node. A large `Set` would hold up the event loop whenever it grows. */
type NodeBits = Uint8Array;

function isAmong(bits: NodeBits | undefined, node: NodeId): boolean {
  return bits !== undefined && (bits[node >> 3]! & (1 << (node & 7))) !== 0;
}

/** Whether a relative selector is `> x`, which needs no pass. */
export function isChildTest({ left, combinator }: Compound): boolean {
  return left === undefined && combinator === '>';
}

/** What is needed here of the page's matcher. */
interface Matcher {
  readonly tree: Tree;
  readonly names: SelectorNames;
  readonly budget: Budget;
  fits(compound: Compound, element: NodeId): boolean;
  step(element: NodeId, combinator: Combinator): NodeId;
}

/** Finds the elements from which relative selectors match. */
export class AnchorFinder {
  private readonly matcher: Matcher;
  private readonly budget: Budget;
  /** Undefined for a selector that has none. */
  private readonly anchors = new Map<Selector, NodeBits | undefined>();
  private readonly signaturesByName = new Map<NameId, Signature[]>();
  /** The elements of each signature are chained: its first one, and for each element the next. */
  private chains: { readonly first: Int32Array; readonly next: Int32Array } | undefined = undefined;

  constructor(matcher: Matcher) {
    this.matcher = matcher;
    this.budget = matcher.budget;
  }

  isAnchor(selector: Selector, element: NodeId): boolean {
    if (!this.anchors.has(selector)) runAtOnce(this.find(selector, false));
    return isAmong(this.anchors.get(selector), element);
  }

  /** Makes the passes now if they could take long, since matching an element cannot pause. */
  *prepare(selectors: readonly Selector[]): Steps {
    if (selectors.length * this.matcher.tree.elementCount < SHORT_PASSES) return;
    for (const selector of selectors) if (!isChildTest(selector.subject)) yield* this.find(selector, true);
  }

  /** Works from the elements that fit the last compound back to those that the selector starts from. */
  private *find(selector: Selector, pauses: boolean): Steps {
    const { matcher, budget } = this;
    const { subject } = selector;
    let candidates = yield* this.elementsNamed(subject.classes[0] ?? subject.tag);
    let bits: NodeBits | undefined;
    for (let compound: Compound | undefined = subject; compound !== undefined; compound = compound.left) {
      const reached = new IntList(0);
      bits = undefined;
      for (let at = 0; at < candidates.length; at++) {
        const element = candidates.items[at]!;
        if (matcher.fits(compound, element)) this.reachFrom(element, compound, reached, (bits ??= this.createBits()));
        if (pauses && budget.isPauseDue()) yield;
      }
      candidates = reached;
    }
    budget.retain(bits?.length ?? 0);
    this.anchors.set(selector, bits);
  }

  private createBits(): NodeBits {
    const length = (this.matcher.tree.size >> 3) + 1;
    this.budget.spend(32 + (length >> 5));
    return new Uint8Array(length);
  }

  private reachFrom(element: NodeId, { combinator }: Compound, reached: IntList, bits: NodeBits): void {
    const { matcher } = this;
    for (
      let at = matcher.step(element, combinator);
      at !== NONE && !isAmong(bits, at);
      at = matcher.step(at, combinator)
    ) {
      this.budget.spend(4);
      bits[at >> 3]! |= 1 << (at & 7);
      reached.push(at);
      if (combinator === '>' || combinator === '+') break;
    }
  }

  /** The elements that have a tag or class, or all of them for zero. */
  private *elementsNamed(name: NameId): Steps<IntList> {
    const { first, next } = (this.chains ??= yield* this.chainElements());
    const elements = new IntList(0);
    for (const signature of this.signaturesByName.get(name) ?? []) {
      for (let element = first[signature]!; element !== NONE; element = next[element]!) elements.push(element);
    }
    this.budget.spend(elements.length >> 2);
    return elements;
  }

  private *chainElements(): Steps<NonNullable<AnchorFinder['chains']>> {
    const { names, tree } = this.matcher;
    this.budget.retain(tree.size * 4 + names.lists.length * 100);
    const first = new Int32Array(names.signatureCount + 1);
    const next = new Int32Array(tree.size);
    for (let node = tree.size - 1; node > NONE; node--) {
      const signature = names.signatures[node]!;
      next[node] = first[signature]!;
      first[signature] = node;
      if (node % NODES_BETWEEN_PAUSES === 0) yield;
    }
    for (let signature = 1; signature <= names.signatureCount; signature++) {
      addTo(this.signaturesByName, 0, signature);
      for (let at = names.listStart(signature); at < names.listEnd(signature); at++) {
        const name = names.lists.items[at]!;
        // An element can have the same class many times.
        if (this.signaturesByName.get(name)?.at(-1) !== signature) addTo(this.signaturesByName, name, signature);
        if (at % (NODES_BETWEEN_PAUSES >> 4) === 0) yield;
      }
    }
    return { first, next };
  }
}

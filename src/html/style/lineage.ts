import type { Budget } from '../limits.js';
import type { DocumentIndex } from '../parse/document-index.js';
import type { NameId, SelectorNames, Signature } from '../parse/selector-names.js';
import type { NodeId } from '../parse/tree.js';
import type { Cascade } from './cascade.js';
import type { Style } from './computed.js';
import type { Rule } from './rule-index.js';
import type { RuleSet } from './rule-set.js';

export const NO_RULES: readonly Rule[] = [];

/**
 * The tags, classes and ids of an element and its ancestors. Most selectors look at nothing else, so they are matched
 * once for each lineage, however many elements have it.
 */
export class Lineage {
  readonly parent: Lineage | undefined;
  readonly depth: number;
  /** The document or shadow root. */
  readonly root: NodeId;
  readonly rules: RuleSet;
  /** Zero for a lineage that only leads into another tree. */
  signature: Signature = 0;
  id: NameId = 0;
  /** What applies to every element of this lineage. */
  cascade: Cascade;
  /** The rules that have to be tried on each element. */
  undecided: readonly Rule[] = NO_RULES;
  /** The rules that its pseudo-elements might match, once they have been needed. */
  pseudoRules: readonly Rule[] | undefined = undefined;
  /** Whether its elements can be links, closed dialogs or the like. */
  hasStates = false;
  /** The style that one of its elements had last, and the cascade that gave it. The next mostly has the same. */
  lastStyle: Style | undefined = undefined;
  lastCascade: Cascade | undefined = undefined;
  // Most lineages have one or two children, and a `Map` for each would be slow to make.
  private firstChild: Lineage | undefined = undefined;
  private secondChild: Lineage | undefined = undefined;
  private otherChildren: Map<Signature, Lineage> | undefined = undefined;

  constructor(parent: Lineage | undefined, root: NodeId, rules: RuleSet, cascade: Cascade) {
    this.parent = parent;
    this.depth = parent === undefined ? 0 : parent.depth + 1;
    this.root = root;
    this.rules = rules;
    this.cascade = cascade;
  }

  findChild(signature: Signature): Lineage | undefined {
    const { firstChild, secondChild } = this;
    if (firstChild === undefined || firstChild.signature === signature) return firstChild;
    if (secondChild === undefined || secondChild.signature === signature) return secondChild;
    return this.otherChildren?.get(signature);
  }

  addChild(child: Lineage): void {
    if (this.firstChild === undefined) this.firstChild = child;
    else if (this.secondChild === undefined) this.secondChild = child;
    else (this.otherChildren ??= new Map()).set(child.signature, child);
  }
}

/** The names in one lineage, by which most rules are ruled out without being matched. */
export class AncestorFilter {
  /** Each of the names once. */
  readonly present: NameId[] = [];
  /** By name: how many elements of the lineage have it. */
  private readonly counts: Int32Array;
  private readonly names: SelectorNames;
  private readonly budget: Budget;
  private readonly entering: Lineage[] = [];
  private current: Lineage | undefined = undefined;

  constructor({ names, tree }: DocumentIndex, budget: Budget) {
    this.names = names;
    this.budget = budget;
    this.counts = tree.arena.ints(names.size);
  }

  has(name: NameId): boolean {
    return this.counts[name] !== 0;
  }

  hasAll(names: readonly NameId[]): boolean {
    for (let at = 0; at < names.length; at++) if (this.counts[names[at]!] === 0) return false;
    return true;
  }

  /** Changes only what differs from the last lineage, which in document order is little. */
  moveTo(target: Lineage | undefined): void {
    const { entering } = this;
    let from = this.current;
    let to = target;
    while (from !== to) {
      if (to === undefined || (from !== undefined && from.depth >= to.depth)) {
        this.count(from!, -1);
        from = from!.parent;
      } else {
        entering.push(to);
        to = to.parent;
      }
    }
    while (entering.length > 0) this.count(entering.pop()!, 1);
    this.current = target;
  }

  private count({ signature, id }: Lineage, change: 1 | -1): void {
    if (signature === 0) return this.budget.spend(1);
    const { items } = this.names.lists;
    const start = this.names.listStart(signature);
    const end = this.names.listEnd(signature);
    this.budget.spend(end - start);
    for (let at = start; at < end; at++) this.countName(items[at]!, change);
    if (id !== 0) this.countName(id, change);
  }

  /** Lineages are left in the reverse order of entering, so the names that go are the last ones. */
  private countName(name: NameId, change: 1 | -1): void {
    const count = (this.counts[name]! += change);
    if (count === 0) this.present.pop();
    else if (count === 1 && change === 1) this.present.push(name);
  }
}

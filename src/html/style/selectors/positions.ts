import nthCheck from 'nth-check';
import type { Budget } from '../../limits.js';
import { firstElement, nextElement, previousElement } from '../../parse/traversal.js';
import { NONE, type NodeId, type Tree } from '../../parse/tree.js';
import type { Test } from './selector.js';

/** Counts the children of a parent all at once, so that a long list is not counted again from each item. */
export class SiblingPositions {
  /** For each element, its place from the start and from the end, counted from 1. Zero until it has been counted. */
  private places: Int32Array | undefined = undefined;
  private readonly tree: Tree;
  private readonly budget: Budget;
  private readonly kindOf: ((element: NodeId) => unknown) | undefined;

  /** Siblings of the same kind are counted together. Without `kindOf`, all are. */
  constructor(tree: Tree, budget: Budget, kindOf?: (element: NodeId) => unknown) {
    this.tree = tree;
    this.budget = budget;
    this.kindOf = kindOf;
  }

  /** How many of its kind come before an element, or after it. */
  count(element: NodeId, after: boolean): number {
    if (this.places === undefined) {
      this.budget.retain(this.tree.size * 8);
      this.places = new Int32Array(this.tree.size * 2);
    }
    if (this.places[element * 2] === 0) this.countChildren(this.tree.parent(element), this.places);
    return this.places[element * 2 + (after ? 1 : 0)]! - 1;
  }

  private countChildren(parent: NodeId, places: Int32Array): void {
    const { tree, kindOf } = this;
    const totals = kindOf && new Map<unknown, number>();
    let total = 0;
    for (let child = firstElement(tree, parent); child !== NONE; child = nextElement(tree, child)) {
      this.budget.spend(kindOf === undefined ? 4 : 8);
      const kind = kindOf?.(child);
      places[child * 2] = total = (totals === undefined ? total : (totals.get(kind) ?? 0)) + 1;
      totals?.set(kind, total);
    }
    for (let child = firstElement(tree, parent); child !== NONE; child = nextElement(tree, child)) {
      places[child * 2 + 1] = (totals?.get(kindOf!(child)) ?? total) - places[child * 2]! + 1;
    }
  }
}

interface PagePositions {
  readonly tree: Tree;
  readonly budget: Budget;
  readonly childPositions: SiblingPositions;
  readonly typePositions: SiblingPositions;
}

/** The test for `:first-child`, `:nth-of-type()` and their kin. `filter` is the `of S` part. */
export function positionTest(
  name: string,
  formula: string | undefined,
  filter: Test | undefined,
  page: PagePositions,
): Test | undefined {
  const [, which, among] = /^(first|last|only|nth|nth-last)-(child|of-type)$/.exec(name) ?? [];
  if (which === undefined || which.startsWith('nth') !== (formula !== undefined)) return undefined;
  const { tree, budget } = page;
  if (name === 'first-child') return (element) => previousElement(tree, element) === NONE;
  if (name === 'last-child') return (element) => nextElement(tree, element) === NONE;

  const shared = among === 'child' ? page.childPositions : page.typePositions;
  const positions = filter ? new SiblingPositions(tree, budget, filter) : shared;
  if (which === 'only') return (element) => positions.count(element, false) + positions.count(element, true) === 0;
  const text = formula?.replace(/\/\*.*?(?:\*\/|$)/gs, '').trim() ?? '1';
  // nth-check also takes forms that CSS does not, such as "2 n".
  if (!/^(?:even|odd|[+-]?\d+|[+-]?\d*n(?:\s*[+-]\s*\d+)?)$/i.test(text)) return undefined;
  const fits = nthCheck(text);
  const fromEnd = which.endsWith('last');
  return (element) => filter?.(element) !== false && fits(positions.count(element, fromEnd));
}

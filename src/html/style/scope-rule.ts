import { NONE, type NodeId } from '../parse/tree.js';
import type { Source } from './cascade.js';
import { closingBracket } from './lexer.js';
import { compileList, type Surroundings } from './selectors/compile.js';
import type { Matcher } from './selectors/match.js';
import { Compound, type Selector, type Test } from './selectors/selector.js';

/** An `@scope` rule. Its selectors are tried once for each root above the element, nearest first. */
export class Scope {
  /** What `:scope` and `&` stand for inside: the root now being tried. */
  readonly root: readonly Selector[];
  limits: readonly Selector[] = [];
  private current = NONE;
  /** For each rule, its copies by distance. */
  private readonly placed = new Map<Source, Map<number, Source>>();
  private readonly isRoot: Test;
  private readonly matcher: Matcher;

  constructor(isRoot: Test, matcher: Matcher) {
    this.isRoot = isRoot;
    this.matcher = matcher;
    const subject = new Compound(undefined, ' ');
    subject.addTest((element) => element === this.current);
    this.root = [
      { text: '', subject, specificity: 0, dead: false, dynamic: true, pseudoElement: '', target: undefined },
    ];
  }

  /** The rule, with its distance from the root under which it matches. */
  match(rule: Source & { readonly selector: Selector }, element: NodeId): Source | undefined {
    const distance = this.distanceTo(element, [rule.selector]);
    if (distance === undefined) return undefined;
    const byDistance = this.placed.get(rule) ?? new Map<number, Source>();
    if (!byDistance.has(distance)) {
      this.matcher.budget.retain(400);
      this.placed.set(rule, byDistance.set(distance, { ...rule, distance }));
    }
    return byDistance.get(distance);
  }

  /** How many generations up the nearest root is, under which one of the selectors matches. Undefined for none. */
  distanceTo(element: NodeId, selectors: readonly Selector[]): number | undefined {
    const { matcher } = this;
    let distance = -1;
    const root = matcher.closest(element, (candidate) => {
      distance++;
      if (!this.isRoot(candidate)) return false;
      this.current = candidate;
      const stop = matcher.closest(element, (at) => at === candidate || matcher.matchesAfresh(this.limits, at));
      return (
        stop === candidate && !matcher.matchesAfresh(this.limits, stop) && matcher.matchesAfresh(selectors, element)
      );
    });
    return root === NONE ? undefined : distance;
  }
}

/** Reads `(roots) to (limits)`. Without roots, the root is the parent of the <style> element. */
export function readScope(
  prelude: string,
  around: Surroundings,
  outer: Scope | undefined,
  owner: NodeId,
): Scope | undefined {
  const { matcher } = around;
  const text = prelude.trim();
  const rootsEnd = text.startsWith('(') ? closingBracket(text, 0) : -1;
  const roots = rootsEnd < 0 ? [] : compileList(text.slice(1, rootsEnd), around);
  const rest = text.slice(rootsEnd + 1).trim();
  const limitText = /^to\s*\((.*)\)$/is.exec(rest)?.[1];
  if (roots === undefined || (rest !== '' && limitText === undefined)) return undefined;

  const scope = new Scope((element) => {
    if (rootsEnd < 0) return element === matcher.tree.parent(owner);
    return outer === undefined ? matcher.matchesAfresh(roots, element) : outer.distanceTo(element, roots) !== undefined;
  }, matcher);
  const inside = { matcher, namespaces: around.namespaces, parent: scope.root, scopeRoot: scope.root };
  const limits = limitText === undefined ? [] : compileList(limitText, inside);
  return limits && Object.assign(scope, { limits });
}

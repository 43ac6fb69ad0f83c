import { addTo, append } from '../collections.js';
import type { Budget } from '../limits.js';
import type { NameId, SelectorNames, Signature } from '../parse/selector-names.js';
import type { Source } from './cascade.js';
import type { Style } from './computed.js';
import type { Scope } from './scope-rule.js';
import type { Selector } from './selectors/selector.js';

/** What `@container` asks of the parent's style. */
export type Condition = (parent: Style | undefined) => boolean;

export interface Rule extends Source {
  readonly selector: Selector;
  /** The tags, classes and ids that the element's ancestors must have between them. */
  readonly ancestors: readonly NameId[];
  readonly condition: Condition | undefined;
  readonly scope: Scope | undefined;
}

/** The names that an element's ancestors have. */
interface Ancestors {
  readonly present: readonly NameId[];
  has(name: NameId): boolean;
  hasAll(names: readonly NameId[]): boolean;
}

const NO_NAMES: readonly NameId[] = [];

export function ancestorNames({ subject }: Selector): readonly NameId[] {
  if (subject.left === undefined) return NO_NAMES;
  const names: NameId[] = [];
  for (let compound = subject; compound.left !== undefined; compound = compound.left) {
    if (compound.combinator !== ' ' && compound.combinator !== '>') continue;
    const { id, classes, tag } = compound.left;
    if (id !== 0) names.push(id);
    for (const name of classes) names.push(name);
    if (tag !== 0) names.push(tag);
  }
  return names;
}

/** With up to this many rules, a bucket is searched from end to end. */
const SHORT_LIST = 8;

/** The rules for one kind of subject. */
export class Bucket {
  size = 0;
  /** Those that ask only for a tag and classes, and so match all elements of a signature or none. */
  plain: Rule[] | undefined = undefined;
  readonly others: Rule[] = [];
  /** Once `others` is long, further rules are filed here by an ancestor that they need. */
  below: Map<NameId, Rule[]> | undefined = undefined;

  add(rule: Rule): void {
    const { ancestors } = rule;
    if (ancestors.length === 0 || this.others.length < SHORT_LIST) {
      this.others.push(rule);
      return;
    }
    const below = (this.below ??= new Map<NameId, Rule[]>());
    addTo(
      below,
      leastUsed(ancestors, (name) => below.get(name)?.length),
      rule,
    );
  }

  /** Adds to `found` the rules, other than the plain ones, whose ancestors are all there. */
  collect(ancestors: Ancestors, found: Rule[], budget: Budget): void {
    const { below } = this;
    collectFrom(this.others, ancestors, found, budget);
    if (below === undefined) return;
    const { present } = ancestors;
    budget.spend(2 * Math.min(below.size, present.length));
    if (below.size > present.length) for (const name of present) collectFrom(below.get(name), ancestors, found, budget);
    else
      for (const name of below.keys()) if (ancestors.has(name)) collectFrom(below.get(name), ancestors, found, budget);
  }
}

function collectFrom(rules: readonly Rule[] | undefined, ancestors: Ancestors, found: Rule[], budget: Budget): void {
  if (rules === undefined) return;
  for (const rule of rules) {
    budget.spend(1 + (rule.ancestors.length >> 3));
    if (ancestors.hasAll(rule.ancestors)) found.push(rule);
  }
}

/** Zero for an empty list. */
function leastUsed(names: readonly NameId[], uses: (name: NameId) => number | undefined): NameId {
  let best = names[0] ?? 0;
  for (let at = 1; at < names.length; at++) if ((uses(names[at]!) ?? 0) < (uses(best) ?? 0)) best = names[at]!;
  return best;
}

function isPlain({ selector, condition, scope }: Rule): boolean {
  const { left, tests, id } = selector.subject;
  return left === undefined && tests.length === 0 && id === 0 && !selector.dynamic && !condition && !scope;
}

/** Files each rule under one thing that its subject must have, so that an element meets few rules. */
export class RuleIndex {
  /** The key zero holds the rules that ask for no name. */
  private readonly byName = new Map<NameId, Bucket>();
  /** By attribute name, then by value. The key `undefined` holds the rules that want no one value. */
  readonly byAttribute: Map<string, Map<string | undefined, Bucket>> = new Map();

  add(rule: Rule): void {
    const { id, classes, attribute, tag } = rule.selector.subject;
    const name = id || (classes.length === 1 ? classes[0]! : leastUsed(classes, (each) => this.byName.get(each)?.size));
    let bucket: Bucket;
    if (name === 0 && attribute !== undefined) {
      const byValue = this.byAttribute.get(attribute[0]) ?? new Map<string | undefined, Bucket>();
      this.byAttribute.set(attribute[0], byValue);
      bucket = bucketFor(byValue, attribute[1]);
    } else {
      bucket = bucketFor(this.byName, name || tag);
    }
    bucket.size++;
    if (isPlain(rule)) bucket.plain = append(bucket.plain, rule);
    else bucket.add(rule);
  }

  /** The buckets for any element, and for the tag and classes of a signature. */
  bucketsOf(signature: Signature, names: SelectorNames): Bucket[] {
    const buckets: Bucket[] = [];
    const start = names.listStart(signature);
    for (let at = start - 1, end = names.listEnd(signature); at < end; at++) {
      const bucket = this.byName.get(at < start ? 0 : names.lists.items[at]!);
      if (bucket !== undefined) buckets.push(bucket);
    }
    return buckets;
  }

  bucketOfId(id: NameId): Bucket | undefined {
    return id === 0 ? undefined : this.byName.get(id);
  }
}

function bucketFor<Key>(buckets: Map<Key, Bucket>, key: Key): Bucket {
  let bucket = buckets.get(key);
  if (bucket === undefined) buckets.set(key, (bucket = new Bucket()));
  return bucket;
}

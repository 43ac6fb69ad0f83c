import type { NameId } from '../../parse/selector-names.js';
import type { NodeId } from '../../parse/tree.js';

export type Test = (element: NodeId) => boolean;

export type Combinator = ' ' | '>' | '+' | '~';

const NOTHING: readonly never[] = [];

/** The part of a selector that describes one element. Compounds are chained from right to left. */
export class Compound {
  /** Zero if any will do. */
  tag: NameId = 0;
  id: NameId = 0;
  classes: readonly NameId[] = NOTHING;
  tests: readonly Test[] = NOTHING;
  /** An attribute that the element must have, and its value in lower case if that is fixed. For the rule index. */
  attribute: readonly [name: string, value: string | undefined] | undefined = undefined;
  /** Whether it holds `:host`, and so matches a shadow root in its host's place. */
  host = false;
  readonly left: Compound | undefined;
  /** How this compound's element relates to that of `left`. */
  readonly combinator: Combinator;
  /** Outcomes of long searches for `left`, by an element that they passed. */
  searches: Map<NodeId, number> | undefined = undefined;

  constructor(left: Compound | undefined, combinator: Combinator) {
    this.left = left;
    this.combinator = combinator;
  }

  addClass(name: NameId): void {
    this.classes = this.classes === NOTHING ? [name] : [...this.classes, name];
  }

  addTest(test: Test): void {
    this.tests = this.tests === NOTHING ? [test] : [...this.tests, test];
  }
}

export interface Selector {
  /** As the sheet writes it. */
  text: string;
  subject: Compound;
  specificity: number;
  /** It can match nothing on this page, because it names an absent class, say, or `:hover`. */
  dead: boolean;
  /** Whether it matches depends on more than the tags, classes and ids of the element and its ancestors. */
  dynamic: boolean;
  /** The pseudo-element that it styles, or ''. */
  pseudoElement: string;
  /** For `::slotted()` and `::part()`: what the styled element must be. */
  target: Test | undefined;
}

export const Specificity = { id: 1 << 20, class: 1 << 10, tag: 1 } as const;

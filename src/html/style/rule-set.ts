import type { Budget } from '../limits.js';
import type { Signature } from '../parse/selector-names.js';
import type { Keyframes } from './animations.js';
import { Block } from './block.js';
import { Origin, type Cascade } from './cascade.js';
import { Layer } from './layers.js';
import { Group } from './properties/longhands.js';
import { ancestorNames, RuleIndex, type Bucket, type Rule } from './rule-index.js';
import { compileList, type Surroundings } from './selectors/compile.js';
import type { Selector } from './selectors/selector.js';

/** All of a rule but its selector. */
export type RuleBody = Pick<Rule, 'declarations' | 'layer' | 'order' | 'condition' | 'scope'>;

/** What a tag and classes decide alone, wherever the element stands. */
export interface SignatureRules {
  readonly cascade: Cascade;
  /** The buckets that have further rules to try. */
  readonly buckets: readonly Bucket[];
}

const RULE_BYTES = 400;

/** Postponed rules are all compiled in one go, so there may be only so many characters of their selectors. */
const MAX_POSTPONED_CHARS = 200_000;

const PSEUDO_MARK = /* @__PURE__ */ Object.assign(new Block([]), { normalGroups: Group.pseudoElements });

/** The rules of one tree: the document's, or a shadow root's. */
export class RuleSet {
  readonly elements: RuleIndex = new RuleIndex();
  readonly bySignature: Map<Signature, SignatureRules> = new Map();
  /** Rules that reach across a shadow boundary: `:host`, `::slotted()` and `::part()`. */
  readonly crossing: Rule[] = [];
  /** By name. */
  readonly keyframes: Map<string, Keyframes> = new Map();
  readonly rootLayer: Layer = new Layer();
  /** Whether any `::before` or `::after` might hold words. */
  generatesText = false;
  /** Whether any `::marker` is given a `content`. */
  setsMarkers = false;
  /** The sheets that were read into it. */
  readonly sheets: Set<{ readonly css: string }> = new Set();
  private readonly pseudoIndex = new RuleIndex();
  private readonly budget: Budget;
  private readonly postponed: (readonly [selectors: string, around: Surroundings, body: RuleBody])[] = [];
  private postponedChars = 0;

  constructor(budget: Budget) {
    this.budget = budget;
  }

  /** The rules for pseudo-elements. Most pages never need them. */
  get pseudoElements(): RuleIndex {
    while (this.postponed.length > 0) this.addWordless(...this.postponed.pop()!);
    return this.pseudoIndex;
  }

  /** Leaves the adding of some pseudo-element rules until they are needed. */
  postpone(selectors: string, around: Surroundings, body: RuleBody): void {
    if ((this.postponedChars += selectors.length) > MAX_POSTPONED_CHARS) this.addWordless(selectors, around, body);
    else this.postponed.push([selectors, around, body]);
  }

  private addWordless(selectors: string, around: Surroundings, body: RuleBody): void {
    this.add(compileList(selectors, around) ?? [], body, false);
  }

  /** `hasWords` says that the rule's `content` might hold words. */
  add(
    selectors: readonly Selector[],
    { declarations, layer, order, condition, scope }: RuleBody,
    hasWords: boolean,
  ): void {
    for (const selector of selectors) {
      this.budget.spend(1);
      if (selector.dead) continue;
      const ancestors = ancestorNames(selector);
      this.budget.spend(24 + 4 * ancestors.length);
      this.budget.retain(RULE_BYTES + 8 * ancestors.length);
      const { pseudoElement, specificity } = selector;
      const inner = pseudoElement === 'slotted' || (selector.subject.host && pseudoElement === '');
      const origin = inner ? Origin.innerSheet : pseudoElement === 'part' ? Origin.outerSheet : Origin.sheet;
      const ruleWith = (block: Rule['declarations']): Rule => ({
        origin,
        layer,
        specificity,
        order,
        declarations: block,
        selector,
        ancestors,
        condition,
        scope,
      });
      const rule = ruleWith(declarations);
      if (origin !== Origin.sheet) {
        this.crossing.push(rule);
      } else if (pseudoElement === '') {
        this.elements.add(rule);
      } else {
        this.pseudoIndex.add(rule);
        if (pseudoElement === 'marker' || (!hasWords && (pseudoElement === 'before' || pseudoElement === 'after')))
          continue;
        this.generatesText ||= hasWords;
        this.elements.add(ruleWith(PSEUDO_MARK));
      }
    }
  }
}

import { append, Children } from '../collections.js';
import type { Budget } from '../limits.js';
import { asciiLower } from '../parse/characters.js';
import type { DocumentIndex } from '../parse/document-index.js';
import { DOCUMENT, HTML, NONE, type NodeId, type Tree } from '../parse/tree.js';
import { Animations } from './animations.js';
import { hasStates } from './attribute-styles.js';
import { Cascade } from './cascade.js';
import { Style, type StyleContext } from './computed.js';
import { AttributeSources, browserSource, isStyling, tagSource, type InlineStylePolicy } from './fixed-sources.js';
import { AncestorFilter, Lineage, NO_RULES } from './lineage.js';
import type { PageRules } from './page-rules.js';
import { Group } from './properties/longhands.js';
import type { Bucket, Rule, RuleIndex } from './rule-index.js';
import type { RuleSet, SignatureRules } from './rule-set.js';
import type { Matcher } from './selectors/match.js';

export interface Styled {
  readonly element: NodeId;
  readonly lineage: Lineage;
  readonly style: Style;
}

// What an attribute of some name can do.
const KNOWN = 1;
const IS_STYLING = 2;
const IS_SELECTED = 4;

const LINEAGE_BYTES = 200;
const STYLE_BYTES = 600;

/** Computes styles. An element can be styled at any time, given its parent's style. */
export class Styler {
  readonly index: DocumentIndex;
  readonly matcher: Matcher;
  readonly budget: Budget;
  /** Whether any `::before` or `::after` might hold words. */
  readonly generatesText: boolean;
  private readonly tree: Tree;
  private readonly context: StyleContext;
  private readonly rulesByRoot: ReadonlyMap<NodeId, RuleSet>;
  private readonly selectedAttributes: ReadonlySet<string>;
  private readonly attributes: AttributeSources;
  private readonly animations: Animations;
  private readonly ancestors: AncestorFilter;
  private readonly emptyCascade: Cascade;
  /** By element type. Each has a cascade of its own, so that a style knows what it belongs to. */
  private readonly tagCascades = new Map<number, Cascade>();
  /** By the number of an attribute's name. */
  private readonly attributeRoles: Uint8Array;
  /** For parents other than the one that is inherited from: roots, hosts of slotted elements, and SVG definitions. */
  private readonly sideLineages = new Map<NodeId, Lineage>();
  /** Filled and emptied for each new lineage. */
  private readonly candidates: Rule[] = [];
  private styleCount = 0;

  constructor(rules: PageRules, allowsInline?: InlineStylePolicy) {
    const { matcher, declarations, variables } = rules;
    const { index, tree, budget } = matcher;
    this.index = index;
    this.tree = tree;
    this.matcher = matcher;
    this.budget = budget;
    this.context = { tree, viewport: variables.viewport, budget, variables };
    this.rulesByRoot = rules.byRoot;
    const sets = [...new Set(rules.byRoot.values())];
    this.generatesText = sets.some((set) => set.generatesText);
    this.selectedAttributes = new Set(sets.flatMap((set) => [...set.elements.byAttribute.keys()]));
    this.attributes = new AttributeSources(index, declarations, budget, allowsInline);
    this.animations = new Animations(declarations, budget);
    this.ancestors = new AncestorFilter(index, budget);
    this.emptyCascade = new Cascade(budget);
    this.attributeRoles = tree.arena.bytes(tree.names.length);
  }

  /**
   * `parent` is what the element inherits from: for a slotted element, its slot. `forcedCss` must be the library's own
   * text. It counts as the browser's, so what it marks `!important` overrides all of the page's styles.
   */
  styleOf(element: NodeId, parent: Styled | undefined, forcedCss?: string): Styled {
    const { tree } = this;
    const lineage = this.lineageOf(element, parent);
    let { cascade } = lineage;
    if (lineage.undecided.length > 0) cascade = this.addMatching(cascade, lineage.undecided, element, parent?.style);
    for (let at = tree.attributesStart(element), end = tree.attributesEnd(element); at < end; at++) {
      const role = (this.attributeRoles[tree.attributeNameId(at)] ||= this.roleOf(tree.attributeName(at)));
      if (role & IS_STYLING) cascade = this.attributes.addAttribute(cascade, element, at);
      if (role & IS_SELECTED) {
        const rules = this.findByAttribute(lineage.rules.elements, at, element, lineage);
        cascade = this.addMatching(cascade, rules, element, parent?.style);
      }
    }
    if (lineage.hasStates) cascade = this.attributes.addState(cascade, element);
    if (parent === undefined) cascade = this.attributes.addColorScheme(cascade, element);
    if (this.rulesByRoot.size > 1) cascade = this.addCrossing(cascade, element, lineage, parent);
    if (forcedCss !== undefined) cascade = cascade.with(browserSource(forcedCss));
    let style = lineage.lastStyle;
    if (style === undefined || lineage.lastCascade !== cascade || style.parent !== parent?.style) {
      style = this.compute(cascade, parent?.style, element, false, lineage.rules);
      // A style that is not shared may depend on the element's attributes.
      lineage.lastStyle = style.id < 0 ? undefined : style;
      lineage.lastCascade = cascade;
    }
    return { element, lineage, style };
  }

  /** The style of a pseudo-element. Undefined if nothing styles it. `browserCss` is the browser's own for it. */
  pseudoStyleOf({ element, lineage, style }: Styled, name: string, browserCss: string = ''): Style | undefined {
    const { tree, emptyCascade } = this;
    const index = lineage.rules.pseudoElements;
    const rules = (lineage.pseudoRules ??= this.findPseudoRules(index, lineage));
    this.budget.spend(4 + rules.length + tree.attributeCount(element));
    let cascade = browserCss === '' ? emptyCascade : emptyCascade.with(browserSource(browserCss));
    cascade = this.addMatching(cascade, rules, element, style, name);
    for (let at = tree.attributesStart(element); index.byAttribute.size > 0 && at < tree.attributesEnd(element); at++)
      cascade = this.addMatching(cascade, this.findByAttribute(index, at, element, lineage), element, style, name);
    return cascade === emptyCascade ? undefined : this.compute(cascade, style, element, true, lineage.rules);
  }

  private roleOf(name: string): number {
    return (
      KNOWN | (isStyling(name) ? IS_STYLING : 0) | (this.selectedAttributes.has(asciiLower(name)) ? IS_SELECTED : 0)
    );
  }

  private lineageOf(element: NodeId, parent: Styled | undefined): Lineage {
    const treeParent = this.tree.parent(element);
    const outer = treeParent === parent?.element ? parent.lineage : this.sideLineage(treeParent, parent?.lineage);
    const id = this.matcher.wantedIdOf(element);
    const known = id === 0 ? outer.findChild(this.index.names.signatures[element]!) : undefined;
    return known ?? this.createLineage(element, id, outer);
  }

  private createLineage(element: NodeId, id: number, outer: Lineage): Lineage {
    const { matcher, budget, ancestors, candidates: found } = this;
    const { rules } = outer;
    const signature = this.index.names.signatures[element]!;
    const { cascade, buckets } = rules.bySignature.get(signature) ?? this.matchSignature(element, rules);
    const lineage = new Lineage(outer, outer.root, rules, cascade);
    lineage.signature = signature;
    lineage.id = id;
    lineage.hasStates = hasStates(this.tree.tag(element));
    budget.spend(4 + buckets.length);

    if (buckets.length > 0 || id !== 0) ancestors.moveTo(outer);
    for (const bucket of buckets) bucket.collect(ancestors, found, budget);
    rules.elements.bucketOfId(id)?.collect(ancestors, found, budget);
    let undecided: Rule[] | undefined;
    while (found.length > 0) {
      const rule = found.pop()!;
      if (!rule.selector.dynamic && rule.condition === undefined && rule.scope === undefined) {
        if (matcher.matches(rule.selector, element)) lineage.cascade = lineage.cascade.with(rule);
      } else if (matcher.hasNames(rule.selector.subject, signature)) {
        undecided = append(undecided, rule);
      }
    }
    if (undecided !== undefined) lineage.undecided = undecided;
    if (id === 0 && budget.mayCache(LINEAGE_BYTES + 12 * lineage.undecided.length)) outer.addChild(lineage);
    return lineage;
  }

  private matchSignature(element: NodeId, rules: RuleSet): SignatureRules {
    const { matcher, budget } = this;
    const { names } = this.index;
    const signature = names.signatures[element]!;
    const buckets = rules.elements.bucketsOf(signature, names);
    let cascade = this.tagCascade(element);
    budget.spend(2 * (names.listEnd(signature) - names.listStart(signature)));
    let withOthers: Bucket[] | undefined;
    for (const bucket of buckets) {
      const { plain } = bucket;
      if (bucket.others.length > 0) withOthers = append(withOthers, bucket);
      if (plain === undefined) continue;
      for (const rule of plain) if (matcher.matches(rule.selector, element)) cascade = cascade.with(rule);
    }
    const matched = { cascade, buckets: withOthers ?? [] };
    if (budget.mayCache(LINEAGE_BYTES + 8 * buckets.length)) rules.bySignature.set(signature, matched);
    return matched;
  }

  private findPseudoRules(index: RuleIndex, lineage: Lineage): Rule[] {
    const { ancestors, budget } = this;
    const found: Rule[] = [];
    const buckets = index.bucketsOf(lineage.signature, this.index.names);
    const ofId = index.bucketOfId(lineage.id);
    if (ofId !== undefined) buckets.push(ofId);
    for (const bucket of buckets) {
      for (const rule of bucket.plain ?? NO_RULES) found.push(rule);
      if (bucket.others.length === 0) continue;
      ancestors.moveTo(lineage);
      bucket.collect(ancestors, found, budget);
    }
    budget.spend(4 * found.length);
    return found;
  }

  private findByAttribute(index: RuleIndex, attribute: number, element: NodeId, lineage: Lineage): readonly Rule[] {
    const { ancestors, budget, tree } = this;
    const name = tree.attributeName(attribute);
    const byValue = index.byAttribute.get(tree.namespace(element) === HTML ? name : asciiLower(name));
    if (byValue === undefined) return NO_RULES;
    const found: Rule[] = [];
    ancestors.moveTo(lineage.parent);
    const anyValue = byValue.get(undefined);
    anyValue?.collect(ancestors, found, budget);
    if (byValue.size > (anyValue ? 1 : 0)) {
      const value = tree.attributeValue(attribute);
      budget.spend(4 + (value.length >> 3));
      byValue.get(value.toLowerCase())?.collect(ancestors, found, budget);
    }
    return found;
  }

  private compute(
    cascade: Cascade,
    parent: Style | undefined,
    element: NodeId,
    isPseudo: boolean,
    rules: RuleSet,
  ): Style {
    let style = parent?.children?.get(cascade);
    if (style !== undefined) return style;
    this.budget.spend(24);
    style = new Style(this.context, cascade, parent, element, isPseudo);
    if (cascade.groups & Group.animation && style.display.outer !== 'none') {
      const frames = this.animations.restingFrames(style, rules.keyframes);
      const atRest = frames.reduce((sum, frame) => sum.with(frame), cascade);
      if (atRest !== cascade) style = new Style(this.context, atRest, parent, element, isPseudo);
    }
    if (parent !== undefined && (cascade.groups & Group.attributes) === 0 && this.budget.mayCache(STYLE_BYTES)) {
      style.id = this.styleCount++;
      (parent.children ??= new Children()).set(cascade, style);
    }
    return style;
  }

  private addMatching(
    start: Cascade,
    rules: readonly Rule[],
    element: NodeId,
    parent: Style | undefined,
    pseudoElement?: string,
  ): Cascade {
    let cascade = start;
    for (const rule of rules) {
      if (pseudoElement !== undefined && rule.selector.pseudoElement !== pseudoElement) continue;
      const source =
        rule.scope === undefined
          ? this.matcher.matches(rule.selector, element) && rule
          : rule.scope.match(rule, element);
      if (source && rule.condition?.(parent) !== false) cascade = cascade.with(source);
    }
    return cascade;
  }

  /** Adds `:host` rules from the element's shadow tree, `::slotted` from its slot's, and `::part` from its host's. */
  private addCrossing(start: Cascade, element: NodeId, { root }: Lineage, parent: Styled | undefined): Cascade {
    const { tree } = this;
    let cascade = start;
    const add = (rules: RuleSet, pseudoElement: string, subject: NodeId): void => {
      this.budget.spend(rules.crossing.length);
      for (const rule of rules.crossing) {
        const { selector } = rule;
        if (selector.pseudoElement !== pseudoElement || selector.target?.(element) === false) continue;
        if (this.matcher.matches(selector, subject)) cascade = cascade.with(rule);
      }
    };
    const shadowRoot = tree.shadowRoot(element);
    if (shadowRoot !== NONE) add(this.rulesByRoot.get(shadowRoot)!, '', shadowRoot);
    if (parent !== undefined && parent.element !== tree.parent(element) && tree.is(parent.element, 'slot'))
      add(parent.lineage.rules, 'slotted', parent.element);
    const host = tree.parent(root);
    if (host !== NONE && tree.has(element, 'part')) add(this.rulesByRoot.get(this.rootOf(host))!, 'part', host);
    return cascade;
  }

  private tagCascade(element: NodeId): Cascade {
    const { tree } = this;
    let cascade = this.tagCascades.get(tree.type(element));
    if (cascade === undefined) {
      const source = tagSource(tree.tag(element), tree.namespace(element));
      cascade = new Cascade(this.budget);
      if (source !== undefined) cascade = cascade.with(source);
      this.tagCascades.set(tree.type(element), cascade);
    }
    return cascade;
  }

  private rootOf(node: NodeId): NodeId {
    return this.rulesByRoot.size === 1 ? DOCUMENT : this.matcher.closest(node, (at) => this.tree.isRoot(at));
  }

  /** The ancestors that a selector sees from there are among those of `above`, which is all that the filter needs. */
  private sideLineage(treeParent: NodeId, above: Lineage | undefined): Lineage {
    let lineage = this.sideLineages.get(treeParent);
    if (lineage === undefined) {
      const root = this.rootOf(treeParent);
      this.budget.retain(LINEAGE_BYTES);
      lineage = new Lineage(above, root, this.rulesByRoot.get(root)!, this.emptyCascade);
      this.sideLineages.set(treeParent, lineage);
    }
    return lineage;
  }
}

import { append } from '../../collections.js';
import { checkCssDepth, refuseAsTooComplex } from '../../limits.js';
import { asciiLower } from '../../parse/characters.js';
import { NameKind } from '../../parse/selector-names.js';
import { HTML, NAMESPACE_URLS, NONE } from '../../parse/tree.js';
import { keepShape } from '../../shapes.js';
import { IDLE_PSEUDO_CLASSES, PSEUDO_ELEMENTS } from '../browser-features.js';
import { decodeEscapes, splitOnCommas } from '../lexer.js';
import { attributeTest, parseAttributeSelector } from './attributes.js';
import type { Matcher } from './match.js';
import { positionTest } from './positions.js';
import { Compound, Specificity, type Combinator, type Selector, type Test } from './selector.js';
import { stateTest } from './states.js';
import { SelectorReader, type PartKind } from './syntax.js';

/** Where a selector stands. */
export interface Surroundings {
  readonly matcher: Matcher;
  /** The selectors of the enclosing rule or `@scope`, for `&`. */
  readonly parent?: readonly Selector[] | undefined;
  /** The root of the enclosing `@scope`, for `:scope`. */
  readonly scopeRoot?: readonly Selector[] | undefined;
  /** From `@namespace`, by prefix. The default has the prefix ''. */
  readonly namespaces?: ReadonlyMap<string, string> | undefined;
}

/** A list is compiled in one go, so it has to be short. The longest real ones, which preprocessors make, have a fifth. */
const MAX_LIST_CHARS = 500_000;

const STEPS_PER_PART = 16;
const BYTES_PER_PART = 100;
const BYTES_PER_TEST = 200;

/** Pseudo-elements whose styles can hide or show text. */
const STYLED_PSEUDO_ELEMENTS = /^(?:before|after|first-line|marker|placeholder|details-content|slotted|part)$/;

/** Undefined if any selector of the list is invalid, since that voids the whole rule. */
export function compileList(text: string, around: Surroundings): Selector[] | undefined {
  if (text.length > MAX_LIST_CHARS) refuseAsTooComplex('one of its CSS rules is too long');
  let selectors: Selector[] | undefined;
  for (const part of splitOnCommas(text)) {
    const { relatives } = around.matcher;
    const known = relatives.length;
    const selector = new Compiler(around, 0, false).compile(around.parent ? anchorToParent(part) : part, false);
    if (relatives.length > known && (selector?.dead !== false || around.scopeRoot)) relatives.length = known;
    if (selector === undefined) return undefined;
    selectors = append(selectors, selector);
  }
  return selectors;
}

/** A nested selector that does not mention its parent is relative to it. */
function anchorToParent(text: string): string {
  const mentions = /&|:scope\b/i.test(text.replace(/\\.|"[^"]*"?|'[^']*'?/g, ''));
  return /^\s*$/.test(text) || (mentions && !/^\s*[>+~]/.test(text)) ? text : `& ${text}`;
}

class Compiler {
  private readonly around: Surroundings;
  private readonly depth: number;
  private readonly insideHas: boolean;
  private readonly selector: Selector = {
    text: '',
    subject: new Compound(undefined, ' '),
    specificity: 0,
    dead: false,
    dynamic: false,
    pseudoElement: '',
    target: undefined,
  };

  constructor(around: Surroundings, depth: number, insideHas: boolean) {
    this.around = around;
    this.depth = depth;
    this.insideHas = insideHas;
    keepShape(this);
  }

  /** A `relative` selector may open with a combinator, which its leftmost compound then keeps. */
  compile(text: string, relative: boolean): Selector | undefined {
    const { selector } = this;
    const { budget } = this.around.matcher;
    budget.spend(STEPS_PER_PART + (text.length >> 1));
    const part = new SelectorReader(text);
    selector.text = text;
    let empty = true;
    let length = this.depth;
    for (let kind = part.next(); kind !== 'end'; kind = part.next()) {
      if (kind === undefined) return undefined;
      budget.spend(STEPS_PER_PART);
      if (kind !== 'combinator') {
        if (!this.add(kind, part, empty)) return undefined;
        empty = false;
        continue;
      }
      if (selector.pseudoElement !== '' || (empty && !relative)) return undefined;
      checkCssDepth(++length);
      selector.subject = new Compound(empty ? undefined : selector.subject, part.name as Combinator);
      selector.dynamic ||= part.name === '+' || part.name === '~';
      empty = true;
    }
    if (!selector.dead) budget.retain(BYTES_PER_PART * (part.count + 1));
    return this.depth > 0 && selector.pseudoElement !== '' ? undefined : selector;
  }

  /** False if the part is invalid here. */
  private add(kind: PartKind, { name, hash, argument }: SelectorReader, first: boolean): boolean {
    const { selector } = this;
    const { subject } = selector;
    const { matcher, namespaces } = this.around;
    if (kind === 'pseudo-element') return this.addPseudoElement(name, argument);
    if (kind === 'pseudo-class') {
      // What follows a pseudo-element is a state of it, such as :hover.
      selector.dead ||= selector.pseudoElement !== '';
      if (!selector.dead) matcher.budget.retain(BYTES_PER_TEST * (argument === undefined ? 1 : 4));
      return this.addPseudoClass(name, argument);
    }
    if (selector.pseudoElement !== '') return false;
    if (kind === 'tag') return first && this.addTag(name, hash, argument);
    if (first && namespaces?.size && namespaces.has('')) selector.dead ||= namespaces.get('') !== NAMESPACE_URLS[HTML];
    selector.specificity += kind === 'id' ? Specificity.id : Specificity.class;
    if (kind === 'attribute') return this.addAttribute(argument!);
    const found = kind === 'id' ? matcher.askForId(name) : matcher.names.find(NameKind.class, name, hash);
    if (found === 0) selector.dead = true;
    else if (kind === 'class') subject.addClass(found);
    else selector.dead ||= (subject.id ||= found) !== found;
    return true;
  }

  /** `name` is empty for any tag. */
  private addTag(name: string, hash: number, prefix: string | undefined): boolean {
    const { selector } = this;
    const { matcher, namespaces } = this.around;
    const url = prefix === '*' || !namespaces?.size ? undefined : namespaces.get(prefix ?? '');
    if (prefix === '') selector.dead = true;
    else if (url !== undefined) this.addTest((element) => NAMESPACE_URLS[matcher.tree.namespace(element)] === url);
    else if (prefix !== undefined && prefix !== '*') return false;
    if (name !== '') {
      selector.subject.tag =
        matcher.names.find(NameKind.tag, name, hash) || matcher.names.find(NameKind.tag, asciiLower(name), hash);
      selector.dead ||= selector.subject.tag === 0;
      selector.specificity += Specificity.tag;
    }
    return true;
  }

  private addAttribute(text: string): boolean {
    const { selector } = this;
    const { matcher } = this.around;
    const wanted = parseAttributeSelector(text);
    if (wanted === undefined) return false;
    const name = asciiLower(wanted.name);
    selector.dead ||= !matcher.mayHaveAttribute(name);
    if (name !== 'class') {
      selector.dynamic = true;
      selector.subject.attribute ??= [name, wanted.operator === '=' ? wanted.value.toLowerCase() : undefined];
    }
    return this.addTest(attributeTest(wanted, matcher.tree, matcher.budget));
  }

  private addPseudoElement(name: string, argument: string | undefined): boolean {
    const { selector } = this;
    selector.dead ||= selector.pseudoElement !== '' || !STYLED_PSEUDO_ELEMENTS.test(name);
    selector.pseudoElement = name;
    selector.specificity += Specificity.tag;
    if (name === 'part') {
      const wanted = (argument ?? '').trim().split(/\s+/).map(decodeEscapes);
      selector.target = (element) => wanted.every((part) => this.around.matcher.partsOf(element).includes(part));
    } else if (name === 'slotted') {
      const [slotted, extra] = this.nested(argument ?? '') ?? [];
      if (slotted === undefined || extra !== undefined || slotted.subject.left !== undefined) return false;
      selector.target = this.anyOf([slotted]);
      selector.specificity += slotted.specificity;
    }
    return PSEUDO_ELEMENTS.has(name) || name.startsWith('-webkit-');
  }

  private addPseudoClass(name: string, argument: string | undefined): boolean {
    const { selector, around } = this;
    if (argument !== undefined && /^(?:|is|where|-webkit-any)$/.test(name)) {
      if (name === '' && around.parent === undefined) return this.addTest(stateTest('root', undefined, around.matcher));
      const list = name === '' ? around.parent! : this.nested(argument, { forgiving: true })!;
      if (name !== 'where') selector.specificity += highestSpecificity(list);
      return this.addAlternatives(list);
    }
    if (name === 'not' || name === 'has') {
      const list =
        name === 'has' && this.insideHas ? undefined : this.nested(argument ?? '', { relative: name === 'has' });
      if (list === undefined) return false;
      selector.specificity += highestSpecificity(list);
      const live = list.filter((each) => !each.dead);
      selector.dynamic ||= name === 'has' || live.some((each) => each.dynamic);
      if (name === 'has') {
        selector.dead ||= live.length === 0;
        for (const each of live) around.matcher.relatives.push(each);
        return this.addTest((element) => live.some((each) => around.matcher.has(each, element)));
      }
      const test = this.anyOf(live);
      // What can match nothing on this page rules nothing out.
      return live.length === 0 || this.addTest((element) => !test(element));
    }
    selector.specificity += Specificity.class;
    if (name === 'scope' && around.scopeRoot !== undefined) return this.addAlternatives(around.scopeRoot);
    if (name === 'host' || name === 'host-context') return this.addHost(name, argument);
    if (IDLE_PSEUDO_CLASSES.has(name)) return (selector.dead = true);
    // Filed under its tag, the rule is not tried on every element.
    if (name === 'root') selector.subject.tag ||= around.matcher.names.find(NameKind.tag, 'html');
    else selector.dynamic = true;

    const [, formula = argument, filterText] = /^(.{0,100}?)\sof(?![\w-])(.*)$/is.exec(argument ?? '') ?? [];
    const filter = filterText === undefined ? undefined : this.nested(filterText);
    if (filterText !== undefined && (filter === undefined || !name.endsWith('child'))) return false;
    selector.specificity += highestSpecificity(filter ?? []);
    return this.addTest(
      positionTest(name, formula, filter && this.anyOf(filter), around.matcher) ??
        stateTest(name, argument, around.matcher),
    );
  }

  /** The selector is tested against the shadow root, whose parent is the host. */
  private addHost(name: string, argument: string | undefined): boolean {
    const { selector } = this;
    selector.subject.host = selector.dynamic = true;
    if (argument === undefined) return name === 'host';
    const list = this.nested(argument);
    if (list === undefined) return false;
    selector.specificity += highestSpecificity(list);
    const test = this.anyOf(list);
    const { matcher } = this.around;
    return this.addTest((root) => {
      const host = matcher.tree.parent(root);
      return name === 'host' ? test(host) : matcher.closest(host, test) !== NONE;
    });
  }

  private addAlternatives(list: readonly Selector[]): boolean {
    const { selector } = this;
    const { subject } = selector;
    const live = list.filter((each) => !each.dead && each.pseudoElement === '');
    this.around.matcher.budget.spend(4 * list.length);
    selector.dead ||= live.length === 0;
    selector.dynamic ||= live.some((each) => each.dynamic);
    if (live.length === 1) {
      // With one alternative, what it asks of the element is known, and the rule can be filed under that.
      const only = live[0]!.subject;
      subject.tag ||= only.tag;
      subject.id ||= only.id;
      subject.attribute ??= only.attribute;
      subject.host ||= only.host;
      if (only.classes[0] !== undefined) subject.addClass(only.classes[0]);
    }
    return this.addTest(this.anyOf(live));
  }

  private addTest(test: Test | undefined): boolean {
    if (test !== undefined) this.selector.subject.addTest(test);
    return test !== undefined;
  }

  private anyOf(list: readonly Selector[]): Test {
    const { matcher } = this.around;
    return (element) => list.some((each) => !each.dead && matcher.matches(each, element));
  }

  private nested(text: string, { forgiving = false, relative = false } = {}): Selector[] | undefined {
    checkCssDepth(this.depth * 4);
    const list = splitOnCommas(text).map((part) =>
      new Compiler(this.around, this.depth + 1, this.insideHas || relative).compile(part, relative),
    );
    return forgiving || !list.includes(undefined) ? list.filter((each) => each !== undefined) : undefined;
  }
}

function highestSpecificity(list: readonly Selector[]): number {
  return list.reduce((highest, { specificity }) => Math.max(highest, specificity), 0);
}

import { lookUp, type Children } from '../collections.js';
import type { Budget } from '../limits.js';
import { HTML, SVG, type Namespace, type NodeId, type Tree } from '../parse/tree.js';
import type { Cascade, Specified, Subject } from './cascade.js';
import { BLACK, toColor, WHITE, type Rgba } from './color.js';
import { containerSize, type Room } from './container-size.js';
import { displayOf, INLINE, type Display } from './display.js';
import { DEFAULT_FONT_PX, evaluate, LENGTH, type Metrics, type Viewport } from './math.js';
import { Css, Group, type Longhand } from './properties/longhands.js';
import { FONT_SIZE_KEYWORDS } from './user-agent.js';
import { hasWord, onlyWord, wordOf, type Values } from './values.js';
import { Variables, type VariableContext } from './variables.js';

/** What every style of one page shares. */
export interface StyleContext {
  readonly tree: Tree;
  readonly viewport: Viewport;
  readonly budget: Budget;
  readonly variables: VariableContext;
}

/** How white space is shown: collapsed, collapsed but for line ends, or kept. */
export type Spacing = 'collapse' | 'lines' | 'keep';

const LONG_CLIMB = 32;

/**
 * The computed style of an element. Elements with the same cascade and the same parent style share one.
 * The first tier, which every box needs, is worked out at once: display, visibility, type size, colour and white space.
 * All else is looked up in the cascade, and so parsed, only when it is asked for.
 */
export class Style implements Metrics, Subject {
  /** Counts from 0 within a page, for tables beside the styles. It stays -1 for a style that is not shared. */
  id = -1;
  readonly parent: Style | undefined;
  readonly cascade: Cascade;
  readonly tag: string;
  readonly namespace: Namespace;
  readonly variables: Variables;
  readonly viewport: Viewport;
  readonly container: Viewport | undefined;
  /** Its size, if it is a size container. */
  readonly ownSize: Viewport | undefined = undefined;
  /** The property groups that are declared on the element itself. */
  readonly groups: number;
  /** The groups that are declared on it or on any ancestor. */
  readonly groupsAbove: number;
  /** The families of `Declares` that are declared on it. */
  readonly declares: number;
  /** Like `groupsAbove`, for the bits of longhands. */
  readonly bitsAbove: number;
  readonly rightToLeft: boolean;
  readonly fontSize: number;
  readonly rootFontSize: number;
  readonly darkScheme: boolean;
  readonly color: Rgba;
  readonly spacing: Spacing;
  readonly position: string = 'static';
  display: Display = INLINE;
  visible: boolean;
  /** Known once a size container at or below it has asked. */
  room: Room | undefined = undefined;
  /** The styles of children, by their cascade. */
  children: Children<Cascade, Style> | undefined = undefined;

  /** Inherited values that had to be looked for far above. */
  inheritedValues: Map<Longhand, Values | undefined> | undefined = undefined;
  readonly budget: Budget;

  /** `element` is the one that is styled, or whose pseudo-element is. */
  constructor(context: StyleContext, cascade: Cascade, parent: Style | undefined, element: NodeId, isPseudo: boolean) {
    const { groups } = cascade;
    this.parent = parent;
    this.cascade = cascade;
    this.budget = context.budget;
    this.tag = isPseudo ? 'span' : context.tree.tag(element);
    this.namespace = isPseudo ? HTML : context.tree.namespace(element);
    this.viewport = context.viewport;
    this.container = parent?.ownSize ?? parent?.container;
    this.groups = groups;
    this.groupsAbove = groups | (parent?.groupsAbove ?? 0);
    this.declares = cascade.declares;
    this.bitsAbove = cascade.bits | (parent?.bitsAbove ?? 0);
    const outer = parent?.variables ?? new Variables(context.variables);
    this.variables = outer.child(groups & (Group.variables | Group.attributes) ? cascade : undefined, element);

    // All is inherited first. Relative values refer to the parent's, and the methods then meet objects of one shape.
    this.rightToLeft = parent?.rightToLeft ?? false;
    this.fontSize = parent?.fontSize ?? DEFAULT_FONT_PX;
    this.rootFontSize = parent?.rootFontSize ?? DEFAULT_FONT_PX;
    this.darkScheme = parent?.darkScheme ?? false;
    this.color = parent?.color ?? BLACK;
    this.visible = parent?.visible ?? true;
    this.spacing = parent?.spacing ?? 'collapse';

    if (groups & Group.writing) this.rightToLeft = this.word(Css.direction) === 'rtl';
    if (groups & Group.fontSize) this.fontSize = this.computeFontSize();
    if (parent === undefined) this.rootFontSize = this.fontSize;
    const scheme = groups & Group.ink ? this.own(Css.colorScheme) : 'inherit';
    if (scheme !== 'inherit') this.darkScheme = hasWord(scheme, 'dark') && !hasWord(scheme, 'light');
    const initialColor = this.darkScheme ? WHITE : BLACK;
    if (parent === undefined) this.color = initialColor;
    const color = groups & Group.color ? this.own(Css.color) : 'inherit';
    if (color !== 'inherit') this.color = toColor(color?.[0], this.color, this.darkScheme) ?? initialColor;
    const visibility = groups & Group.visibility ? this.own(Css.visibility) : 'inherit';
    if (visibility !== 'inherit') this.visible = (onlyWord(visibility) || 'visible') === 'visible';
    const whiteSpace = groups & Group.whiteSpace ? this.own(Css.whiteSpace) : 'inherit';
    if (whiteSpace !== 'inherit') this.spacing = spacingOf(whiteSpace);

    const isPlaced = (groups & Group.position) !== 0;
    if (isPlaced && !this.insideSvg) this.position = this.word(Css.position) || 'static';
    const blockified = parent === undefined || (isPlaced && (this.outOfFlow || this.floats));
    this.display = displayOf(this.get(Css.display), parent?.display, blockified, this.tag, this.namespace);
    if (groups & Group.containment) this.ownSize = containerSize(this);
  }

  /** Shapes and text inside an SVG are not laid out as boxes. */
  get insideSvg(): boolean {
    return this.namespace === SVG && this.tag !== 'svg';
  }

  get hasBox(): boolean {
    return this.display.outer !== 'contents' && !this.insideSvg;
  }

  get floats(): boolean {
    return (this.word(Css.float) || 'none') !== 'none';
  }

  get outOfFlow(): boolean {
    return this.position === 'absolute' || this.position === 'fixed';
  }

  /** Whether this styles the page's <html> or <body>. */
  get isRootOrBody(): boolean {
    const { parent } = this;
    return parent === undefined || (this.tag === 'body' && this.namespace === HTML && parent.parent === undefined);
  }

  /** Undoes `display: none` and `visibility: hidden`. It must come before any child is styled. */
  reveal(): void {
    this.visible = true;
    if (this.display.outer === 'none') this.display = { outer: 'block', inner: 'flow' };
  }

  /** The value of a longhand, after inheritance. Undefined for its initial value. */
  get(longhand: Longhand): Values | undefined {
    if (((longhand.inherited ? this.groupsAbove : this.groups) & longhand.group) === 0) return undefined;
    if ((this.bitsAbove & longhand.bit) === 0) return undefined;
    const value = this.own(longhand);
    return value === 'inherit' ? this.inherit(longhand) : value;
  }

  /** The value that is set on this very element. Undefined if it is inherited. */
  declared(longhand: Longhand): Values | undefined {
    const value = this.own(longhand);
    return value === 'inherit' ? undefined : value;
  }

  /** The keyword that a longhand has, or ''. */
  word(longhand: Longhand): string {
    return onlyWord(this.get(longhand));
  }

  /** A length in pixels, with `whole` as 100%. NaN for `auto`, or a percentage of something unknown. */
  pixels(longhand: Longhand, whole: number): number {
    return evaluate(this.get(longhand)?.[0], LENGTH, this, whole);
  }

  /** A colour, with `currentcolor` resolved. Undefined for the initial value, and for `none`. */
  colorOf(longhand: Longhand): Rgba | undefined {
    return toColor(this.get(longhand)?.[0], this.color, this.darkScheme);
  }

  private own(longhand: Longhand): Specified {
    return this.cascade.specified(longhand, this);
  }

  private inherit(longhand: Longhand): Values | undefined {
    let value: Specified = 'inherit';
    let steps = 0;
    for (let at = this.parent; at !== undefined && value === 'inherit'; at = at.parent, steps++) {
      value = at.inheritedValues?.has(longhand) ? at.inheritedValues.get(longhand) : at.own(longhand);
    }
    this.budget.spend(steps >> 1);
    const found = value === 'inherit' ? undefined : this.cascade.charged(value);
    // Remembered, or a deep tree would be climbed again from each element.
    if (steps > LONG_CLIMB) (this.parent!.inheritedValues ??= new Map()).set(longhand, found);
    return found;
  }

  private computeFontSize(): number {
    const specified = this.own(Css.fontSize);
    if (specified === 'inherit') return this.fontSize;
    const value = specified?.[0];
    if (value === undefined) return DEFAULT_FONT_PX;
    if (value.type !== 'word') return Math.max(evaluate(value, LENGTH, this, this.fontSize), 0);
    return (
      lookUp(FONT_SIZE_KEYWORDS, value.name) ??
      this.fontSize * (lookUp({ smaller: 1 / 1.2, larger: 1.2 }, value.name) ?? 1)
    );
  }
}

function spacingOf(whiteSpace: Values | undefined): Spacing {
  const words = whiteSpace?.map(wordOf).join(' ') ?? '';
  if (/pre-line|preserve-breaks/.test(words)) return 'lines';
  return /pre|break-spaces/.test(words) ? 'keep' : 'collapse';
}

import type { DocumentIndex } from '../parse/document-index.js';
import { HTML, NONE, type NodeId, type Tree } from '../parse/tree.js';
import { keepShape } from '../shapes.js';
import type { Style } from '../style/computed.js';
import type { Lineage } from '../style/lineage.js';
import { evaluate, LENGTH } from '../style/math.js';
import { findProperty } from '../style/properties/registry.js';
import type { Styled } from '../style/styler.js';
import { toCssText, type Values } from '../style/values.js';
import type { PageBox, WriterProperty } from '../write/box.js';
import type { ColorRange } from './color-range.js';
import type { Paint } from './paint.js';

/** One rule can style every element, so a value is turned into text once, and only its start is looked at. */
const valueTexts = /* @__PURE__ */ new WeakMap<Values, string>();
const MAX_VALUE_CHARS = 400;

/** One axis of a box, in pixels from where its content starts. */
export interface Span {
  /** The stretch that can be seen or scrolled to. It errs on the wide side. */
  from: number;
  to: number;
  /** The content's size: declared if `definite`, otherwise estimated. */
  size: number;
  definite: boolean;
  paddingStart: number;
  paddingEnd: number;
}

/** What is known of a box's place. */
export interface Frame {
  readonly x: Span;
  readonly y: Span;
  /** Why content that stays where it is put cannot be seen. */
  readonly reasons: number;
  /** Why nothing that this box contains can be seen, however it is moved. */
  readonly sealed: number;
  /** Why nothing inside can be seen, even if it is positioned against the page. */
  readonly clipped: number;
  /** Whether the box starts out of sight and reaches into it, so that each child may lie on either side. */
  readonly straddles: boolean;
  /** The nearest box that clips its overflow. */
  readonly clipper: Box | undefined;
}

/** The part of an SVG's coordinates that is shown, and the scale at which it is. */
export interface SvgView {
  readonly zoom: number;
  /** Left, top, right and bottom. Undefined once a transform has made them unknown. */
  readonly bounds: readonly [number, number, number, number] | undefined;
}

/** What follows from a style alone, and so is worked out once for all elements that share it. */
export interface Appearance {
  readonly paint: Paint;
  /** What hides all of the content, wherever it stands. */
  readonly reasons: number;
  /** Whether the style can move or cut content, so that the box's place has to be worked out. */
  readonly displaces: boolean;
  readonly containsFixed: boolean;
  /** Whether `text-indent` is large enough to hide a line. */
  readonly indents: boolean;
  /** The verdict on its letters, once some text has needed it. */
  ink: number | undefined;
}

/** An element or pseudo-element while the walk is inside it. One object serves all the boxes at its depth, in turn. */
export class Box implements Styled, PageBox {
  readonly index: DocumentIndex;
  readonly tree: Tree;
  readonly parent: Box | undefined;
  /** The object for its children, once it has had one. */
  child: Box | undefined = undefined;

  /** `NONE` for a pseudo-element. */
  element!: NodeId;
  node!: NodeId;
  tag!: string;
  declares!: number;
  /** About how many characters of text lie in it. */
  textLength!: number;
  visible!: boolean;
  marker: string | undefined;
  drawing: PageBox['drawing'];
  lineage!: Lineage;
  style!: Style;
  appearance!: Appearance;
  /** The box whose lines this one's text stands on. */
  block!: Box;
  /** The box whose place this one starts from. A block does not follow the margins of inline boxes around it. */
  flowParent: Box | undefined;
  /** What a block inside takes for its `flowParent`. */
  blockBase!: Box;
  /** What absolute and fixed descendants are placed against. Undefined for the page. */
  absoluteBase: Box | undefined;
  fixedBase: Box | undefined;
  /** Why all that lies inside is hidden. */
  reasons!: number;
  /** Why the content is out of sight. A descendant that moves may come back into it. */
  placement!: number;
  /** Whether the box's own place is checked, rather than taken from its parent. */
  checked!: boolean;
  view: SvgView | undefined;
  frame: Frame | undefined;
  onFirstLine!: boolean;
  /** For a grid with an empty first track: the child that fills its first cell. */
  firstCell!: NodeId;
  /** What other boxes might have painted behind the text: null for nothing, undefined until it is asked. */
  behind: ColorRange | null | undefined;
  childPaint: Partial<Record<string, ColorRange | null>> | undefined;

  /** The next child to visit, unless `queue` holds the children. */
  next!: NodeId;
  /** The children still to visit, last first. */
  queue: NodeId[] | undefined;
  /** Why a child is not shown, for an element that shows only some. */
  childReasons: ((child: NodeId) => number) | undefined;
  /** The style of the `::after` that is still to come. */
  after: Style | undefined;
  firstLineStyle: Style | undefined;

  constructor(index: DocumentIndex, parent: Box | undefined) {
    this.index = index;
    this.tree = index.tree;
    this.parent = parent;
    keepShape(this);
  }

  /** Makes it the box of another element. */
  reset(element: NodeId, lineage: Lineage, style: Style, appearance: Appearance): this {
    const { parent } = this;
    const { outer } = style.display;
    const isInLine = parent !== undefined && (outer === 'inline' || outer === 'contents');
    const isStatic = style.position === 'static';
    const flowParent = outer === 'block' ? parent?.blockBase : parent;
    const placement = flowParent?.placement ?? 0;
    this.element = element;
    this.node = element || parent!.element;
    this.tag = style.tag;
    this.declares = style.declares;
    this.textLength = this.index.textLength(element);
    this.lineage = lineage;
    this.style = style;
    this.appearance = appearance;
    this.block = isInLine ? parent.block : this;
    this.flowParent = flowParent;
    this.blockBase = isInLine && isStatic && style.namespace === HTML ? parent.blockBase : this;
    this.fixedBase = appearance.containsFixed ? this : parent?.fixedBase;
    this.absoluteBase = (!isStatic && outer !== 'contents') || appearance.containsFixed ? this : parent?.absoluteBase;
    this.reasons = (parent?.reasons ?? 0) | appearance.reasons;
    this.placement = placement;
    // An absolute box may escape whatever hides its parent.
    this.checked = appearance.displaces || parent?.frame?.straddles === true || (placement !== 0 && style.outOfFlow);
    this.view = parent?.view;
    this.next = this.tree.first(element);
    this.visible = false;
    this.onFirstLine = true;
    this.firstCell = NONE;
    this.marker = this.drawing = this.frame = this.behind = this.childPaint = undefined;
    this.queue = this.childReasons = this.after = this.firstLineStyle = undefined;
    return this;
  }

  /** The box that this one is sized and placed against. Undefined for the page. */
  get containingBox(): Box | undefined {
    const { position } = this.style;
    return position === 'fixed'
      ? this.parent?.fixedBase
      : position === 'absolute'
        ? this.parent?.absoluteBase
        : this.flowParent;
  }

  attribute(name: string): string | undefined {
    // Of the radio buttons of a group that say `checked`, only the last one is.
    if (name === 'checked' && this.index.unchecked.has(this.element)) return undefined;
    return this.tree.attribute(this.element, name);
  }

  css(property: WriterProperty): string {
    const values = this.declared(property);
    if (values === undefined) return '';
    const [first] = values;
    if (values.length === 1 && first!.type === 'word' && first!.name.length <= MAX_VALUE_CHARS) return first!.name;
    if (property === 'content') return toCssText(values);
    let text = valueTexts.get(values);
    if (text === undefined) valueTexts.set(values, (text = toCssText(values).slice(0, MAX_VALUE_CHARS)));
    return text;
  }

  pixels(property: WriterProperty): number {
    return evaluate(this.declared(property)?.[0], LENGTH, this.style);
  }

  private declared(property: WriterProperty): Values | undefined {
    const longhand = findProperty(property)!.longhands[0]!;
    return property === 'font-family' ? this.style.get(longhand) : this.style.declared(longhand);
  }
}

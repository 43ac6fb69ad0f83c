import { Declares, type BoxStyle, type PageBox, type WriterProperty } from '../../html/internal.js';
import type { Box } from './box.js';
import { heightOf, widthOf } from './geometry.js';
import type { Css } from './properties.js';
import type { Style } from './style.js';

/** What the writer needs to know of a box beyond its style. It follows from the text that was found legible. */
export interface BoxFacts {
  isVisible(box: Box): boolean;
  /** Whether layout leaves room between the box and the text after it. */
  hasRoomAfter(box: Box): boolean;
}

const DECLARES = Declares.spacing | Declares.offset | Declares.decoration | Declares.font | Declares.selection;
const SPACINGS: Readonly<Record<string, BoxStyle['spacing']>> = { collapse: 'collapse', 'preserve-breaks': 'lines' };
/** Enough for the writer to take it for a space. */
const ROOM_PX = 8;

const boxStyles = /* @__PURE__ */ new WeakMap<Style, BoxStyle>();

export function boxStyleOf(style: Style): BoxStyle {
  let boxStyle = boxStyles.get(style);
  if (!boxStyle) {
    const { css, fontPx } = style;
    const spacing = SPACINGS[css['white-space-collapse']] ?? 'keep';
    boxStyles.set(style, (boxStyle = { display: displayOf(css.display), spacing, fontSize: fontPx }));
  }
  return boxStyle;
}

function displayOf(display: string): BoxStyle['display'] {
  if (display === 'table-cell') return { outer: 'cell', inner: 'flow' };
  if (/^table-(?:row|header|footer)/.test(display)) return { outer: 'row', inner: 'table' };
  if (display === 'inline' || display.startsWith('ruby')) return { outer: 'inline', inner: 'flow' };
  const inner = /flex|grid|table$/.exec(display)?.[0] as BoxStyle['display']['inner'] | undefined;
  return { outer: /^(?:inline|math|-webkit-inline)/.test(display) ? 'atomic' : 'block', inner: inner ?? 'flow' };
}

/** A box of a snapshot, as the writer sees it. */
export class SnapshotBox implements PageBox {
  readonly node: number;
  readonly tag: string;
  readonly declares: number = DECLARES;
  style: BoxStyle;
  marker: string | undefined = undefined;
  drawing: PageBox['drawing'] = undefined;
  readonly #box: Box;
  readonly #facts: BoxFacts;

  constructor(box: Box, facts: BoxFacts) {
    this.#box = box;
    this.#facts = facts;
    this.node = box.node;
    this.tag = box.sheet.capture.tree.name(box.node);
    this.style = boxStyleOf(box.style);
  }

  get visible(): boolean {
    return this.#facts.isVisible(this.#box);
  }

  attribute(name: string): string | undefined {
    const { tree, inspections } = this.#box.sheet.capture;
    // The attribute gives only the state that the page loaded with.
    if (name === 'checked') return inspections.get(this.node)?.isChecked ? '' : undefined;
    return tree.attribute(this.node, name);
  }

  css(property: WriterProperty): string {
    // These are inherited, and only the box that sets one is raised.
    const isInherited = property === 'font-variant-position' || property === 'font-feature-settings';
    if (isInherited && this.#box.parent?.style.css[property] === this.#box.style.css[property]) return '';
    return (this.#box.style.css as Css & Partial<Record<WriterProperty, string>>)[property] ?? '';
  }

  pixels(property: WriterProperty): number {
    if (property === 'width') return widthOf(this.#box.rect);
    if (property === 'height') return heightOf(this.#box.rect);
    if (property === 'margin-right') return this.#facts.hasRoomAfter(this.#box) ? ROOM_PX : 0;
    const value = this.css(property);
    return value.endsWith('px') ? Number.parseFloat(value) : NaN;
  }
}

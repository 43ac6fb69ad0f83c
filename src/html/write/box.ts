// What the writer asks of a page. The static walk and the browser's snapshot both supply it.

/** How a box sits among its neighbours. `atomic` is an inline box with a size of its own, such as an inline block. */
export type OuterDisplay = 'none' | 'contents' | 'inline' | 'atomic' | 'block' | 'row' | 'cell';

/** How a box lays out its children. */
export type InnerDisplay = 'flow' | 'flex' | 'grid' | 'table';

/** How white space is shown: collapsed, collapsed but for line ends, or kept. */
export type Spacing = 'collapse' | 'lines' | 'keep';

/** The part of a style that is known for every box. Many boxes may share one. */
export interface BoxStyle {
  readonly display: { readonly outer: OuterDisplay; readonly inner: InnerDisplay };
  readonly spacing: Spacing;
  /** In pixels. */
  readonly fontSize: number;
}

/** Families of properties, as bits, so that "the page declares none of these here" costs one test. */
export const Declares = {
  spacing: 1 << 0,
  offset: 1 << 1,
  decoration: 1 << 2,
  font: 1 << 3,
  list: 1 << 4,
  counters: 1 << 5,
  selection: 1 << 6,
} as const;

/** The properties that are read on demand, each with its family. Those of family 0 are asked of few boxes. */
export const WRITER_PROPERTIES = {
  'margin-left': Declares.spacing,
  'margin-right': Declares.spacing,
  'padding-left': Declares.spacing,
  'padding-right': Declares.spacing,
  'vertical-align': Declares.offset,
  'font-variant-position': Declares.offset,
  'font-feature-settings': Declares.offset,
  position: Declares.offset,
  top: Declares.offset,
  bottom: Declares.offset,
  'text-decoration-line': Declares.decoration,
  'font-weight': Declares.font,
  'font-style': Declares.font,
  'list-style-type': Declares.list,
  'counter-reset': Declares.counters,
  'counter-increment': Declares.counters,
  'counter-set': Declares.counters,
  'user-select': Declares.selection,
  display: 0,
  'font-family': 0,
  float: 0,
  'flex-direction': 0,
  width: 0,
  'min-width': 0,
  height: 0,
  content: 0,
  'background-image': 0,
  'mask-image': 0,
} as const;

export type WriterProperty = keyof typeof WRITER_PROPERTIES;

/** A rendered element. A source may reuse one object for all of them, so it is valid only during the call. */
export interface PageBox {
  /** The element's number in its document. A pseudo-element has its owner's. */
  readonly node: number;
  /** In lower case, without a namespace. A pseudo-element has `::before`, `::after` or `::marker`. */
  readonly tag: string;
  readonly style: BoxStyle;
  /** The families of `Declares` in which the page may have set a property on this box. */
  readonly declares: number;
  /** Whether the box itself is in sight. Text inside one that is not may still be, and is then reported. */
  readonly visible: boolean;
  /** The text of a list item's marker, such as `•` or `4.`. */
  readonly marker?: string | undefined;
  /** What its `::before` or `::after` draws: a line through its price, or a picture in an otherwise empty cell. */
  readonly drawing?: 'strike' | 'picture' | undefined;
  attribute(name: string): string | undefined;
  /**
   * The value as CSS text, with keywords in lower case. It may be '' unless the page sets the property on this very
   * box: the writer knows the defaults of tags, and follows inheritance itself, except for `font-family`.
   */
  css(property: WriterProperty): string;
  /** A length in pixels. NaN for a keyword, for a value that is not set, and for a share of something unknown. */
  pixels(property: WriterProperty): number;
}

/** Receives what a person would see, in reading order. */
export interface BoxVisitor {
  /**
   * Empty boxes are reported too, since pictures, cells and padding carry meaning. A box that takes up room while all
   * of its content is hidden is opened and closed with `visible` false, so that it keeps its column or its number.
   */
  open(box: PageBox): void;
  /** Ends the box that was opened last. */
  close(box: PageBox): void;
  /** Legible text of the open box, with its white space as in the source. */
  text(text: string, box: PageBox): void;
  /** White space that collapses, or something unreadable that takes up room between words. */
  gap(): void;
}

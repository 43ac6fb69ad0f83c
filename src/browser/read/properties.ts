// The computed properties that a snapshot is asked for. Each one costs time on every box of the page.

/** The browser's own styles or an HTML attribute can set these, so they are always asked for. */
const COMMON = [
  'display',
  'position',
  'overlay',
  'visibility',
  'content-visibility',
  'overflow',
  'overflow-clip-margin',
  'opacity',
  'color-scheme',
  'background-color',
  'background-image',
  'border-width',
  'font-size',
  'font-family',
  '-webkit-text-fill-color',
  'text-decoration-line',
  'vertical-align',
  'white-space-collapse',
  'direction',
  'cursor',
] as const;

/**
 * These keep their initial value unless the page declares them. Each has that value, and what else than its own name
 * can change it: the name of another property, or `<svg>` or `[border]` in the markup.
 */
const RARE = {
  'z-index': ['auto'],
  top: ['auto', /^(?:bottom|inset)/],
  contain: ['none'],
  'will-change': ['auto'],
  clip: ['auto', /<svg>/],
  'clip-path': ['none', /<svg>/],
  'mask-image': ['none', /mask|<svg>/],
  'mask-size': ['auto'],
  transform: ['none', /<svg>/],
  translate: ['none'],
  rotate: ['none'],
  scale: ['none'],
  zoom: ['1'],
  'transform-style': ['flat'],
  'backface-visibility': ['visible'],
  filter: ['none', /<svg>/],
  'backdrop-filter': ['none'],
  'mix-blend-mode': ['normal'],
  'background-size': ['auto'],
  'background-clip': ['border-box'],
  'border-color': ['rgb(0, 0, 0)', /border/],
  'border-top-left-radius': ['0px', /radius/],
  'border-image-source': ['none', /border-image/],
  'box-shadow': ['none'],
  '-webkit-text-stroke': ['0px rgb(0, 0, 0)'],
  'text-decoration-thickness': ['auto'],
  'text-shadow': ['none'],
  fill: ['rgb(0, 0, 0)', /<svg>/],
  'fill-opacity': ['1', /<svg>/],
  stroke: ['none', /<svg>/],
  'stroke-width': ['1px', /<svg>/],
  'stroke-opacity': ['1', /<svg>/],
  'writing-mode': ['horizontal-tb', /<svg>/],
  'flex-direction': ['row'],
  'font-variant-position': ['normal', /^font-variant$/],
  'font-feature-settings': ['normal'],
  'user-select': ['auto'],
} as const satisfies Record<string, readonly [initial: string, alsoSetBy?: RegExp]>;

export type Property = (typeof COMMON)[number] | keyof typeof RARE;
export type Css = Readonly<Record<Property, string>>;

const rareEntries = (): [Property, readonly [string, RegExp?]][] => Object.entries(RARE) as never;

/** The properties that can differ between boxes, given the names that a page declares. Undefined stands for any. */
export function propertiesToAsk(declared: readonly string[] | undefined): Property[] {
  const isDeclared = ([property, [, alsoSetBy]]: [Property, readonly [string, RegExp?]]): boolean =>
    declared?.some((name) => name.includes(property) || alsoSetBy?.test(name)) ?? true;
  return [
    ...COMMON,
    ...rareEntries()
      .filter(isDeclared)
      .map(([property]) => property),
  ];
}

/** The values that a snapshot gave, with the initial ones for the properties that it was not asked for. */
export function cssOf(asked: readonly Property[], values: readonly string[]): Css {
  const initial = rareEntries().map(([property, [value]]) => [property, value]);
  return Object.fromEntries([...initial, ...asked.map((property, i) => [property, values[i]])]) as Css;
}

// A browser's own styles, from the "Rendering" section of HTML and from MathML Core, as far as they bear on text.
import { wordSet } from './values.js';

const CONTROL =
  'display:inline-block;font-size:13.333px;text-indent:0;text-shadow:none;line-height:normal;letter-spacing:normal';

/** Pairs of tags and their declarations. A tag may stand in several. */
export const HTML_STYLES: readonly (readonly [string, string])[] = [
  [
    `html body address blockquote center dialog div figure figcaption footer form header hr legend listing main p
    plaintext pre search xmp article aside h1 h2 h3 h4 h5 h6 hgroup nav section dir dd dl dt menu ol ul fieldset
    details summary optgroup option`,
    'display:block',
  ],
  ['area base basefont datalist head link meta noembed noframes param rp script style template title', 'display:none'],
  ['body', 'margin:8px'],
  ['p h1 h2 h3 h4 h5 h6 ul ol dl pre', 'margin:1em 0'],
  ['ul ol menu dir', 'padding-inline-start:40px'],
  ['blockquote figure dd', 'margin-inline-start:40px'],
  ['slot', 'display:contents'],
  ['table', 'display:table;text-indent:0'],
  ['caption', 'display:table-caption'],
  ['colgroup col', 'display:table-column'],
  ['li', 'display:list-item'],
  ['thead', 'display:table-header-group'],
  ['tbody', 'display:table-row-group'],
  ['tfoot', 'display:table-footer-group'],
  ['tr', 'display:table-row'],
  ['td th', 'display:table-cell'],
  ['listing plaintext pre xmp', 'white-space:pre'],
  ['center', 'text-align:-webkit-center'],
  ['nobr', 'white-space:nowrap'],
  ['h1', 'font-size:2em'],
  ['h2', 'font-size:1.5em'],
  ['h3', 'font-size:1.17em'],
  ['h5', 'font-size:.83em'],
  ['h6', 'font-size:.67em'],
  ['small sub sup', 'font-size:smaller'],
  ['big', 'font-size:larger'],
  ['rt', 'font-size:50%'],
  ['mark', 'background-color:Mark;color:MarkText'],
  ['dialog', 'position:absolute;background-color:Canvas;color:CanvasText'],
  ['button', `${CONTROL};color:ButtonText;background-color:ButtonFace`],
  ['input select textarea', `${CONTROL};color:FieldText;background-color:Field`],
  ['textarea', 'white-space:pre-wrap;overflow:auto'],
  ['input select', 'overflow:clip'],
  ['marquee', 'display:inline-block;overflow:hidden'],
];

export const SVG_STYLES: readonly (readonly [string, string])[] = [
  ['svg foreignObject', 'overflow:hidden'],
  ['text foreignObject', 'display:block'],
];

export const MATHML_STYLES: readonly (readonly [string, string])[] = [['mphantom', 'visibility:hidden']];

/** Styles that an attribute or quirks mode switches on. */
export const STATE_STYLES = {
  link: 'color:LinkText',
  closed: 'display:none',
  neverShown: 'display:none!important',
  popover: 'position:fixed;background-color:Canvas;color:CanvasText',
  quirksTable: 'font-size:medium;line-height:normal;white-space:normal',
  closedDetailsContent: 'display:block;content-visibility:hidden',
  placeholder: 'color:#757575',
} as const;

/** Elements that have a size of their own even when they are `inline`. */
export const WIDGET_TAGS: ReadonlySet<string> = wordSet(
  'button input select textarea img video audio canvas iframe embed meter progress',
);

export const FONT_SIZE_KEYWORDS: Readonly<Record<string, number>> = {
  'xx-small': 9,
  'x-small': 10,
  small: 13,
  medium: 16,
  large: 18,
  'x-large': 24,
  'xx-large': 32,
  'xxx-large': 48,
};

const PAPER = ['#fff', '#121212'] as const;
const INK = ['#000', '#fff'] as const;
const FACE = ['#efefef', '#6b6b6b'] as const;
const GREY = ['#808080'] as const;

/** Each colour in the light scheme and, where it differs, in the dark one. */
export const SYSTEM_COLORS: Readonly<Record<string, readonly [string, string?]>> = {
  canvas: PAPER,
  window: PAPER,
  menu: PAPER,
  background: PAPER,
  appworkspace: PAPER,
  infobackground: PAPER,
  scrollbar: PAPER,
  activecaption: PAPER,
  inactivecaption: PAPER,
  canvastext: INK,
  windowtext: INK,
  menutext: INK,
  infotext: INK,
  captiontext: INK,
  buttontext: INK,
  fieldtext: INK,
  buttonborder: INK,
  buttonface: FACE,
  buttonhighlight: FACE,
  buttonshadow: FACE,
  threedface: FACE,
  graytext: GREY,
  inactivecaptiontext: GREY,
  field: ['#fff', '#3b3b3b'],
  linktext: ['#00e', '#9e9eff'],
  '-webkit-link': ['#00e', '#9e9eff'],
  visitedtext: ['#551a8b', '#d0adf0'],
  activetext: ['#f00'],
  mark: ['#ff0'],
  marktext: ['#000'],
  highlight: ['#1967d2'],
  highlighttext: ['#fff'],
  selecteditem: ['#1967d2'],
  selecteditemtext: ['#fff'],
  accentcolor: ['#0075ff'],
  accentcolortext: ['#fff'],
};

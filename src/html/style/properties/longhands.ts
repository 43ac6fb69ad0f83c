// The CSS properties that decide whether text can be read, and what it means. All others are skipped unparsed.
import { wordOf, type Values } from '../values.js';
import {
  anything,
  commaList,
  either,
  functions,
  isAngle,
  isColor,
  isFilter,
  isImage,
  isLength,
  isNumber,
  isOffset,
  isShare,
  isTime,
  isTransform,
  one,
  orWord,
  shadows,
  unsigned,
  upTo,
  withoutCommas,
  words,
  type Check,
  type Grammar,
} from './grammar.js';

/** One bit for each family of properties, so that "nothing of this kind is declared" costs one test. */
export const Group = {
  display: 1 << 0,
  visibility: 1 << 1,
  opacity: 1 << 2,
  fontSize: 1 << 3,
  color: 1 << 4,
  background: 1 << 5,
  ink: 1 << 6,
  position: 1 << 7,
  inset: 1 << 8,
  margin: 1 << 9,
  padding: 1 << 10,
  size: 1 << 11,
  overflow: 1 << 12,
  clip: 1 << 13,
  transform: 1 << 14,
  effects: 1 << 15,
  indent: 1 << 16,
  whiteSpace: 1 << 17,
  lineHeight: 1 << 18,
  flex: 1 << 19,
  animation: 1 << 20,
  svgPaint: 1 << 21,
  content: 1 << 22,
  writing: 1 << 23,
  align: 1 << 24,
  containment: 1 << 25,
  /** What only the writer reads: fonts, decorations, lists and counters. */
  typography: 1 << 26,
  variables: 1 << 27,
  /** No property: it marks an element whose pseudo-elements may bear on text. */
  pseudoElements: 1 << 28,
  /** No property: it marks a margin or padding that might be negative or large. */
  wideSpacing: 1 << 29,
  /** No property: it marks a use of `attr()`, which keeps elements from sharing a style. */
  attributes: 1 << 30,
} as const;

export interface Longhand {
  readonly group: number;
  /** One of 30 bits, taken in turn. Together with the group it nearly always tells this longhand from all others. */
  readonly bit: number;
  readonly inherited: boolean;
  readonly accepts: Grammar;
}

let count = 0;
const nextBit = (): number => 1 << (count++ % 30);

const reset = (group: number, accepts: Grammar): Longhand => ({ group, bit: nextBit(), inherited: false, accepts });
const inherited = (group: number, accepts: Grammar): Longhand => ({ group, bit: nextBit(), inherited: true, accepts });

const isAuto = words('auto');
const isNone = words('none');
const isOuterDisplay = words('block inline');
const isInnerDisplay = words('flow flow-root table flex grid ruby math');
const isWholeDisplay = words(`none contents list-item inline-block inline-table inline-flex inline-grid ruby-text
  table-row-group table-header-group table-footer-group table-row table-cell table-column-group table-column
  table-caption -webkit-box -webkit-inline-box -webkit-flex -webkit-inline-flex`);

function isDisplay(values: Values): boolean {
  const [first] = values;
  if (values.length === 1) return isOuterDisplay(first) || isInnerDisplay(first) || isWholeDisplay(first);
  const [outer = 0, inner = 0] = [isOuterDisplay, isInnerDisplay].map((check) => values.filter(check).length);
  const item = Number(values.some((value) => wordOf(value) === 'list-item'));
  return outer <= 1 && inner <= 1 && values.length > 0 && outer + inner + item === values.length;
}

const isAnchored = functions('anchor anchor-size calc-size');
const isIntrinsic = words(`min-content max-content fit-content stretch -webkit-fill-available -webkit-min-content
  -webkit-max-content -webkit-fit-content`);
const offset = one(isOffset, isAuto, isAnchored);
const padding = one(unsigned(isOffset));
const size = one(unsigned(isOffset), isAuto, isIntrinsic, isAnchored);
const maxSize = one(unsigned(isOffset), isNone, isIntrinsic, isAnchored);
const overflow = one(words('visible hidden clip scroll auto overlay'));
const images = commaList(one(isImage, isNone));
const imageSizes = commaList(upTo(2, unsigned(isOffset), words('auto cover contain')));
const svgPaint = upTo(2, isColor, isImage, words('none context-fill context-stroke'));
const isSide = words('left right top bottom center');

export const isBoxWord: Check = words('border-box padding-box content-box text border-area');
export const isMaskMode: Check = words('alpha luminance match-source');
export const isFontSize: Check = either(
  unsigned(isOffset),
  words('xx-small x-small small medium large x-large xx-large xxx-large smaller larger math'),
);
export const isLineHeight: Check = either(unsigned(isNumber), unsigned(isOffset), words('normal'));
export const isStrokeWidth: Check = either(unsigned(isLength), words('thin medium thick'));

const isClipRect: Check = (value) => {
  const edges = withoutCommas(value?.args ?? []);
  return value?.name === 'rect' && edges.length === 4 && edges.every(either(isLength, isAuto));
};

/** Each key is the property's name in camel case. */
export const Css = {
  display: reset(Group.display, isDisplay),
  visibility: inherited(Group.visibility, one(words('visible hidden collapse'))),
  opacity: reset(Group.opacity, one(isShare)),
  fontSize: inherited(Group.fontSize, one(isFontSize)),
  lineHeight: inherited(Group.lineHeight, one(isLineHeight)),
  whiteSpace: inherited(
    Group.whiteSpace,
    upTo(2, words('normal pre nowrap pre-wrap pre-line break-spaces collapse preserve preserve-breaks wrap')),
  ),
  textIndent: inherited(Group.indent, upTo(3, isOffset, words('hanging each-line'))),
  textAlign: inherited(Group.align, one(words('left right center justify start end -webkit-center -webkit-right'))),
  direction: inherited(Group.writing, one(words('ltr rtl'))),
  WebkitTextSecurity: inherited(Group.writing, one(words('none disc circle square'))),
  fontSizeAdjust: inherited(
    Group.ink,
    upTo(2, unsigned(isNumber), (value) => wordOf(value) !== ''),
  ),
  letterSpacing: inherited(Group.ink, one(isOffset, words('normal'))),
  content: reset(Group.content, anything),

  // The writer follows inheritance itself, and ignores a value that it does not know.
  verticalAlign: reset(Group.typography, anything),
  textDecorationLine: reset(Group.typography, anything),
  fontWeight: reset(Group.typography, anything),
  fontStyle: reset(Group.typography, anything),
  fontFamily: inherited(Group.typography, anything),
  fontVariantPosition: reset(Group.typography, anything),
  listStyleType: reset(Group.typography, anything),
  counterReset: reset(Group.typography, anything),
  counterIncrement: reset(Group.typography, anything),
  counterSet: reset(Group.typography, anything),
  userSelect: reset(Group.typography, anything),

  color: inherited(Group.color, one(isColor)),
  colorScheme: inherited(Group.ink, (values) => values.length > 0 && values.every((value) => value.type === 'word')),
  WebkitTextFillColor: inherited(Group.ink, one(isColor)),
  WebkitTextStrokeWidth: inherited(Group.ink, one(isStrokeWidth)),
  WebkitTextStrokeColor: inherited(Group.ink, one(isColor)),
  textShadow: inherited(Group.ink, shadows),
  fill: inherited(Group.svgPaint, svgPaint),
  fillOpacity: inherited(Group.svgPaint, one(isShare)),
  stroke: inherited(Group.svgPaint, svgPaint),
  strokeOpacity: inherited(Group.svgPaint, one(isShare)),
  strokeWidth: inherited(Group.svgPaint, one(unsigned(isOffset), unsigned(isNumber))),
  backgroundColor: reset(Group.background, one(isColor)),
  backgroundImage: reset(Group.background, images),
  backgroundClip: reset(Group.background, commaList(one(isBoxWord))),
  backgroundSize: reset(Group.background, imageSizes),
  backdropFilter: reset(Group.effects, anything),
  borderImage: reset(Group.effects, anything),
  boxShadow: reset(Group.effects, shadows),
  filter: reset(Group.effects, orWord('none', upTo(Infinity, isFilter))),
  mixBlendMode: reset(
    Group.effects,
    one((value) => wordOf(value) !== ''),
  ),

  position: reset(Group.position, one(words('static relative absolute fixed sticky'))),
  zIndex: reset(Group.inset, one(isNumber, isAuto)),
  float: reset(Group.position, one(words('none left right inline-start inline-end'))),
  top: reset(Group.inset, offset),
  right: reset(Group.inset, offset),
  bottom: reset(Group.inset, offset),
  left: reset(Group.inset, offset),
  marginTop: reset(Group.margin, offset),
  marginRight: reset(Group.margin, offset),
  marginBottom: reset(Group.margin, offset),
  marginLeft: reset(Group.margin, offset),
  paddingTop: reset(Group.padding, padding),
  paddingRight: reset(Group.padding, padding),
  paddingBottom: reset(Group.padding, padding),
  paddingLeft: reset(Group.padding, padding),
  width: reset(Group.size, size),
  height: reset(Group.size, size),
  minWidth: reset(Group.size, size),
  minHeight: reset(Group.size, size),
  maxWidth: reset(Group.size, maxSize),
  maxHeight: reset(Group.size, maxSize),
  alignItems: reset(Group.flex, anything),
  alignSelf: reset(Group.flex, anything),
  justifyItems: reset(Group.flex, anything),
  justifySelf: reset(Group.flex, anything),
  gridColumn: reset(Group.flex, anything),
  order: reset(Group.flex, one(isNumber)),
  gridAutoRows: reset(Group.flex, anything),
  aspectRatio: reset(Group.flex, anything),
  boxSizing: reset(Group.flex, one(words('content-box border-box'))),
  flexGrow: reset(Group.flex, one(unsigned(isNumber))),
  flexBasis: reset(Group.flex, orWord('content', size)),
  flexDirection: reset(Group.flex, one(words('row row-reverse column column-reverse'))),
  gridTemplateRows: reset(Group.flex, anything),
  gridTemplateColumns: reset(Group.flex, anything),

  overflowX: reset(Group.overflow, overflow),
  overflowY: reset(Group.overflow, overflow),
  overflowClipMargin: reset(Group.containment, upTo(2, unsigned(isLength), isBoxWord)),
  willChange: reset(Group.containment, anything),
  contain: reset(Group.containment, upTo(4, words('none strict content size inline-size layout style paint'))),
  contentVisibility: reset(Group.containment, one(words('visible auto hidden'))),
  containerType: reset(Group.containment, upTo(2, words('normal size inline-size scroll-state'))),
  containerName: reset(Group.containment, anything),
  clip: reset(Group.clip, one(isClipRect, isAuto)),
  clipPath: reset(
    Group.clip,
    orWord(
      'none',
      upTo(2, functions('inset circle ellipse polygon path rect xywh shape'), isImage, (box) =>
        wordOf(box).endsWith('-box'),
      ),
    ),
  ),
  maskImage: reset(Group.clip, images),
  maskSize: reset(Group.clip, imageSizes),
  maskMode: reset(Group.clip, commaList(one(isMaskMode))),

  transform: reset(Group.transform, orWord('none', upTo(Infinity, isTransform))),
  translate: reset(Group.transform, orWord('none', upTo(3, isOffset))),
  scale: reset(Group.transform, orWord('none', upTo(3, isShare))),
  rotate: reset(
    Group.transform,
    orWord('none', (values) => upTo(4, isAngle, isNumber, words('x y z'))(values) && values.some(isAngle)),
  ),
  transformOrigin: reset(Group.transform, upTo(3, isOffset, isSide)),
  perspective: reset(Group.transform, one(unsigned(isLength), isNone)),
  transformStyle: reset(Group.transform, one(words('flat preserve-3d'))),
  backfaceVisibility: reset(Group.transform, one(words('visible hidden'))),
  zoom: reset(Group.transform, one(unsigned(isShare), words('normal'))),

  animationName: reset(Group.animation, commaList(one((name) => name?.type === 'word' || name?.type === 'string'))),
  animationDuration: reset(Group.animation, commaList(one(unsigned(isTime), isAuto))),
  animationDelay: reset(Group.animation, commaList(one(isTime))),
  animationIterationCount: reset(Group.animation, commaList(one(unsigned(isNumber), words('infinite')))),
  animationDirection: reset(Group.animation, commaList(one(words('normal reverse alternate alternate-reverse')))),
  animationFillMode: reset(Group.animation, commaList(one(words('none forwards backwards both')))),
  animationTimeline: reset(Group.animation, anything),
  animationPlayState: reset(Group.animation, commaList(one(words('running paused')))),

  fontFeatureSettings: reset(Group.typography, anything),
} as const;

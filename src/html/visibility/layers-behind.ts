// Text that matches its ancestors' background may still stand on something else: a picture or a coloured layer.
// This is asked only for text that would otherwise be dropped for its colour.
import { Contains } from '../parse/document-index.js';
import { outermostChildren } from '../parse/traversal.js';
import { NONE, SVG } from '../parse/tree.js';
import type { Style } from '../style/computed.js';
import { Css, Group } from '../style/properties/longhands.js';
import type { Styled, Styler } from '../style/styler.js';
import { X, Y } from './axes.js';
import type { Box } from './box.js';
import { ANY_COLOR, either, type ColorRange } from './color-range.js';
import { transformOf } from './matrix.js';
import { paintOf, type Paint } from './paint.js';

/**
 * Which children could lie behind the text, from fewest to most: those stretched over their parent, those also that are
 * drawn under unpositioned text, those out of their place, or any.
 */
type Neighbours = 'covering' | 'sunken' | 'moved' | 'all';

const GENERATED = ['before', 'after'];

/** How far into wrappers a layer is looked for. */
const WRAPPER_DEPTH = 8;

/**
 * The search cannot pause, and a long table or list is no stack of layers. So it looks at this many children from each
 * end of a parent, and enters no further wrapper once it has seen this many elements. What it misses keeps text hidden.
 */
const CHILDREN_FROM_EACH_END = 1000;
const MAX_SEARCHED_ELEMENTS = 4000;

interface Search {
  readonly styler: Styler;
  seen: number;
}

/** Captions, buttons and headers are laid over other boxes. Articles are not. */
const CAPTION_CHARS = 500;

const merge = (a: ColorRange | null | undefined, b: ColorRange | null | undefined): ColorRange | null =>
  a ? either(a, b ?? undefined) : (b ?? null);

const isShort = (textLength: number): boolean => textLength < CAPTION_CHARS;

const isOpaque = (style: Style): boolean => style.colorOf(Css.backgroundColor)?.[3] === 1;

/** The colours that other boxes might have put behind a box's text, or null. */
export function paintedBehind(box: Box, styler: Styler): ColorRange | null {
  const paintIn = (parent: Box, which: Neighbours): ColorRange | null => {
    const known = (parent.childPaint ??= {});
    if (known[which] === undefined)
      known[which] = paintOfChildren(parent, parent.appearance.paint, { styler, seen: 0 }, which, WRAPPER_DEPTH);
    return known[which];
  };
  const chain: Box[] = [];
  for (let at: Box | undefined = box; at !== undefined && at.behind === undefined; at = at.parent) {
    chain.push(at);
    if (isOpaque(at.style)) break;
  }
  for (const each of chain.reverse()) {
    const { style, parent, textLength } = each;
    each.behind = paintIn(each, isShort(textLength) && !style.isRootOrBody ? 'sunken' : 'covering');
    if (parent === undefined || isOpaque(style)) continue;
    each.behind = merge(each.behind, parent.behind);

    if (hasMoved(style) || parent.style.display.inner === 'grid' || style.namespace === SVG) {
      const base = standsAgainst(each, parent);
      each.behind = merge(
        merge(each.behind, paintIn(base, 'all')),
        base === parent ? null : base.appearance.paint.backdrop,
      );
    } else if (style.position !== 'static' && isShort(textLength)) {
      each.behind = merge(each.behind, paintIn(parent, 'moved'));
    }
  }
  return box.behind ?? null;
}

/** The box anywhere on which a moved box may stand. One that is placed by `top` may have left its parent. */
function standsAgainst({ style, containingBox }: Box, parent: Box): Box {
  if (!style.outOfFlow || [Css.top, Css.bottom].every((side) => Number.isNaN(style.pixels(side, 1)))) return parent;
  let base = containingBox ?? parent;
  while (containingBox === undefined && base.parent !== undefined && !base.style.isRootOrBody) base = base.parent;
  return base;
}

/** Whether a box may overlap its neighbours by a line or more. */
function hasMoved(style: Style): boolean {
  const { fontSize } = style;
  const { width } = style.viewport;
  return (
    style.outOfFlow ||
    [Css.marginTop, Css.marginBottom].some((side) => style.pixels(side, width) < -fontSize) ||
    (style.floats && style.pixels(Css.marginRight, width) < -fontSize) ||
    (style.position === 'relative' &&
      [Css.top, Css.bottom].some((side) => Math.abs(style.pixels(side, width)) > fontSize)) ||
    ((style.groups & Group.transform) !== 0 && Math.abs(transformOf(style, width, fontSize * 4)[7]!) > fontSize)
  );
}

function covers(style: Style): boolean {
  if (!style.outOfFlow) return false;
  const { width } = style.viewport;
  const stretched = [X, Y].map((axis) => {
    const sized = [axis.size, axis.min].some((size) => style.pixels(size, width) >= width * 0.5);
    return sized || style.pixels(axis.start, width) + style.pixels(axis.end, width) < width * 0.2;
  });
  // A picture needs only a width: its height follows.
  return stretched[0]! && (stretched[1]! || style.tag === 'img' || style.tag === 'video');
}

function mayLieBehind(style: Style, which: Neighbours): boolean {
  if (which === 'all' || covers(style)) return true;
  if (which === 'covering' || style.position === 'fixed' || !hasMoved(style)) return false;
  const isIcon = style.pixels(Css.width, NaN) < style.fontSize * 2;
  if (isIcon) return false;
  return which === 'moved' || style.position === 'static' || style.get(Css.zIndex)?.[0]?.text.startsWith('-') === true;
}

function paintIfShown(style: Style, outer: Paint): Paint | undefined {
  if (style.display.outer === 'none' || !style.visible) return undefined;
  const paint = paintOf(style, outer, false);
  return paint.reasons === outer.reasons ? paint : undefined;
}

/** What some of the children and pseudo-elements paint. */
function paintOfChildren(
  parent: Styled,
  outer: Paint,
  search: Search,
  which: Neighbours,
  depth: number,
): ColorRange | null {
  const { styler } = search;
  const { index } = styler;
  const { tree } = index;
  if (parent.element === NONE) return null;
  let found: ColorRange | null = null;
  for (const name of GENERATED) {
    const style = styler.pseudoStyleOf(parent, name);
    if (style?.get(Css.content) === undefined || /^(?:none|normal)$/.test(style.word(Css.content))) continue;
    const backdrop = paintIfShown(style, outer)?.backdrop ?? outer.backdrop;
    if (backdrop !== outer.backdrop && mayLieBehind(style, which)) found = merge(found, backdrop);
  }
  for (const element of outermostChildren(tree, parent.element, CHILDREN_FROM_EACH_END)) {
    styler.budget.spend(32);
    search.seen++;
    const child = styler.styleOf(element, parent);
    const textLength = index.textLength(element);
    const isSvg = tree.namespace(element) === SVG;
    const paint = paintIfShown(child.style, outer);
    if (paint === undefined) continue;
    const isBehind = mayLieBehind(child.style, which);
    if (isBehind && paint.backdrop !== outer.backdrop) found = merge(found, paint.backdrop);
    const isShape = isSvg && /^(?:rect|circle|ellipse|path|polygon|polyline|line|image|use)$/.test(tree.tag(element));
    const isPicture = index.contains(element) & Contains.picture && (!isSvg || textLength === 0);
    if (isBehind && (isShape || isPicture)) return ANY_COLOR;
    // The layers of a positioned wrapper with text of its own are for that text.
    const isWrapper = textLength === 0 || (child.style.position === 'static' && isShort(textLength));
    const entersWrapper = isWrapper && search.seen < MAX_SEARCHED_ELEMENTS;
    if (depth > 0 && tree.first(element) !== NONE && (isBehind || entersWrapper)) {
      found = merge(found, paintOfChildren(child, paint, search, isBehind ? 'all' : 'covering', depth - 1));
    }
  }
  return found;
}

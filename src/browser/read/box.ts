import { addBlur } from '../../html/internal.js';
import type { Capture } from './capture.js';
import { CLEAR, type Rgba } from './colour.js';
import { erases } from './effects.js';
import { EVERYWHERE, inset, intersect, isEmpty, NOWHERE, widthOf, type Rect } from './geometry.js';
import type { Picture } from './images.js';
import { clipBounds } from './shapes.js';
import type { Bounds } from './snapshot.js';
import { Space, type Place as PlaceOf } from './space.js';
import type { Style } from './style.js';
import { readLength } from './values.js';

/** One document, set into the page. */
export interface Sheet {
  capture: Capture;
  /** The frame element that shows it. */
  owner: Box | undefined;
  /** From the document's own pixels to the page's. */
  toPage(bounds: Bounds): Rect;
  /** The elements whose overflow and background belong to the viewport, or -1. */
  overflowSource: number;
  backgroundSource: number;
  isDark: boolean;
}

/** A box whose content is flattened to one image before opacity, filters and blending apply. */
export interface Group {
  parent: Group | undefined;
  depth: number;
  style: Style;
}

/** A box that is painted apart from the flow: a positioned one, or a stacking context. */
export interface Layer {
  /** The browser's paint order of the box itself. */
  level: number;
  /** The level of its content, which lies above any descendants with a negative z-index. */
  contentLevel: number;
  /** The stacking context in which the box is painted. */
  context: Layer | undefined;
  isContext: boolean;
  /** The nearest stacking context whose content is painted over this box. */
  beneath: Layer | undefined;
}

/** Something drawn that text may stand on, or lie under. */
export interface Paint {
  box: Box;
  /** Orders the paints of one box. */
  serial: number;
  rect: Rect;
  picture: Picture;
  /** Whether parts of the rectangle may be left bare. */
  isPatchy: boolean;
  /** The part that has round corners, if any has. */
  rounding: { rect: Rect; x: number; y: number } | undefined;
  /** What it does to the paints under it. */
  backdropFilter: string | undefined;
}

export type Place = PlaceOf<Paint>;

/** A rendered element, with all that its ancestors do to it. */
export interface Box {
  sheet: Sheet;
  node: number;
  parent: Box | undefined;
  /** How many nodes it stands in, through all frames. */
  depth: number;
  style: Style;
  rect: Rect;
  /** Where the box is drawn, then where its in-flow, absolute and fixed descendants are. */
  place: Place;
  flow: Place;
  absolute: Place;
  fixed: Place;
  group: Group | undefined;
  layer: Layer;
  /** The position in drawing order. */
  position: number;
  /** The position at which its background is painted. A block's comes before all the text around it. */
  paintsAt: number;
  /** The nearest sticky box, which may move away from what it covers now. */
  sticky: Box | undefined;
  /** The nearest box that begins a line of its own. */
  block: Box | undefined;
  scale: number;
  blurPx: number;
  isSlanted: boolean;
  isFlipped: boolean;
  /** Whether the box runs along with the text around it. Sizes, transforms and overflow do nothing to it. */
  isInline: boolean;
  isSvg: boolean;
  /** A background that shows through the text alone. */
  textBackground: readonly Picture[] | undefined;
  /** A `::first-line` rule that recolours text of the colour `from`, and lays a background under it. `bottom` is known once that line is reached. */
  firstLine: { from: string; to: Rgba; background: Rgba; bottom?: number } | undefined;
}

const REPLACED = /^(?:img|video|canvas|iframe|frame|embed|svg)$/;
const INLINE_LEVEL = /^(?:inline|ruby|math|-webkit-inline)/;
/** SVG containers that are laid out, but drawn only where something refers to them. */
const SVG_TEMPLATE = /^(?:defs|symbol|mask|clippath|pattern|marker)$/;

export function createBox(sheet: Sheet, parent: Box, node: number, layout: number, position: number): Box {
  const { tree, frames, firstLines } = sheet.capture;
  const style = tree.style(layout);
  const { css } = style;
  const name = tree.name(node);
  const isSvg = name === 'svg' || (parent.isSvg && tree.name(parent.node) !== 'foreignobject');
  const isReplaced = REPLACED.test(name) || frames.has(node);
  const isInline = (css.display === 'inline' || css.display === 'ruby') && !isReplaced && !isSvg;
  const distortion = isInline ? undefined : style.distortion;
  const isContext = tree.isStackingContext(layout);
  const isLayer = isContext || css.position !== 'static';
  const isAtomic =
    isLayer || isSvg || isReplaced || css.display.startsWith('inline') || /flex|grid/.test(parent.style.css.display);
  const hasEffects = style.opacity < 1 || style.filters.length > 0 || css['mix-blend-mode'] !== 'normal';
  const scale = parent.scale * Number(css.zoom) * (distortion?.scale ?? 1);
  const place = css.position === 'fixed' ? parent.fixed : css.position === 'absolute' ? parent.absolute : parent.flow;
  const [firstLineFill, firstLineBackground = CLEAR] = firstLines.get(tree.backendId(node)) ?? [];
  const box: Box = {
    sheet,
    node,
    parent,
    depth: 0,
    style,
    rect: sheet.toPage(tree.data.layout.bounds[layout]!),
    place,
    flow: place,
    absolute: parent.absolute,
    fixed: parent.fixed,
    group: hasEffects ? { parent: parent.group, depth: (parent.group?.depth ?? 0) + 1, style } : parent.group,
    layer: isLayer ? createLayer(parent.layer, tree.data.layout.paintOrders[layout]!, isContext, style) : parent.layer,
    position,
    paintsAt: isAtomic ? position : parent.paintsAt,
    sticky: parent.sticky,
    block: parent.block,
    scale,
    blurPx: addBlur(parent.blurPx, style.blurPx * scale),
    isSlanted: parent.isSlanted || distortion?.isSlanted === true,
    isFlipped:
      (parent.isFlipped && parent.style.css['transform-style'] === 'preserve-3d') !== (distortion?.isFlipped === true),
    isInline,
    isSvg,
    textBackground: parent.textBackground,
    firstLine: firstLineFill
      ? { from: css['-webkit-text-fill-color'], to: firstLineFill, background: firstLineBackground }
      : isLayer && !isInline
        ? undefined
        : parent.firstLine,
  };
  if (css.position === 'sticky') box.sticky = box;
  if (!INLINE_LEVEL.test(css.display) && !name.startsWith('::')) box.block = box;
  cutAll(box, isSvg && (css.display === 'none' || SVG_TEMPLATE.test(name)) ? NOWHERE : outline(box));
  if (!isInline && (!isSvg || name === 'svg' || name === 'foreignobject')) box.flow = placeOfContent(box);
  const holdsFixed = !isInline && (style.holdsFixed || sheet.capture.revealed.has(tree.backendId(node)));
  if (holdsFixed || css.position !== 'static') box.absolute = box.flow;
  if (holdsFixed) box.fixed = box.flow;
  return box;
}

function createLayer(around: Layer, level: number, isContext: boolean, { css }: Style): Layer {
  const context = around.isContext ? around : around.context;
  const beneath = isContext && parseInt(css['z-index']) < 0 ? context : context?.beneath;
  // The browser gives a stacking context and its content one number, though some descendants come between them.
  for (let above = beneath; above; above = above.beneath)
    above.contentLevel = Math.max(above.contentLevel, level + 0.5);
  return { level, contentLevel: level, context, isContext, beneath };
}

/** What `clip`, `clip-path`, effects and a hidden back face leave of a box. They bind positioned descendants too. */
function outline({ sheet: { capture }, node, style, rect, scale, isFlipped, isSlanted }: Box): Rect {
  const { css } = style;
  const effects = capture.effects.get(node);
  if (effects && erases(effects, style, rect, capture.pictures)) return NOWHERE;
  if (isFlipped && css['backface-visibility'] === 'hidden') return NOWHERE;
  let bounds = css['clip-path'] === 'none' ? EVERYWHERE : clipBounds(css['clip-path'], rect, scale);
  if (css.clip !== 'auto' && (css.position === 'absolute' || css.position === 'fixed')) {
    bounds = intersect(bounds, clipBounds(css.clip, rect, scale));
  }
  // The shape has turned with the box, so only its emptiness is known.
  return isSlanted && !isEmpty(bounds) ? EVERYWHERE : bounds;
}

export function cut(place: Place, bounds: Rect): Place {
  return { space: place.space, clip: intersect(place.clip, bounds) };
}

function cutAll(box: Box, bounds: Rect): void {
  if (bounds === EVERYWHERE) return;
  box.place = box.flow = cut(box.place, bounds);
  box.absolute = cut(box.absolute, bounds);
  box.fixed = cut(box.fixed, bounds);
}

export function paddingRect({ rect, style, scale }: Box): Rect {
  return inset(rect, ...style.borderWidths.map((width) => width * scale));
}

/** Applies `overflow` and paint containment. */
function placeOfContent(box: Box): Place {
  const { style, place, node, sheet } = box;
  const { tree, inspections, revealed } = sheet.capture;
  if (/^table-(?:row|header|footer)/.test(style.css.display)) return place;
  if (style.css['content-visibility'] === 'hidden') return cut(place, NOWHERE);
  // A cell in a collapsed column has no width, and is the one kind that cuts its content unasked.
  if (style.css.display === 'table-cell' && widthOf(box.rect) === 0) return cut(place, NOWHERE);
  const containsPaint = style.containsPaint || revealed.has(tree.backendId(node));
  const ownsOverflow = node !== sheet.overflowSource;
  const cutsX = containsPaint || (ownsOverflow && style.overflowX !== 'visible');
  const cutsY = containsPaint || (ownsOverflow && style.overflowY !== 'visible');
  if (!cutsX && !cutsY) return place;

  const window = paddingRect(box);
  const scroll = ownsOverflow && style.scrolls ? inspections.get(node)?.scroll : undefined;
  if (scroll?.some((distance) => distance > 0)) {
    const reach = scroll.map((distance, side) =>
      (side % 2 ? style.overflowX : style.overflowY) === 'hidden' ? 0 : -distance * box.scale,
    );
    return new Space(place, window, inset(window, ...reach)).inside;
  }
  const hasMargin = style.css.overflow === 'clip' || style.css.overflow === 'visible';
  const edge = hasMargin ? inset(window, -readLength(style.css['overflow-clip-margin'], 0, box.scale)) : window;
  const { left, right } = cutsX ? edge : EVERYWHERE;
  const { top, bottom } = cutsY ? edge : EVERYWHERE;
  return cut(place, { left, top, right, bottom });
}

// The size of a box along one axis.
import type { Style } from '../style/computed.js';
import { evaluate, NUMBER } from '../style/math.js';
import { Css, Group } from '../style/properties/longhands.js';
import { hasWord } from '../style/values.js';
import { X, Y, type Axis } from './axes.js';
import type { Box, Span } from './box.js';
import { contentHeight, contentWidth, holdsOnlyText, lineHeight } from './estimates.js';
import { standsInEmptyTrack } from './grid.js';

export type Overflow = 'visible' | 'clip' | 'scroll';

export function overflowOf(style: Style, axis: Axis): Overflow {
  const { outer } = style.display;
  if ((style.groups & (Group.overflow | Group.containment)) === 0) return 'visible';
  if (outer === 'inline' || outer === 'contents' || outer === 'row') return 'visible';
  const own = style.word(axis.overflow) || 'visible';
  if (own === 'clip' && style.pixels(Css.overflowClipMargin, NaN) >= style.fontSize) return 'visible';
  if (own !== 'visible') return own === 'hidden' || own === 'clip' ? 'clip' : 'scroll';
  // When one axis scrolls or hides, `visible` on the other means `auto`.
  if (/hidden|auto|scroll|overlay/.test(style.word((axis === X ? Y : X).overflow))) return 'scroll';
  return hasContainment(style, 'paint', 'content') || style.word(Css.contentVisibility) === 'auto' ? 'clip' : 'visible';
}

export function hasContainment(style: Style, ...kinds: string[]): boolean {
  const contain = style.get(Css.contain);
  return contain !== undefined && ['strict', ...kinds].some((kind) => hasWord(contain, kind));
}

/** What a box is sized and placed against. */
export interface Container {
  readonly span: Span;
  /** The span in which the box would stand if it stayed in the flow. */
  readonly flow: Span;
  /** Percentages of margins and padding refer to this on both axes. */
  readonly width: number;
}

/** What 100% of the containing box is. */
export function wholeOf({ style }: Box, { size, paddingStart, paddingEnd }: Span): number {
  return style.outOfFlow ? size + paddingStart + paddingEnd : size;
}

/** A span with its size filled in. `ownWidth` is for estimating a height. */
export function sizeOf(box: Box, axis: Axis, { span: outer, width }: Container, ownWidth: number): Span {
  const { style } = box;
  const paddingStart = Math.max(style.pixels(axis.paddingStart, width) || 0, 0);
  const paddingEnd = Math.max(style.pixels(axis.paddingEnd, width) || 0, 0);
  const padding = paddingStart + paddingEnd;
  const span = { from: 0, to: 0, size: outer.size, definite: false, paddingStart, paddingEnd };
  const { outer: kind, inner } = style.display;
  const natural = axis.horizontal ? contentWidth(box) : contentHeight(box, ownWidth);
  // Inline boxes take no size, and tables grow to fit.
  if (kind === 'inline' || kind === 'cell' || inner === 'table') {
    if (!axis.horizontal) span.size = natural;
    return span;
  }

  const whole = wholeOf(box, outer);
  const percentBase = axis.horizontal || outer.definite || style.outOfFlow ? whole : NaN;
  const inset = style.word(Css.boxSizing) === 'border-box' ? padding : 0;
  const margins = (style.pixels(axis.marginStart, width) || 0) + (style.pixels(axis.marginEnd, width) || 0);
  const [start, end] = style.outOfFlow ? [style.pixels(axis.start, whole), style.pixels(axis.end, whole)] : [NaN, NaN];
  const room = whole - margins - padding - (start || 0) - (end || 0);
  const parent = style.outOfFlow ? undefined : box.parent?.style;
  const isFlexItem = parent?.display.inner === 'flex' || parent?.word(Css.display) === '-webkit-box';
  const flexes = isFlexItem && parent.word(Css.flexDirection).startsWith('column') !== axis.horizontal;
  const basis = flexes && !Number.isNaN(style.pixels(Css.flexBasis, percentBase)) ? Css.flexBasis : axis.size;
  const declared = style.pixels(basis, percentBase);
  const imposed = imposedSize(box, axis, parent, outer, ownWidth);

  if (flexes && evaluate(style.get(Css.flexGrow)?.[0], NUMBER) > 0) {
    span.size = Math.max(declared || 0, axis.horizontal ? room : natural);
  } else if (!Number.isNaN(declared)) {
    span.size = declared - inset;
    span.definite = outer.definite || declared === 0 || !Number.isNaN(style.pixels(basis, NaN));
  } else if (!Number.isNaN(start + end)) {
    [span.size, span.definite] = [room, outer.definite];
  } else if (imposed >= 0) {
    [span.size, span.definite] = [imposed, true];
  } else if (axis.horizontal) {
    const fills = kind === 'block' && !style.outOfFlow && !style.floats;
    span.size = fills ? room : Math.min(natural, Math.max(room, 100));
    span.definite = fills && outer.definite && parent?.display.inner !== 'flex' && style.word(axis.size) === '';
  } else {
    span.size = natural;
  }

  const most = style.pixels(axis.max, outer.definite ? percentBase : NaN) - inset;
  if (most <= span.size) [span.size, span.definite] = [most, true];
  const least = style.pixels(axis.min, whole) - inset;
  if (least > span.size) span.size = least;
  else if (style.word(axis.min).endsWith('content')) [span.size, span.definite] = [Math.max(span.size, natural), false];
  span.size = Math.max(span.size, 0);
  return span;
}

/** The size that a box with none declared is held to, whatever it holds. NaN if there is none. */
function imposedSize(box: Box, axis: Axis, parent: Style | undefined, outer: Span, width: number): number {
  const { style } = box;
  const clips = overflowOf(style, axis) !== 'visible';
  if (parent !== undefined && standsInEmptyTrack(box, axis)) {
    return clips || style.pixels(axis.min, 1) === 0 ? 0 : NaN;
  }
  const arranged = parent !== undefined && parent.display.inner !== 'flow';
  if (axis.horizontal)
    return style.display.outer === 'atomic' && hasContainment(style, 'size', 'inline-size') ? 0 : NaN;
  const [across, down] = style.get(Css.aspectRatio)?.filter((part) => part.type === 'number') ?? [];
  if (across !== undefined) return clips && !arranged ? (width * (down?.number ?? 1)) / across.number : NaN;
  if (arranged) {
    const stretches = parent.get(Css.alignItems) === undefined && style.get(Css.alignSelf) === undefined;
    return stretches && clips && parent.display.inner === 'flex' && outer.definite && outer.size === 0 ? 0 : NaN;
  }
  const contained = hasContainment(style, 'size') || hasWord(style.get(Css.containerType), 'size');
  return contained || (holdsOnlyText(box) && lineHeight(style) === 0) ? 0 : NaN;
}

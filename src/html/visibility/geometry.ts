// Decides, without layout, whether a box is moved out of sight or cut down to nothing.
// Each box has a window: the part of its own coordinates that could be seen. Only boxes that might move or cut
// something are measured, along with their ancestors.

import type { Style } from '../style/computed.js';
import { Css, Group } from '../style/properties/longhands.js';
import { wordOf } from '../style/values.js';
import { X, Y, type Axis } from './axes.js';
import type { Box, Frame, Span } from './box.js';
import { clipRegions, leavesNoRoom, positionOf } from './clip-shapes.js';
import { FAR_PX, holdsOnlyText, isTrack, lineHeight, NUDGE_PX } from './estimates.js';
import { contentIsOutOfSight, misses } from './extents.js';
import { IDENTITY, transformOf, type Matrix } from './matrix.js';
import { Reason } from './reasons.js';
import { offsetOf, type Offset } from './offsets.js';
import { overflowOf, sizeOf, type Overflow } from './sizing.js';
import { MIN_WINDOW_PX } from './thresholds.js';

type Draft = { -readonly [Key in keyof Frame]: Frame[Key] };

export function frameOf(box: Box): Frame {
  const unmeasured: Box[] = [];
  for (let at: Box | undefined = box; at !== undefined && at.frame === undefined; at = at.parent) unmeasured.push(at);
  for (const each of unmeasured.reverse()) each.frame = measure(each);
  return box.frame!;
}

/** The viewport for a fixed box, and otherwise the page, which scrolls down and towards the end of the line. */
function pageFrame(box: Box, fixed: boolean): Frame {
  const { width, height } = box.style.viewport;
  let top = box;
  while (!fixed && top.parent !== undefined && !top.style.isRootOrBody) top = top.parent;
  const locked = fixed || [top, top.parent].some((each) => each !== undefined && overflowOf(each.style, X) === 'clip');
  const [from, to] = locked ? [0, width] : top.style.rightToLeft ? [-FAR_PX, width] : [0, Infinity];
  const whole = { definite: true, paddingStart: 0, paddingEnd: 0 };
  const x = { from, to, size: width, ...whole };
  const y = { from: 0, to: fixed ? height : Infinity, size: height, ...whole };
  return { x, y, reasons: 0, sealed: 0, clipped: 0, straddles: false, clipper: undefined };
}

function measure(box: Box): Frame {
  const { style } = box;
  const flow = box.flowParent?.frame;
  if (flow !== undefined && !style.hasBox) return flow;
  const outer = box.containingBox?.frame ?? pageFrame(box, style.position === 'fixed');
  // A box that escapes a clip does not stand in the window that the clip leaves.
  const around = flow !== undefined && flow.clipper === outer.clipper ? flow : outer;
  const frame = place(box, outer, around);
  const { x, y } = frame;
  frame.clipped = box.parent?.frame?.clipped ?? 0;
  if (style.groups & Group.clip) applyClips(box, frame);
  applyOverflow(box, frame, X, x);
  applyOverflow(box, frame, Y, y);

  frame.reasons |= frame.sealed | frame.clipped;
  if (frame.reasons !== 0) return frame;
  // A track that is moved back shows its later children.
  if (x.from > 0 && isTrack(box)) x.from = 0;
  // The viewport takes over the overflow of <body>.
  if (style.isRootOrBody) x.to = Math.min(x.to, pageFrame(box, false).x.to);
  frame.straddles = box.checked && (x.from > NUDGE_PX || (y.from > NUDGE_PX && y.from < FAR_PX));
  return frame;
}

/** Sizes the box and finds its window, counted for now from its edge. `around` is the frame of its place in the flow. */
function place(box: Box, outer: Frame, around: Frame): Draft {
  const { style } = box;
  const across = { span: outer.x, flow: around.x, width: outer.x.size };
  const down = { span: outer.y, flow: around.y, width: outer.x.size };
  const x = sizeOf(box, X, across, 0);
  const y = sizeOf(box, Y, down, x.size);
  const left = offsetOf(box, X, across, x);
  const top = offsetOf(box, Y, down, y);
  setWindow(x, left);
  setWindow(y, top);
  const transforms = style.groups & Group.transform && style.display.outer !== 'inline';
  const matrix = transforms ? transformOf(style, outerSize(x), outerSize(y)) : IDENTITY;
  if (matrix !== IDENTITY) untransform([x, y], matrix, style);

  let reasons = box.checked && contentIsOutOfSight(box, x, y) ? Reason['off-screen'] : 0;
  const move = Math.max(
    Math.abs(left.shift + matrix[3]!),
    Math.abs(top.shift + matrix[7]!),
    x.paddingStart,
    y.paddingStart,
  );
  if (move <= NUDGE_PX) {
    // The window errs on the wide side, so only a real move brings a box back from where its parent has gone.
    const start = left.base === around.x || top.base === around.y ? around : outer;
    // An absolute box may stand in its container's padding, where flowing content has no room.
    reasons |= style.outOfFlow ? start.reasons & ~Reason['zero-size'] : start.reasons;
  }
  return { x, y, reasons, sealed: outer.sealed, clipped: 0, straddles: false, clipper: outer.clipper };
}

function setWindow(span: Span, { base, least, slack }: Offset): void {
  // Only so much room is assumed before a box, or no move could be shown to leave a long page.
  span.from = Math.max(base.from - slack, Math.min(base.from, -2 * FAR_PX)) - least;
  span.to = base.to - least;
}

function applyClips(box: Box, frame: Draft): void {
  const { x, y } = frame;
  for (const region of clipRegions(box.style, outerSize(x), outerSize(y))) {
    if (leavesNoRoom(region, outerSize(x), outerSize(y))) frame.clipped |= Reason.clip;
    narrow(x, region[0], region[2]);
    narrow(y, region[1], region[3]);
    if (frame.reasons === 0 && contentIsOutOfSight(box, x, y)) frame.reasons |= Reason.clip;
  }
}

/** Cuts the window to the box, and from here on counts it from the content. */
function applyOverflow(box: Box, frame: Draft, axis: Axis, span: Span): void {
  const { style } = box;
  const overflow = ownOverflow(box, axis);
  if (overflow !== 'visible') {
    const size = outerSize(span);
    // A tall line sets its letters far below its top.
    const lead =
      axis === Y && overflow === 'clip' && holdsOnlyText(box)
        ? Math.max((lineHeight(style) - style.fontSize) / 2, 0)
        : 0;
    frame.clipper = box;
    if (span.definite && size < MIN_WINDOW_PX) frame.sealed |= Reason['zero-size'];
    else if (span.definite && size - span.paddingStart - lead < MIN_WINDOW_PX) frame.reasons |= Reason['zero-size'];
    if (misses(span, 0, size)) frame.sealed |= frame.reasons;

    if (overflow === 'scroll') {
      // Scrolling brings in what lies beyond the end, never what lies before the start.
      span.from = axis === X && style.rightToLeft ? -Infinity : Math.max(span.from, 0);
      span.to = Infinity;
    } else {
      const fillsLine = axis === X && !style.outOfFlow && style.display.outer === 'block';
      narrow(span, 0, span.definite || fillsLine ? size : Infinity);
    }
  }
  span.from -= span.paddingStart;
  span.to -= span.paddingStart;
}

/** The overflow of <html>, or else of <body>, belongs to the viewport. */
function ownOverflow({ style }: Box, axis: Axis): Overflow {
  const handedOn = style.isRootOrBody && (style.parent === undefined || overflowOf(style.parent, axis) === 'visible');
  // With both set, <body> scrolls by itself, and a page that only locks scrolling should still be read.
  return handedOn || (style.isRootOrBody && axis === Y && style.pixels(Css.height, 100) > 0)
    ? 'visible'
    : overflowOf(style, axis);
}

function outerSize({ paddingStart, size, paddingEnd }: Span): number {
  return paddingStart + size + paddingEnd;
}

function narrow(span: Span, from: number, to: number): void {
  if (from > span.from) span.from = from;
  if (to < span.to) span.to = to;
}

/** Carries both windows from outside a transform to inside it. */
function untransform(spans: readonly [Span, Span], matrix: Matrix, style: Style): void {
  const parts = style.get(Css.transformOrigin) ?? [];
  const swapped = /top|bottom/.test(wordOf(parts[0])) || /left|right/.test(wordOf(parts[1]));
  const origin = spans.map((span, at) => positionOf(parts[swapped ? 1 - at : at], style, outerSize(span)));
  const longestSide = Math.max(...spans.map(outerSize));
  spans.forEach((span, at) => {
    const [scale, turn] = [matrix[at * 5]!, matrix[at * 3 + 1]!];
    // Where the box's corner lands.
    const corner = matrix[at * 4 + 3]! + origin[at]! * (1 - scale) - origin[1 - at]! * turn;
    // Turned, skewed or moved in depth, the content may swing a whole side in any direction.
    const swings = Math.abs(turn) > 0.01 || scale === 0 || matrix[11] !== 0;
    const from = swings ? span.from - corner - longestSide : (span.from - corner) / scale;
    const to = swings ? span.to - corner + longestSide : (span.to - corner) / scale;
    span.from = Math.min(from, to);
    span.to = Math.max(from, to);
  });
}

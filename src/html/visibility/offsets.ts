// Where a box starts within the box that contains it, along one axis.
import { previousElement } from '../parse/traversal.js';
import { NONE } from '../parse/tree.js';
import { Css } from '../style/properties/longhands.js';
import type { Axis } from './axes.js';
import type { Box, Span } from './box.js';
import { FAR_PX, roomAbove, roomBefore } from './estimates.js';
import { wholeOf, type Container } from './sizing.js';

export interface Offset {
  /** The span that `least` counts from. */
  readonly base: Span;
  /** The least distance to the box's edge. */
  readonly least: number;
  /** How much more it may be. */
  readonly slack: number;
  /** How far the box's own properties move it. */
  readonly shift: number;
}

export function offsetOf(box: Box, axis: Axis, { span: outer, flow, width }: Container, own: Span): Offset {
  const { style } = box;
  const whole = wholeOf(box, outer);
  const size = own.paddingStart + own.size + own.paddingEnd;
  const inline = style.display.outer === 'inline';
  const takesMargin = style.display.outer !== 'cell' && style.display.outer !== 'row' && (axis.horizontal || !inline);
  const marginStart = (takesMargin && style.pixels(axis.marginStart, width)) || 0;
  const marginEnd = (takesMargin && style.pixels(axis.marginEnd, width)) || 0;
  const centred = style.word(axis.marginStart) === 'auto';
  const moves = style.outOfFlow || style.position === 'relative';
  const percentBase = axis.horizontal || outer.definite || style.outOfFlow ? whole : NaN;
  const start = moves ? style.pixels(axis.start, percentBase) : NaN;
  const end = moves ? style.pixels(axis.end, percentBase) : NaN;
  const fromEnd = axis.horizontal && box.parent?.style.rightToLeft === true;
  const endWins = !Number.isNaN(end) && (Number.isNaN(start) || fromEnd);

  if (style.outOfFlow && centred && !Number.isNaN(start + end)) {
    return { base: outer, least: start + (whole - start - end - size) / 2 - outer.paddingStart, slack: 0, shift: 0 };
  }
  if (style.outOfFlow && endWins) {
    // The far edge of a box whose height is a guess may lie well before or after the guess.
    const guessed = !axis.horizontal && !outer.definite && !Number.isNaN(style.pixels(axis.end, NaN));
    const least = (guessed ? 0 : whole) - end - marginEnd - size - outer.paddingStart;
    return { base: outer, least, slack: guessed ? whole + FAR_PX : 0, shift: -end - marginEnd };
  }
  if (style.outOfFlow && !Number.isNaN(start)) {
    return { base: outer, least: start + marginStart - outer.paddingStart, slack: 0, shift: start + marginStart };
  }
  const relative = (endWins ? -end : start) || 0;
  if (!axis.horizontal) {
    const slack = Math.min(centred || isArranged(box) ? Infinity : roomAbove(box), flow.size);
    return { base: flow, least: marginStart + relative, slack, shift: marginStart + relative };
  }
  const slack = slackAcross(box, flow.size, own.definite ? size : 0, centred);
  if (fromEnd || style.word(Css.float) === 'right') {
    return { base: flow, least: flow.size - marginEnd - size + relative - slack, slack, shift: relative - marginEnd };
  }
  return { base: flow, least: marginStart + relative, slack, shift: marginStart + relative };
}

/** Whether the parent may put the box anywhere, as flex, grid and tables do. */
function isArranged({ parent }: Box): boolean {
  return parent !== undefined && (parent.style.display.inner !== 'flow' || parent.style.display.outer === 'cell');
}

/** How far from the start of its parent's line a box may begin. `size` is the least that the box takes up. */
function slackAcross(box: Box, line: number, size: number, centred: boolean): number {
  const { style, parent, element } = box;
  // A float with a negative margin climbs back onto the line before, or into a gutter that a border keeps free.
  const float = style.word(Css.float);
  if (float === 'left' || (float === 'right' && previousElement(box.tree, element) !== NONE)) return line + size;
  if (isArranged(box)) return line;
  const aligned =
    centred || style.get(Css.justifySelf) !== undefined || parent?.style.word(Css.textAlign).startsWith('-webkit');
  return Math.min(aligned ? Infinity : style.display.outer === 'block' ? 0 : roomBefore(box), Math.max(line - size, 0));
}

// Estimates the size of a size container from what is declared on it and above it.
import type { Display } from './display.js';
import { evaluate, NUMBER, type Viewport } from './math.js';
import { Css, type Longhand } from './properties/longhands.js';
import { hasWord, type Values } from './values.js';

/** The widths that a box gives to its children in the flow, and to absolute ones. */
export interface Room {
  readonly flow: number;
  readonly absolute: number;
}

/** What is needed here of a computed style. */
interface Style {
  readonly parent: Style | undefined;
  readonly viewport: Viewport;
  readonly container: Viewport | undefined;
  readonly display: Display;
  readonly position: string;
  readonly outOfFlow: boolean;
  room: Room | undefined;
  get(longhand: Longhand): Values | undefined;
  word(longhand: Longhand): string;
  pixels(longhand: Longhand, whole: number): number;
}

/** Undefined for a box that is no size container. */
export function containerSize(style: Style): Viewport | undefined {
  const type = style.get(Css.containerType);
  // An `inline-size` container passes on the height of the one around it.
  const outer = (style.container ?? style.viewport).height;
  if (hasWord(type, 'inline-size')) return { width: roomIn(style).flow, height: outer };
  if (!hasWord(type, 'size')) return undefined;
  const height = Math.max(style.pixels(Css.height, outer) || outer, style.pixels(Css.minHeight, outer) || 0);
  return { width: roomIn(style).flow, height };
}

/** Remembered all the way up, or a deep tree would be climbed again from each container. */
function roomIn(style: Style): Room {
  const unknown: Style[] = [];
  let at: Style | undefined = style;
  for (; at !== undefined && at.room === undefined; at = at.parent) unknown.push(at);
  let room = at?.room ?? { flow: style.viewport.width, absolute: style.viewport.width };
  for (const inner of unknown.toReversed()) {
    const { position, viewport } = inner;
    const flow = widthOf(inner, position === 'fixed' ? viewport.width : inner.outOfFlow ? room.absolute : room.flow);
    room = inner.room = { flow, absolute: position === 'static' ? room.absolute : flow };
  }
  return room;
}

/** A box that declares no width is taken to fill what it stands in. */
function widthOf(style: Style, whole: number): number {
  const { parent, display } = style;
  if (display.outer === 'inline' || display.outer === 'contents') return whole;
  const flexes = parent?.display.inner === 'flex' && !parent.word(Css.flexDirection).startsWith('column');
  const grows = flexes && evaluate(style.get(Css.flexGrow)?.[0], NUMBER) > 0;
  const basis = flexes ? style.pixels(Css.flexBasis, whole) : NaN;
  const declared = grows ? whole : basis >= 0 ? basis : style.pixels(Css.width, whole);
  const width = Math.min(declared >= 0 ? declared : whole, style.pixels(Css.maxWidth, whole) || Infinity);
  return Math.max(width, style.pixels(Css.minWidth, whole) || 0);
}

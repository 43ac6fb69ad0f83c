import { addBlur } from '../../html/internal.js';
import { CLEAR, coloursIn, type Rgba } from './colour.js';
import type { Css } from './properties.js';
import { readFunction, splitOutside } from './values.js';

export interface Shadow {
  colour: Rgba;
  x: number;
  y: number;
  blur: number;
  spread: number;
  isInset: boolean;
}

/** What a box's own transform does to the text in it. */
interface Distortion {
  /** The square root of the change in area, so that nested scales multiply. */
  scale: number;
  /** Whether edges no longer run along the axes, so that bounding boxes overstate. */
  isSlanted: boolean;
  /** Whether the back now faces the viewer. */
  isFlipped: boolean;
}

/** One distinct set of computed values, parsed once however many boxes share it. */
export interface Style {
  css: Css;
  fontPx: number;
  /** `opacity`, times the most that a gradient mask lets through. */
  opacity: number;
  filters: string[];
  blurPx: number;
  background: Rgba;
  textFill: Rgba;
  textShadows: Shadow[];
  boxShadows: Shadow[];
  borderWidths: number[];
  overflowX: string;
  overflowY: string;
  /** Whether a person can scroll what overflows. */
  scrolls: boolean;
  distortion: Distortion | undefined;
  containsPaint: boolean;
  /** Whether fixed descendants are placed in this box instead of the viewport. */
  holdsFixed: boolean;
}

export function parseStyle(css: Css): Style {
  const filters = filtersOf(css.filter);
  const [overflowX = 'visible', overflowY = overflowX] = css.overflow.split(' ');
  const containsPaint = /paint|strict|content/.test(css.contain) || css['content-visibility'] !== 'visible';
  const effects = [css.transform, css.translate, css.rotate, css.scale, css.filter, css['backdrop-filter']];
  return {
    css,
    fontPx: parseFloat(css['font-size']),
    opacity: Number(css.opacity) * maskOpacity(css),
    filters,
    blurPx: blurOf(css.filter),
    background: coloursIn(css['background-color'])[0] ?? CLEAR,
    textFill: coloursIn(css['-webkit-text-fill-color'])[0] ?? CLEAR,
    textShadows: parseShadows(css['text-shadow']),
    boxShadows: parseShadows(css['box-shadow']),
    borderWidths: css['border-width'].split(' ').map(parseFloat),
    overflowX,
    overflowY,
    scrolls: /auto|scroll/.test(css.overflow),
    distortion: parseDistortion(css),
    containsPaint,
    holdsFixed:
      containsPaint ||
      css.contain.includes('layout') ||
      /transform|translate|rotate|scale|perspective|filter/.test(css['will-change']) ||
      effects.some((value) => value !== 'none'),
  };
}

export function filtersOf(filter: string): string[] {
  return filter === 'none' ? [] : splitOutside(filter, ' ');
}

/** The radius of all the blurs in a filter list together. */
export function blurOf(filter: string): number {
  return [...filter.matchAll(/blur\((.+?)px\)/g)].reduce((sum, [, radius]) => addBlur(sum, Number(radius)), 0);
}

/** Whether a `background-size` or `mask-size` leaves nothing of its image. */
export function isZeroSize(size: string): boolean {
  return /(?:^| )0(?:px|%)/.test(size);
}

function maskOpacity({ 'mask-image': mask, 'mask-size': sizes }: Css): number {
  if (mask === 'none') return 1;
  if (splitOutside(sizes, ',').every(isZeroSize)) return 0;
  const stops = mask.includes('url(') ? [] : coloursIn(mask);
  return stops.length === 0 ? 1 : stops.reduce((most, stop) => Math.max(most, stop[3]), 0);
}

export function parseShadows(value: string): Shadow[] {
  if (value === 'none') return [];
  return splitOutside(value, ',').map((shadow) => {
    const [x = 0, y = 0, blur = 0, spread = 0] = splitOutside(shadow, ' ')
      .slice(1, 5)
      .map((part) => parseFloat(part) || 0);
    return { colour: coloursIn(shadow)[0] ?? CLEAR, x, y, blur, spread, isInset: shadow.endsWith('inset') };
  });
}

function parseDistortion({ transform, rotate, scale }: Css): Distortion | undefined {
  if (transform === 'none' && rotate === 'none' && scale === 'none') return undefined;
  const matrix = transform === 'none' ? [1, 0, 0, 1] : readFunction(transform)[1].split(',').map(Number);
  const [a = 1, b = 0, c = 0, d = 1, depth = 1] = (matrix.length === 16 ? [0, 1, 4, 5, 10] : [0, 1, 2, 3]).map(
    (i) => matrix[i],
  );
  const [scaleX = 1, scaleY = scaleX, scaleZ = 1] = scale === 'none' ? [] : scale.split(' ').map(Number);
  const angle = ((parseFloat(rotate.split(' ').at(-1)!) || 0) * Math.PI) / 180;
  const turnsInDepth = /^[xy] /.test(rotate);
  const foreshortening = turnsInDepth ? Math.cos(angle) : 1;
  // A transform that cannot be undone draws nothing, even if it flattens only depth.
  const isFlat = scaleZ === 0 || (matrix.length === 16 && [8, 9, 10].every((i) => matrix[i] === 0));
  const isBehindViewer = matrix.length === 16 && matrix[15]! <= 0;
  return {
    scale: isFlat || isBehindViewer ? 0 : Math.sqrt(Math.abs((a * d - b * c) * scaleX * scaleY * foreshortening)),
    isSlanted: Math.abs(b) + Math.abs(c) > 0.01 || (!turnsInDepth && Math.abs(Math.sin(angle)) > 0.01),
    isFlipped: depth * foreshortening < 0,
  };
}

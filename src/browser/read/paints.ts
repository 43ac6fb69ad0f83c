import { paddingRect, type Box, type Paint, type Sheet } from './box.js';
import { CLEAR, coloursIn, fade, type Rgba } from './colour.js';
import { borderImageArea } from './effects.js';
import { heightOf, inset, intersect, isEmpty, move, widthOf, type Rect } from './geometry.js';
import { UNKNOWN_PICTURE, type Picture } from './images.js';
import { isZeroSize } from './style.js';
import { layerOf, readLength, readUrl, splitOutside } from './values.js';

/** A thinner border or shadow can neither hide a letter nor set one off. */
const MIN_BAND_PX = 6;
const SVG_SHAPE = /^(?:rect|circle|ellipse|path|polygon|polyline|use)$/;
const MOVING_PICTURE = /^(?:video|canvas|image)$/;

const solid = (colour: Rgba): Picture => ({ colours: [colour] });

/** The colours of an SVG `fill` or `stroke`. A gradient or pattern may be any. */
export function svgPicture(value: string, opacity: number): Picture {
  if (value.startsWith('url(')) return { colours: UNKNOWN_PICTURE.colours.map((colour) => fade(colour, opacity)) };
  return solid(fade(coloursIn(value)[0] ?? CLEAR, opacity));
}

const isGradient = (image: string): boolean => readUrl(image) === undefined && image.includes('gradient(');

function pictureOf(image: string, { capture }: Sheet): Picture {
  const stops = isGradient(image) ? coloursIn(image) : [];
  if (stops.length > 0) return { colours: stops };
  const url = readUrl(image);
  return url === '' ? solid(CLEAR) : (capture.pictures.get(url ?? '') ?? UNKNOWN_PICTURE);
}

/** A box's background from the bottom up, and whether each part surely fills the box. */
export function backgroundOf({ style, sheet }: Box): { picture: Picture; isPatchy: boolean }[] {
  const parts = style.background[3] > 0 ? [{ picture: solid(style.background), isPatchy: false }] : [];
  if (style.css['background-image'] === 'none') return parts;
  const images = splitOutside(style.css['background-image'], ',').flatMap((image, i) => {
    const size = layerOf(style.css['background-size'], i);
    if (image === 'none' || isZeroSize(size)) return [];
    const fills = /^(?:cover|100% 100%)$/.test(size) || (isGradient(image) && /^(?:auto|100%)$/.test(size));
    return [{ picture: pictureOf(image, sheet), isPatchy: !fills }];
  });
  return [...parts, ...images.reverse()];
}

/** Adds what a box draws, other than text, to the space it lies in. */
export function addPaints(box: Box): void {
  const { style, sheet, node, rect, scale } = box;
  const { css } = style;
  const { tree, pictures, effects } = sheet.capture;
  if (css['background-clip'].includes('text')) box.textBackground = backgroundOf(box).map(({ picture }) => picture);
  if (css.visibility !== 'visible') return;
  const name = tree.name(node);

  if (box.isSvg && SVG_SHAPE.test(name)) {
    addPaint(box, rect, svgPicture(css.fill, Number(css['fill-opacity'])), name !== 'rect');
    return;
  }
  for (const { colour, x, y, spread, isInset } of style.boxShadows) {
    if (isInset || Math.max(Math.abs(x), Math.abs(y)) + spread < MIN_BAND_PX) continue;
    addFrame(box, move(inset(rect, -spread * scale), x * scale, y * scale), rect, [colour]);
  }
  if (css['backdrop-filter'] !== 'none') addPaint(box, rect, solid(CLEAR), false, css['backdrop-filter']);
  if (node !== sheet.backgroundSource && css['background-clip'] !== 'text') {
    for (const { picture, isPatchy } of backgroundOf(box)) addPaint(box, rect, picture, isPatchy);
  }
  for (const { colour, x, y, spread, isInset } of style.boxShadows) {
    if (isInset) addFrame(box, rect, move(inset(rect, spread * scale), x * scale, y * scale), [colour]);
  }
  const filled = effects.has(node) && borderImageArea(effects.get(node)!, rect, scale);
  if (filled) addPaint(box, filled, pictureOf(css['border-image-source'], sheet), false);
  if (style.borderWidths.some((width) => width >= MIN_BAND_PX))
    addFrame(box, rect, paddingRect(box), coloursIn(css['border-color']));
  if (name === 'img') addPaint(box, rect, pictures.get(tree.imageUrl(node)) ?? UNKNOWN_PICTURE, false);
  else if (MOVING_PICTURE.test(name)) addPaint(box, rect, UNKNOWN_PICTURE, false);
}

/** Paints what lies in `outer` but not in `hole`. */
function addFrame(box: Box, outer: Rect, hole: Rect, colours: readonly Rgba[]): void {
  const inner = intersect(outer, hole);
  const bands = isEmpty(inner)
    ? [outer]
    : [
        { ...outer, bottom: inner.top },
        { ...outer, top: inner.bottom },
        { ...inner, left: outer.left, right: inner.left },
        { ...inner, left: inner.right, right: outer.right },
      ];
  for (const band of bands) {
    if (Math.min(widthOf(band), heightOf(band)) >= MIN_BAND_PX) addPaint(box, band, { colours }, false);
  }
}

export function addPaint(box: Box, area: Rect, picture: Picture, isPatchy: boolean, backdropFilter?: string): void {
  const { place } = box;
  const rect = intersect(area, place.clip);
  if (isEmpty(rect)) return;
  const { css } = box.style;
  const isShaped = box.isSlanted || css['mask-image'] !== 'none' || !/^(?:none|inset)/.test(css['clip-path']);
  const rounding = area === box.rect ? roundingOf(box) : undefined;
  place.space.add({
    box,
    serial: place.space.size,
    rect,
    picture,
    isPatchy: isPatchy || isShaped,
    rounding,
    backdropFilter,
  });
}

function roundingOf({ style, rect, scale }: Box): Paint['rounding'] {
  const radius = style.css['border-top-left-radius'];
  if (radius === '0px') return undefined;
  const [first = '', second = first] = splitOutside(radius, ' ');
  const x = readLength(first, widthOf(rect), scale);
  const y = readLength(second, heightOf(rect), scale);
  const fit = Math.min(1, widthOf(rect) / 2 / x, heightOf(rect) / 2 / y);
  return Math.min(x, y) * fit < MIN_BAND_PX * 2 ? undefined : { rect, x: x * fit, y: y * fit };
}

/** Whether a spot reaches into a corner that is rounded off. */
export function isPastCorner({ rounding }: Paint, spot: Rect): boolean {
  if (!rounding) return false;
  const core = inset(rounding.rect, rounding.y, rounding.x);
  const x = Math.max(0, core.left - spot.left, spot.right - core.right) / rounding.x;
  const y = Math.max(0, core.top - spot.top, spot.bottom - core.bottom) / rounding.y;
  return x * x + y * y > 1;
}

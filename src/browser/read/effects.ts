// Effects that few boxes have. A snapshot shows only that a box may have one, and the details are asked for apart.
import { luminance, MIN_OPACITY } from '../../html/internal.js';
import { coloursIn, type Rgba } from './colour.js';
import { heightOf, inset, widthOf, type Rect } from './geometry.js';
import type { Picture } from './images.js';
import type { Style } from './style.js';
import { layerOf, readLength, readUrl, splitOutside } from './values.js';

export const EFFECT_PROPERTIES = [
  'mask-mode',
  'mask-position',
  'mask-repeat',
  'border-image-slice',
  'border-image-outset',
  'paint-order',
  'text-decoration-color',
] as const;

export interface Effects {
  css: Readonly<Record<(typeof EFFECT_PROPERTIES)[number], string>>;
  /** How many children each SVG clip path, mask or filter that the box refers to has, by `#id`. -1 if it is missing. */
  references: Readonly<Record<string, number>>;
}

/** From these shares of the font size, an outline fills letters in, and a line through them blots them out. */
const BLOTTING_STROKE = 0.3;
const BLOTTING_LINE = 0.6;

const hasThickStroke = ({ css, fontPx }: Style): boolean =>
  parseFloat(css['-webkit-text-stroke']) > fontPx * BLOTTING_STROKE;
const hasThickLine = ({ css, fontPx }: Style): boolean =>
  readLength(css['text-decoration-thickness'], fontPx, 1) > fontPx * BLOTTING_LINE;
const isSolid = (value: string): boolean => coloursIn(value).some((colour) => colour[3] > 0.9);

export function mayErase(style: Style): boolean {
  const { css } = style;
  const refers = css['clip-path'].startsWith('url(') || css.filter.includes('url(');
  return refers || css['mask-image'] !== 'none' || hasThickStroke(style) || hasThickLine(style);
}

/** Whether an effect leaves nothing to read in a box. */
export function erases({ css, references }: Effects, style: Style, box: Rect, pictures: Map<string, Picture>): boolean {
  const isEmptyReference = (value: string): boolean => references[readUrl(value) ?? ''] === 0;
  if (isEmptyReference(style.css['clip-path']) || style.filters.some(isEmptyReference)) return true;
  if (hasThickStroke(style) && css['paint-order'] === 'normal' && isSolid(style.css['-webkit-text-stroke']))
    return true;
  const isStruck = style.css['text-decoration-line'].includes('line-through') && isSolid(css['text-decoration-color']);
  if (isStruck && hasThickLine(style)) return true;

  const isBlankLayer = (image: string, i: number): boolean => {
    const layer = (list: string): string => layerOf(list, i);
    const url = readUrl(image);
    if (url?.startsWith('#')) return references[url]! <= 0;
    const colours = url === undefined ? coloursIn(image) : (pictures.get(url)?.colours ?? []);
    const isLuminance = layer(css['mask-mode']) === 'luminance';
    const isBlank = ([red, green, blue, alpha]: Rgba): boolean =>
      alpha * (isLuminance ? luminance(red, green, blue) : 1) < MIN_OPACITY;
    if (image === 'none' || (colours.length > 0 && colours.every(isBlank))) return true;
    // An unsized gradient is as large as its box, so an offset of that size moves it clear.
    const [x = '', y = ''] = splitOutside(layer(css['mask-position']), ' ');
    const isAway = Math.abs(readLength(x, 0, 1)) >= widthOf(box) || Math.abs(readLength(y, 0, 1)) >= heightOf(box);
    return isAway && !url && layer(css['mask-repeat']) === 'no-repeat' && layer(style.css['mask-size']) === 'auto';
  };
  return style.css['mask-image'] !== 'none' && splitOutside(style.css['mask-image'], ',').every(isBlankLayer);
}

/** The area that a `border-image` fills, middle included, if it does. */
export function borderImageArea({ css }: Effects, box: Rect, scale: number): Rect | undefined {
  if (!css['border-image-slice'].includes('fill')) return undefined;
  return inset(box, ...css['border-image-outset'].split(' ').map((side) => -parseFloat(side) * scale));
}

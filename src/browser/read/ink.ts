import { shadowStrength, strokeStrength } from '../../html/internal.js';
import type { Box } from './box.js';
import { coloursIn, fade, over, type Rgba } from './colour.js';
import { svgPicture } from './paints.js';
import { parseShadows, type Shadow, type Style } from './style.js';
import { readFunction } from './values.js';

/** Each colour in which the shapes of letters are drawn: their fill, outline and shadows. One that shows is enough. */
export function inkOf(box: Box, style: Style, isSvgText: boolean, fill: Rgba = style.textFill): Rgba[] {
  const { css, fontPx } = style;
  if (isSvgText) {
    const strokeOpacity = parseFloat(css['stroke-width']) > 0 ? Number(css['stroke-opacity']) : 0;
    return [svgPicture(css.fill, Number(css['fill-opacity'])), svgPicture(css.stroke, strokeOpacity)].flatMap(
      ({ colours }) => colours,
    );
  }

  const colours = [fill];
  for (const picture of box.textBackground ?? [])
    for (const colour of picture.colours) colours.push(over(fill, colour));
  const stroke = strokeStrength(parseFloat(css['-webkit-text-stroke']));
  if (stroke > 0) colours.push(...coloursIn(css['-webkit-text-stroke']).map((colour) => fade(colour, stroke)));
  for (const { colour, x, y, blur } of box.group ? [...style.textShadows, ...dropShadows(box)] : style.textShadows) {
    const strength = shadowStrength(Math.hypot(x, y), blur, fontPx, fill[3]);
    if (strength > 0) colours.push(fade(colour, strength));
  }
  return colours;
}

/** `drop-shadow()` follows the letters only where nothing else is drawn in the filtered box. */
function dropShadows({ group }: Box): Shadow[] {
  if (!group || group.style.background[3] > 0) return [];
  return group.style.filters
    .filter((filter) => filter.startsWith('drop-shadow'))
    .flatMap((filter) => parseShadows(readFunction(filter)[1]));
}

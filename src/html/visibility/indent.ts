import type { Style } from '../style/computed.js';
import { Css } from '../style/properties/longhands.js';
import { hasWord } from '../style/values.js';
import type { Box } from './box.js';
import { FAR_PX, NUDGE_PX, textWidth } from './estimates.js';
import { misses } from './extents.js';
import { frameOf } from './geometry.js';

export function hasLargeIndent(style: Style): boolean {
  return Math.abs(style.pixels(Css.textIndent, FAR_PX)) > NUDGE_PX;
}

/** Whether `text-indent` pushes the line that a block is now on out of sight. */
export function isIndentedAway(block: Box): boolean {
  const { style, element, tree } = block;
  const values = style.get(Css.textIndent);

  if (!hasWord(values, 'each-line') && block.onFirstLine === hasWord(values, 'hanging')) return false;
  const { x } = frameOf(block);
  const indent = style.pixels(Css.textIndent, x.size);
  const length = Math.min(textWidth(block.textLength, style), FAR_PX);
  // Pushed forwards, all but the first word wraps back into sight.
  const wraps = !/^(?:nowrap|pre)$/.test(style.word(Css.whiteSpace));
  const first = tree.first(element);
  if (indent > 0 && wraps && (!tree.isText(first) || /\S\s+\S/.test(tree.text(first).slice(0, 500)))) return false;
  const start = style.rightToLeft ? x.size - indent - length : indent;
  const centred = indent < 0 && indent > -FAR_PX && /center|right|end/.test(style.word(Css.textAlign));
  return !centred && misses(x, start, start + length);
}

// Finds the code blocks among the boxes, and the language that a box around one names.
import type { PageBox } from './box.js';
import { MONOSPACE_FONT } from './code-names.js';
import { languageInClass } from './code.js';
import type { Flow } from './flow.js';
import type { Frame } from './frame.js';

/** How far above a code block its language may be named. */
const MAX_LANGUAGE_DISTANCE = 6;

/** Code is a `pre`, a `code` made a block, or any box that keeps its white space in a typewriter font. */
export function startsCode(box: PageBox, frame: Frame, flow: Flow): boolean {
  const { role, breaks } = frame;
  if (role === 'code-block' || (frame.isCell && frame.cell!.isCode)) return true;
  const keepsSpaces = box.style.spacing === 'keep';
  if (flow.heading !== 0) return false;
  if (role === 'code')
    return keepsSpaces ? flow.line.isEmpty : breaks > 0 && box.css('display') === 'block' && !frame.parent!.makesBlocks;
  if (!keepsSpaces || breaks === 0 || frame.outerContainer !== undefined || role === 'control' || role === 'input')
    return false;
  return box.tag !== 'body' && box.tag !== 'html' && (frame.isInCode || MONOSPACE_FONT.test(box.css('font-family')));
}

export function languageAround(frame: Frame): string {
  let around = frame.parent;
  for (let distance = 0; around !== undefined && distance < MAX_LANGUAGE_DISTANCE; distance++) {
    const language = around.classes === undefined ? '' : languageInClass(around.classes, false);
    if (language !== '') return language;
    around = around.parent;
  }
  return '';
}

import { paddingRect, type Box } from './box.js';
import { CLEAR, coloursIn, fade } from './colour.js';
import { centreY, widthOf, type Rect } from './geometry.js';
import { inkOf } from './ink.js';
import { advanceOf, LINE_PER_FONT_PX, type Line } from './lines.js';
import type { Inspection } from './page-scripts.js';
import type { Mark } from './occlusion.js';
import type { Style } from './style.js';

/** The text of one node. A string among its parts is white space that layout dropped. */
export interface Run extends Mark {
  /** How many nodes it stands in. */
  depth: number;
  style: Style;
  parts: (Line | string)[];
}

/** The text of a text node, or of generated content. */
export function textRun(box: Box, node: number, layout: number, position: number, depth: number = box.depth + 1): Run {
  const { tree } = box.sheet.capture;
  const style = tree.style(layout);
  const drawn = tree.text(layout);
  const source = tree.value(node);
  // The author's own letter case reads better than that of `text-transform`, and line offsets refer to it.
  const text = drawn === source || drawn.toUpperCase() !== source.toUpperCase() ? drawn : source;
  const isSvgText = box.isSvg && tree.name(box.node) !== 'foreignobject';

  const parts: Run['parts'] = [];
  const { layoutIndex, bounds, start, length } = tree.data.textBoxes;
  const addGap = (gap: string): void => {
    if (gap) parts.push(/\S/.test(gap) ? ' ' : gap);
  };
  let done = 0;
  if (isSvgText) {
    // NOTE: Chromium scales the line boxes of SVG text twice. The bounds of the whole node are right.
    parts.push({ text, rect: box.sheet.toPage(tree.data.layout.bounds[layout]!) });
  } else {
    const lines: number[] = [];
    for (let line = tree.firstTextBox(layout); layoutIndex[line] === layout; line++) lines.push(line);
    // Bidirectional text is listed from left to right.
    if (lines.length > 1) lines.sort((a, b) => start[a]! - start[b]!);
    for (const line of lines) {
      const from = Math.max(done, start[line]!);
      addGap(text.slice(done, from));
      done = Math.max(done, start[line]! + length[line]!);
      const rect = box.sheet.toPage(bounds[line]!);
      parts.push({ text: text.slice(from, done), rect, firstLine: firstLineInk(box, style, rect) });
    }
    addGap(text.slice(done));
  }
  return {
    box,
    position,
    depth,
    style,
    parts,
    colours: inkOf(box, style, isSvgText),
    fontPx: isSvgText ? Infinity : style.fontPx * box.scale,
  };
}

function firstLineInk(box: Box, style: Style, line: Rect): Line['firstLine'] {
  const { firstLine } = box;
  if (!firstLine) return undefined;
  firstLine.bottom ??= line.bottom;
  if (centreY(line) >= firstLine.bottom) return undefined;
  const fill = style.css['-webkit-text-fill-color'] === firstLine.from ? firstLine.to : style.textFill;
  // The line's background lies under that of any inline box on it.
  const underlay = box.isInline && style.background[3] > 0 ? undefined : firstLine.background;
  return { colours: inkOf(box, style, false, fill), underlay };
}

/** The text in a form field or a broken image. The browser tells no more than the box, so the lines are estimated. */
export function fieldRun(box: Box, field: NonNullable<Inspection['field']>): Run {
  const fontPx = field.fontPx * box.scale;
  const lineHeight = fontPx * LINE_PER_FONT_PX;
  const area = paddingRect(box);
  const indent = field.indent * box.scale;
  const lineAt = (text: string, top: number): Line => {
    // Narrow rather than wide, so that a label that just fits its button is kept whole.
    const width = advanceOf(text) * fontPx * 0.9;
    const left = box.style.css.direction === 'rtl' ? area.right - indent - width : area.left + indent;
    return { text, rect: { left, top, right: left + width, bottom: top + lineHeight } };
  };
  const parts = field.wraps
    ? wrap(field.text, widthOf(area) / fontPx).map((text, i) => lineAt(text, area.top + i * lineHeight))
    : [lineAt(field.text, centreY(area) - lineHeight / 2)];
  const fill = fade(coloursIn(field.colour)[0] ?? CLEAR, field.opacity);
  return {
    box,
    position: box.position,
    depth: box.depth + 1,
    style: box.style,
    parts,
    colours: inkOf(box, box.style, false, fill),
    fontPx,
  };
}

function wrap(text: string, ems: number): string[] {
  return text.split(/(?<=\n)/).flatMap((paragraph) => {
    const lines = [''];
    let used = 0;
    for (const word of paragraph.split(/(?<=[ \u2e80-\ud7af])/)) {
      const width = advanceOf(word) * 0.9;
      if (used > 0 && used + width > ems) {
        lines.push('');
        used = 0;
      }
      lines[lines.length - 1] += word;
      used += width;
    }
    return lines;
  });
}

/** The text of a template, drawn again by the SVG `use` element in `box`. */
export function reusedRun(box: Box, original: Run): Run {
  const inheritsFill = original.style.css.fill === 'rgb(0, 0, 0)';
  const parts = original.parts.map((part) => (typeof part === 'string' ? part : { text: part.text, rect: box.rect }));
  const colours = inheritsFill ? inkOf(box, box.style, true) : original.colours;
  return { ...original, box, position: box.position, parts, colours };
}

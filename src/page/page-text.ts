import type { Outline } from '../html/internal.js';

/** The whole text of a page, with what is known about it. Offsets that a model is given count in `text`. */
export interface PageText {
  text: string;
  title: string;
  outline: Outline;
  hiddenShare: number;
  /** The share of the visible text that `content: 'main'` left out. */
  leftOutShare: number;
  /** How many sections are marked as collapsed, without their text. */
  collapsed: number;
  missingStylesheets: string[];
  /** Whether invisible characters were removed from a text file. */
  wasStripped?: boolean;
}

/** A text that needs no cleaning, and has no structure. */
export function plainText(text: string): PageText {
  return {
    text,
    title: '',
    outline: { headings: [], anchors: new Map(), blocks: [] },
    hiddenShare: 0,
    leftOutShare: 0,
    collapsed: 0,
    missingStylesheets: [],
  };
}

/** A frameset with the texts of its frames, one after another. */
export function joinFrames(frameset: PageText, frames: readonly PageText[]): PageText {
  const joined = { ...plainText(''), title: frameset.title };
  const { headings, anchors, blocks } = joined.outline;
  const length = frames.reduce((sum, { text }) => sum + text.length + 1, 0);
  for (const frame of frames) {
    if (joined.text && frame.text) joined.text += '\n\n';
    const start = joined.text.length;
    joined.text += frame.text;
    for (const heading of frame.outline.headings) headings.push({ ...heading, offset: start + heading.offset });
    for (const [name, offset] of frame.outline.anchors) if (!anchors.has(name)) anchors.set(name, start + offset);
    for (const offset of frame.outline.blocks) blocks.push(start + offset);
    const weight = (frame.text.length + 1) / length;
    joined.hiddenShare += frame.hiddenShare * weight;
    joined.leftOutShare += frame.leftOutShare * weight;
    joined.collapsed += frame.collapsed;
    joined.missingStylesheets = joined.missingStylesheets.concat(frame.missingStylesheets);
  }
  return joined;
}

/** An estimate of the memory that a text holds. */
export function byteSizeOf({ text, title, outline, missingStylesheets }: PageText): number {
  const { headings, anchors, blocks } = outline;
  const strings = [text, title, ...missingStylesheets, ...anchors.keys(), ...headings.map((heading) => heading.text)];
  return strings.reduce((sum, { length }) => sum + 64 + 2 * length, 8 * blocks.length);
}

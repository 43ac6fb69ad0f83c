import { detach } from '../../text/internal.js';
import type { Steps } from '../steps.js';
import { CONTINUES_HEADING, type Block } from './blocks.js';
import { withoutMarkup } from './notation.js';

/** A heading, and where its line starts in the text. */
export interface HeadingPosition {
  readonly level: number;
  /** On one line, without markup. A very long one is cut short. */
  readonly text: string;
  readonly offset: number;
}

/** Where things are in the written text, in UTF-16 units. */
export interface Outline {
  readonly headings: HeadingPosition[];
  /** For each `id` and anchor name, the start of the line or heading in which its element begins, or else of the next. */
  readonly anchors: Map<string, number>;
  /** The starts of blocks, list items and table rows, in rising order. None lies inside a code block. */
  readonly blocks: number[];
}

/** Far more than an outline can show. It bounds the memory for a page that is all headings. */
export const MAX_HEADINGS = 50_000;
/** Room for a long source file with an id on each line. */
const MAX_ANCHORS = 250_000;
const ANCHORS_PER_STEP = 2048;
/** For a heading and for an anchor. */
const MAX_NAME_CHARS = 2000;

/** Gathers the outline while a text is printed. */
export class OutlineRecorder {
  private readonly headings: HeadingPosition[] = [];
  private readonly blocks: number[] = [];
  private readonly anchorGroups: { names: readonly string[]; offset: number }[] = [];
  private isAfterHeading = false;

  addBlock({ heading, text, anchors }: Block, offset: number): void {
    const { headings, blocks } = this;
    if (heading === CONTINUES_HEADING && this.isAfterHeading) {
      const first = headings.pop()!;
      // Manuals put a section's id on a link at the end of its heading.
      this.addAnchors(anchors, first.offset);
      headings.push(first.text.length < MAX_NAME_CHARS ? { ...first, text: `${first.text} ${wordsOf(text)}` } : first);
      return;
    }
    this.addAnchors(anchors, offset);
    blocks.push(offset);
    this.isAfterHeading = heading > 0 && headings.length < MAX_HEADINGS;
    if (this.isAfterHeading) headings.push({ level: heading, text: wordsOf(text), offset });
  }

  addAnchors(names: readonly string[] | undefined, offset: number): void {
    if (names !== undefined && this.anchorGroups.length < MAX_ANCHORS) this.anchorGroups.push({ names, offset });
  }

  *finish(): Steps<Outline> {
    const anchors = new Map<string, number>();
    let count = 0;
    for (const { names, offset } of this.anchorGroups) {
      for (const name of names) {
        const fits = anchors.size < MAX_ANCHORS && name.length <= MAX_NAME_CHARS;
        // Names are copied, since a slice would keep the whole page alive.
        if (fits && !anchors.has(name)) anchors.set(detach(name), offset);
        if (++count % ANCHORS_PER_STEP === 0) yield;
      }
    }
    return { headings: this.headings, anchors, blocks: this.blocks };
  }
}

function wordsOf(heading: string): string {
  return detach(withoutMarkup(heading.slice(0, MAX_NAME_CHARS)).replace(/\s+/g, ' ').trim());
}

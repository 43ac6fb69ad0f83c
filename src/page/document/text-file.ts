import { MAX_HEADINGS, type HeadingPosition } from '../../html/internal.js';
import { stripInvisible } from '../../text/index.js';
import { detach } from '../../text/internal.js';
import { plainText, type PageText } from '../page-text.js';
import { breakInText } from '../parts/breaks.js';
import { CHARS_PER_TURN, giveTurn } from '../turns.js';

const FENCE_OR_HEADING = /^(?: {0,3}(`{3,}|~{3,})|(#{1,6})[ \t]+(.{1,500}))/gm;

/** Finds the headings of a Markdown file, piece by piece. */
class MarkdownHeadings {
  readonly found: HeadingPosition[] = [];
  #openFence: string | undefined;

  scan(piece: string, start: number): void {
    for (const { 1: fence, 2: marks, 3: words, index } of piece.matchAll(FENCE_OR_HEADING)) {
      if (this.found.length === MAX_HEADINGS) return;
      if (this.#openFence) this.#openFence = fence?.startsWith(this.#openFence) ? undefined : this.#openFence;
      else if (fence) this.#openFence = fence;
      else this.found.push({ level: marks!.length, text: detach(words!.trim()), offset: start + index });
    }
  }
}

/** Cleans the text of a file that is not HTML, and gives the event loop turns if it is long. */
export async function readTextFile(source: string, isMarkdown: boolean, signal: AbortSignal): Promise<PageText> {
  const headings = new MarkdownHeadings();
  let text = '';
  for (let start = 0, end = 0; start < source.length; start = end) {
    if (start > 0) await giveTurn(signal);
    // Whether spelling needs a joiner depends on its neighbours, so the cut is made between lines or words.
    end = source.length - start > CHARS_PER_TURN ? breakInText(source, start, start + CHARS_PER_TURN) : source.length;
    // Stripping builds its result from small pieces, which hold many times its size until it is copied.
    const piece = detach(stripInvisible(source.slice(start, end)));
    if (isMarkdown) headings.scan(piece, text.length);
    text += piece;
  }
  const page = plainText(text);
  return { ...page, outline: { ...page.outline, headings: headings.found }, wasStripped: text.length < source.length };
}

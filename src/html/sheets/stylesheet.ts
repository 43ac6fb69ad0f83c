import { MAX_SOURCE_CHARS, refuseAsTooComplex, refuseAsTooLarge } from '../limits.js';
import { countMatches } from '../parse/characters.js';
import { runInSlices, type Steps } from '../steps.js';
import { mediaMatches } from '../style/conditions.js';
import type { Viewport } from '../style/math.js';
import { parseImport } from './imports.js';
import { Item, ItemKind, OutlineBuilder } from './outline.js';

const MAX_IMPORTS = 2000;
/** A sheet in UTF-16 that is read as UTF-8 has one for each of its characters. They are replaced in one go. */
const MAX_NULS = 1_000_000;

/** A stylesheet that depends on no page and no viewport, so that it can be kept for the next page. */
export class Stylesheet {
  readonly css: string;
  /** Whether it has `@scope`. Known once it is compiled. */
  hasScope = false;
  private outline: Int32Array | undefined = undefined;

  constructor(css: string) {
    if (css.length > MAX_SOURCE_CHARS) refuseAsTooLarge('its stylesheets are too long');
    // A byte-order mark that survived decoding would become part of the first selector.
    const text = css.startsWith('\ufeff') ? css.slice(1) : css;
    const hasNuls = text.includes('\0');
    if (hasNuls && countMatches(text, /\0/g, MAX_NULS) > MAX_NULS)
      refuseAsTooComplex('one of its stylesheets is not text');
    this.css = hasNuls ? text.replace(/\0/g, '\ufffd') : text;
  }

  /** The most memory that it holds on to. Reading a page adds nothing to a compiled sheet. */
  get byteSize(): number {
    return 300 + this.css.length * 2 + (this.outline?.buffer.byteLength ?? 0);
  }

  /** Gives the outline, which is made only once. */
  *compile(): Steps<Int32Array> {
    if (this.outline === undefined) {
      const builder = new OutlineBuilder(this.css);
      while (builder.advance()) yield;
      this.outline = builder.finish();
      this.hasScope = builder.hasScope;
    }
    return this.outline;
  }

  /** The addresses that it imports in a viewport, as it writes them. */
  *imports(viewport: Viewport): Steps<string[]> {
    const items = yield* this.compile();
    const hrefs: string[] = [];
    for (let at = 0; at < items.length; at = items[at + Item.next]!) {
      if (items[at] !== ItemKind.import) continue;
      const found = parseImport(this.css.slice(items[at + Item.start], items[at + Item.headEnd]));
      if (found !== undefined && mediaMatches(found.media, viewport)) hrefs.push(found.href);
      if (hrefs.length > MAX_IMPORTS) refuseAsTooComplex('one of its stylesheets has too many imports');
      yield;
    }
    return hrefs;
  }
}

/**
 * Reads a sheet, and gives the event loop turns while it does.
 *
 * @throws CordonError `page_too_large` or `page_too_complex`, or the signal's reason.
 */
export async function compileSheet(css: string, signal?: AbortSignal): Promise<Stylesheet> {
  const sheet = new Stylesheet(css);
  await runInSlices(sheet.compile(), signal);
  return sheet;
}

import { checkString } from '../core/options.js';
import { stripInvisible } from '../text/index.js';
import { detach } from '../text/internal.js';
import { resolveHtmlOptions, type HtmlOptions, type HtmlSettings } from './options.js';
import { DocumentIndex } from './parse/document-index.js';
import { parsePage } from './parse/parse.js';
import { read, type Reading } from './read.js';
import { keepShape, sampleShapesOnce } from './shapes.js';
import { PageSheets } from './sheets/page-sheets.js';
import type { LoadedSheet, SheetSource } from './sheets/source.js';
import { runAtOnce, runInSlices, type Steps } from './steps.js';
import type { HiddenRuns } from './write/hidden-runs.js';

/** A `<meta>` element that has `http-equiv` or `charset`. */
export interface MetaTag {
  /** In lower case, or ''. */
  readonly httpEquiv: string;
  readonly content: string;
  readonly charset: string | undefined;
  readonly inHead: boolean;
  /** Sorts as the element does in the source. */
  readonly order: number;
}

export interface ReadOptions<Loaded extends LoadedSheet> {
  readonly source: SheetSource<Loaded>;
  /** Whether to note where headings, anchors and blocks are in the text. */
  readonly outline?: boolean | undefined;
  readonly signal?: AbortSignal | undefined;
}

/** A parsed page. Reading does not change it, so it can be read again. */
export class HtmlDocument {
  readonly index: DocumentIndex;
  readonly settings: HtmlSettings;

  private constructor(index: DocumentIndex, settings: HtmlSettings) {
    this.index = index;
    this.settings = settings;
    keepShape(this);
  }

  static *parse(html: string, options: HtmlOptions): Steps<HtmlDocument> {
    const settings = resolveHtmlOptions(options);
    sampleShapesOnce((sample) => runAtOnce(HtmlDocument.parse(sample, {})).readAtOnce());
    const tree = yield* parsePage(checkString('html', html));
    return new HtmlDocument(yield* DocumentIndex.of(tree), settings);
  }

  get title(): string {
    return detach(stripInvisible(this.index.title ?? ''));
  }

  get quirks(): boolean {
    return this.index.tree.quirks;
  }

  get baseHref(): string | undefined {
    return this.index.tree.attribute(this.index.base, 'href');
  }

  get metaTags(): MetaTag[] {
    const { tree, metas } = this.index;
    return metas.map((meta) => ({
      httpEquiv: tree.attribute(meta, 'http-equiv')?.toLowerCase() ?? '',
      content: tree.attribute(meta, 'content') ?? '',
      charset: tree.attribute(meta, 'charset'),
      inHead: tree.is(tree.parent(meta), 'head'),
      order: meta,
    }));
  }

  /** Reads the page with the sheets that it holds or that were given. */
  readAtOnce(hidden?: HiddenRuns): Reading {
    const { index, settings } = this;
    return runAtOnce(read({ index, settings, sheets: new PageSheets(index, settings), hidden }));
  }

  /** Asks the source for every linked and imported sheet. On the first bytes of a page, this starts them early. */
  async loadSheets<Loaded extends LoadedSheet>({ source, signal }: ReadOptions<Loaded>): Promise<PageSheets> {
    const sheets = new PageSheets(this.index, this.settings, source);
    await sheets.load(signal);
    return sheets;
  }

  /** Loads the sheets and reads the page, giving the event loop turns. */
  async read<Loaded extends LoadedSheet>(options: ReadOptions<Loaded>): Promise<Reading> {
    const { index, settings } = this;
    const { source, outline, signal } = options;
    const sheets = await this.loadSheets(options);
    const allowsInline = source.allowsStyleAttribute?.bind(source);
    return runInSlices(read({ index, settings, sheets, allowsInline, outline }), signal);
  }
}

/**
 * Parses a page, or its first part, and gives the event loop turns while it does.
 *
 * @throws CordonError `page_too_large` or `page_too_complex`, or the signal's reason.
 */
export function parseHtml(html: string, options: HtmlOptions, signal?: AbortSignal): Promise<HtmlDocument> {
  return runInSlices(HtmlDocument.parse(html, options), signal);
}

import { checkCssDepth } from './limits.js';
import type { HtmlOptions } from './options.js';
import { Page, type Reading } from './page.js';
import { descendants, type Element } from './parse/tree.js';
import type { LoadedSheet, SheetRequest, SheetSource } from './sheets/source.js';
import { Stylesheet } from './sheets/stylesheet.js';
import { resolveUrl, SheetShelf, sheetsOf } from './style/sheet-links.js';

/** A `<meta>` element that has `http-equiv` or `charset`. */
export interface MetaTag {
  /** In lower case, or ''. */
  readonly httpEquiv: string;
  readonly content: string;
  readonly charset: string | undefined;
  readonly inHead: boolean;
  /** Sorts as the element does in the document. */
  readonly order: number;
}

export interface ReadOptions<Loaded extends LoadedSheet> {
  readonly source: SheetSource<Loaded>;
  readonly signal?: AbortSignal | undefined;
}

/** A parsed page. */
export class HtmlDocument {
  readonly #page: Page;
  readonly #order: Map<Element, number>;

  constructor(html: string, options: HtmlOptions) {
    this.#page = new Page(html, options);
    this.#order = new Map(descendants(this.#page.survey.document).map((element, at) => [element, at]));
  }

  get title(): string {
    return this.#page.title;
  }

  get quirks(): boolean {
    return this.#page.survey.quirks;
  }

  get baseHref(): string | undefined {
    return this.#page.survey.baseHref;
  }

  get metaTags(): MetaTag[] {
    const metas = [...this.#order].filter(([at]) => at.is('meta') && (at.has('http-equiv') || at.has('charset')));
    return metas.map(([meta, order]) => ({
      httpEquiv: meta.attribute('http-equiv')?.toLowerCase() ?? '',
      content: meta.attribute('content') ?? '',
      charset: meta.attribute('charset'),
      inHead: meta.parent!.is('head'),
      order,
    }));
  }

  /** Asks the source for every linked and imported sheet. On the first bytes of a page, this starts them early. */
  async loadSheets<Loaded extends LoadedSheet>({ source }: ReadOptions<Loaded>): Promise<void> {
    const { survey, settings } = this.#page;
    const orderOf = (element: Element): number => this.#order.get(element) ?? this.#order.size;
    const base = [...this.#order.keys()].find((at) => at.is('base') && at.has('href'));
    if (base && source.allowsBase?.(resolveUrl(survey.baseHref!, settings.baseUrl) ?? '', orderOf(base)) === false)
      survey.baseHref = undefined;
    const given = new SheetShelf(survey, settings.stylesheets, settings.baseUrl);
    const shelf = new SheetShelf(survey, {}, settings.baseUrl);
    Object.assign(this.#page, { shelf });
    survey.allowsStyleAttribute = (element, css) => source.allowsStyleAttribute?.(css, orderOf(element)) ?? true;
    const asked = new Set<string>();
    const load = async (request: SheetRequest<Loaded>, depth: number): Promise<void> => {
      const { url, order } = request;
      checkCssDepth(depth);
      if (asked.has(url)) return;
      asked.add(url);
      const atHand = given.find(url);
      const parent = await source.load({ ...request, given: atHand && new Stylesheet(atHand.css) });
      if (!parent) return;
      shelf.add(url, { css: parent.sheet.css, url: parent.url });
      await loadImports(parent, { order, parent }, depth + 1);
    };
    const loadImports = (from: LoadedSheet, rest: { order: number; parent?: Loaded }, depth: number): unknown =>
      Promise.all(
        from.sheet
          .imports(settings.viewport)
          .map((href) => load({ ...rest, url: shelf.locate(href, from.url) ?? href, isImport: true }, depth)),
      );
    const references = [...survey.sheetOwners.values()].flatMap((owners) => sheetsOf(owners, settings.viewport));
    const blocked = new Set<Element>();
    await Promise.all(
      references.map(async (reference) => {
        const { owner } = reference;
        const [nonce, crossOrigin, integrity, charset] = ['nonce', 'crossorigin', 'integrity', 'charset'].map((name) =>
          owner.attribute(name),
        );
        const order = orderOf(owner);
        if ('href' in reference) {
          const url = shelf.locate(reference.href, shelf.base) ?? reference.href;
          await load({ url, order, nonce, crossOrigin, integrity, charset, isImport: false }, 0);
        } else if (source.allowsStyleElement?.(reference.css, nonce ?? '', order) === false) blocked.add(owner);
        else await loadImports({ sheet: new Stylesheet(reference.css), url: shelf.base }, { order }, 1);
      }),
    );
    for (const [root, owners] of survey.sheetOwners)
      survey.sheetOwners.set(
        root,
        owners.filter((owner) => !blocked.has(owner)),
      );
  }

  /** Loads the sheets and reads the page, giving the event loop turns. */
  async read<Loaded extends LoadedSheet>(options: ReadOptions<Loaded>): Promise<Reading> {
    await this.loadSheets(options);
    options.signal?.throwIfAborted();
    return this.#page.read();
  }
}

/** Parses a page, or its first part, and gives the event loop turns while it does. */
export function parseHtml(html: string, options: HtmlOptions, signal?: AbortSignal): Promise<HtmlDocument> {
  return Promise.resolve().then(() => {
    signal?.throwIfAborted();
    return new HtmlDocument(html, options);
  });
}

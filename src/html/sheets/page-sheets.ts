import { checkCssDepth, MAX_SOURCE_CHARS, refuseAsTooComplex, refuseAsTooLarge } from '../limits.js';
import type { HtmlSettings } from '../options.js';
import type { DocumentIndex } from '../parse/document-index.js';
import { NONE, type NodeId } from '../parse/tree.js';
import { runInSlices, type Steps } from '../steps.js';
import { decodeDataUrl, resolveUrl, sheetUrl } from './addresses.js';
import { findReferences, type SheetReference } from './references.js';
import type { LoadedSheet, SheetRequest, SheetSource } from './source.js';
import { Stylesheet } from './stylesheet.js';

/** A sheet in its place on a page. */
export interface AppliedSheet extends LoadedSheet {
  /** The <style> or <link> that it came by. */
  readonly owner: NodeId;
}

/** Stands in for the address of a page that came with none. */
const NOWHERE = 'https://page.invalid/';

/** Every link is resolved against the base, so its length multiplies. */
const MAX_BASE_CHARS = 4096;
/** <style> and <link> elements. A page of web components has one for each. */
const MAX_OWNERS = 100_000;
const MAX_ADDRESSES = 5000;

/**
 * The sheets of one page. By itself it knows those that the page holds or that were given. After `load` it has what a
 * source gave instead.
 */
export class PageSheets {
  /** What the page's own links are relative to. */
  readonly base: string;
  /** The sheets that were asked for and not found. */
  readonly missing: Set<string> = new Set();
  private readonly index: DocumentIndex;
  private readonly settings: HtmlSettings;
  private readonly source: SheetSource | undefined;
  private readonly referencesByRoot = new Map<NodeId, SheetReference[]>();
  /** By address. */
  private readonly given = new Map<string, Stylesheet>();
  /** Pages repeat a component's <style> with each use. The first of each length is kept by that, which spares a hash. */
  private readonly embedded = new Map<string | number, Stylesheet>();
  private readonly urlsByHref = new Map<string, string>();
  /** By the key of a request. */
  private readonly loaded = new Map<string, LoadedSheet | undefined>();
  /** The last <meta> that may hold a security policy. All that follows it is judged alike. */
  private readonly lastPolicy: NodeId;
  private chars = 0;

  constructor(index: DocumentIndex, settings: HtmlSettings, source?: SheetSource) {
    const { tree } = index;
    const { baseUrl = NOWHERE } = settings;
    this.index = index;
    this.settings = settings;
    this.source = source;
    const declared = index.base === NONE ? undefined : resolveUrl(tree.attribute(index.base, 'href')!, baseUrl);
    if (declared !== undefined && declared.length > MAX_BASE_CHARS + baseUrl.length)
      refuseAsTooComplex('its <base> address is too long');
    this.base = declared === undefined || source?.allowsBase?.(declared, index.base) === false ? baseUrl : declared;
    const isPolicy = (meta: NodeId): boolean => /^content-security/i.test(tree.attribute(meta, 'http-equiv') ?? '');
    this.lastPolicy = (source && index.metas.findLast(isPolicy)) ?? NONE;
    for (const [href, css] of Object.entries(settings.stylesheets))
      this.given.set(sheetUrl(href, this.base), this.create(css));
    let owners = 0;
    for (const list of index.sheetOwners.values()) owners += list.length;
    if (owners > MAX_OWNERS) refuseAsTooComplex('it has too many <style> and <link> elements');
  }

  /** The address that the page's links are relative to, if it is known. */
  get knownBase(): string | undefined {
    return this.base.startsWith(NOWHERE) ? undefined : this.base;
  }

  /** The sheets of the document or of a shadow root, in order, and compiled. */
  *appliedTo(root: NodeId): Steps<AppliedSheet[]> {
    const applied: AppliedSheet[] = [];
    for (const reference of yield* this.referencesOf(root)) {
      const { owner } = reference;
      const found =
        'css' in reference
          ? { sheet: this.embed(reference.css), url: this.base }
          : this.require(this.linkRequest(owner, reference.href), reference.href);
      if (found === undefined) continue;
      yield* found.sheet.compile();
      applied.push({ sheet: found.sheet, url: found.url, owner });
      yield;
    }
    return applied;
  }

  importedBy({ url: base, owner }: AppliedSheet, href: string): AppliedSheet | undefined {
    const url = sheetUrl(href, base);
    const found = this.require(
      { url, order: owner, isImport: true },
      base === this.base ? href : url.replace(NOWHERE, '/'),
    );
    return found && { sheet: found.sheet, url: found.url, owner };
  }

  /** Asks the source for all linked sheets at once, and for their imports as they arrive. */
  async load(signal: AbortSignal | undefined): Promise<void> {
    const requests = await runInSlices(this.firstRequests(), signal);
    await Promise.all(requests.map((request) => this.loadWithImports(request, 0, signal)));
  }

  private async loadWithImports(request: SheetRequest, depth: number, signal: AbortSignal | undefined): Promise<void> {
    checkCssDepth(depth);
    const loaded = await this.source!.load({ ...request, given: this.findGiven(request.url) });
    this.loaded.set(this.keyOf(request), loaded);
    if (loaded === undefined) return;
    const imports = await runInSlices(this.newImports(loaded, request.order, loaded), signal);
    await Promise.all(imports.map((each) => this.loadWithImports(each, depth + 1, signal)));
  }

  private *firstRequests(): Steps<SheetRequest[]> {
    const requests: SheetRequest[] = [];
    const embedded = new Set<Stylesheet>();
    for (const root of this.index.sheetOwners.keys()) {
      for (const reference of yield* this.referencesOf(root)) {
        if ('href' in reference) {
          const request = this.linkRequest(reference.owner, reference.href);
          if (this.isNew(request)) requests.push(request);
        } else if (!embedded.has(this.embed(reference.css))) {
          const sheet = this.embed(reference.css);
          embedded.add(sheet);
          requests.push(...(yield* this.newImports({ sheet, url: this.base }, reference.owner, undefined)));
        }
        yield;
      }
    }
    return requests;
  }

  private *newImports(from: LoadedSheet, order: number, parent: LoadedSheet | undefined): Steps<SheetRequest[]> {
    const hrefs = yield* from.sheet.imports(this.settings.viewport);
    const requests = hrefs.map((href) => ({ url: sheetUrl(href, from.url), order, isImport: true, parent }));
    return requests.filter((request) => this.isNew(request));
  }

  /** True the first time that it is asked about a request. */
  private isNew(request: SheetRequest): boolean {
    const key = this.keyOf(request);
    if (this.loaded.has(key) || !URL.canParse(request.url)) return false;
    this.checkCount(this.loaded.set(key, undefined).size);
    return true;
  }

  /** One link to a sheet may be honoured where another is not. */
  private keyOf({ url, order, nonce, crossOrigin, integrity, isImport }: SheetRequest): string {
    return isImport ? url : JSON.stringify([url, nonce, crossOrigin, integrity, Math.min(order, this.lastPolicy)]);
  }

  private *referencesOf(root: NodeId): Steps<SheetReference[]> {
    const { tree, sheetOwners } = this.index;
    let references = this.referencesByRoot.get(root);
    if (references === undefined) {
      references = [];
      for (const each of yield* findReferences(tree, sheetOwners.get(root)!, this.settings.viewport)) {
        const nonce = tree.attribute(each.owner, 'nonce') ?? '';
        if ('href' in each || this.source?.allowsStyleElement?.(each.css, nonce, each.owner) !== false)
          references.push(each);
        yield;
      }
      this.referencesByRoot.set(root, references);
    }
    return references;
  }

  private linkRequest(link: NodeId, href: string): SheetRequest {
    const { tree } = this.index;
    if (!this.urlsByHref.has(href)) this.checkCount(this.urlsByHref.set(href, sheetUrl(href, this.base)).size);
    return {
      url: this.urlsByHref.get(href)!,
      order: link,
      isImport: false,
      nonce: tree.attribute(link, 'nonce'),
      crossOrigin: tree.attribute(link, 'crossorigin'),
      integrity: tree.attribute(link, 'integrity'),
      charset: tree.attribute(link, 'charset'),
    };
  }

  /** A sheet that is not there is noted as missing: under `label`, if the page's own address is unknown. */
  private require(request: SheetRequest, label: string): LoadedSheet | undefined {
    const { url } = request;
    const given = this.source === undefined ? this.findGiven(url) : undefined;
    const found = this.source === undefined ? given && { sheet: given, url } : this.loaded.get(this.keyOf(request));
    if (found === undefined) this.checkCount(this.missing.add(this.knownBase ? url : label).size);
    return found;
  }

  private findGiven(url: string): Stylesheet | undefined {
    if (url.startsWith('data:') && !this.given.has(url)) this.given.set(url, this.create(decodeDataUrl(url)));
    return this.given.get(url);
  }

  private embed(css: string): Stylesheet {
    const first = this.embedded.get(css.length);
    const key = first === undefined || first.css === css ? css.length : css;
    let sheet = this.embedded.get(key);
    if (sheet === undefined) this.embedded.set(key, (sheet = this.create(css)));
    return sheet;
  }

  private create(css: string): Stylesheet {
    if ((this.chars += css.length) > MAX_SOURCE_CHARS) refuseAsTooLarge('its stylesheets are too long');
    return new Stylesheet(css);
  }

  private checkCount(addresses: number): void {
    if (addresses > MAX_ADDRESSES) refuseAsTooComplex('it names too many stylesheets');
  }
}

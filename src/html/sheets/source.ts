// How a caller that fetches stylesheets hands them to the reader.
import type { Stylesheet } from './stylesheet.js';

export interface LoadedSheet {
  readonly sheet: Stylesheet;
  /** Its address after redirects, which its imports are relative to. */
  readonly url: string;
}

/** A sheet that a `<link>` or an `@import` asks for. The attributes are those of the `<link>`. */
export interface SheetRequest<Loaded extends LoadedSheet = LoadedSheet> {
  /** Absolute, and without a fragment. */
  readonly url: string;
  /** Sorts as the `<link>` or `<style>` that leads here does in the document. */
  readonly order: number;
  readonly nonce?: string | undefined;
  readonly crossOrigin?: string | undefined;
  readonly integrity?: string | undefined;
  readonly charset?: string | undefined;
  readonly isImport: boolean;
  /** The importing sheet, as `load` gave it. Undefined for a link, and for an import in a `<style>`. */
  readonly parent?: Loaded | undefined;
  /** The sheet, if it needs no fetching: it is in the `stylesheets` option, or the address is a `data:` URL. */
  readonly given?: Stylesheet | undefined;
}

/** Loads a page's sheets, and says which of its styles a browser would block. What is not asked about is allowed. */
export interface SheetSource<Loaded extends LoadedSheet = LoadedSheet> {
  /** Undefined for a sheet that a browser would lack too. Equal requests are made once. A rejection ends the read. */
  load(request: SheetRequest<Loaded>): Promise<Loaded | undefined>;
  allowsStyleElement?(css: string, nonce: string, order: number): boolean;
  allowsStyleAttribute?(css: string, order: number): boolean;
  allowsBase?(url: string, order: number): boolean;
}

import { badOption } from '../../core/options.js';
import { type CouponDriver, REF_ATTRIBUTE } from './driver.js';
import { actInPage, readInPage } from './in-page.js';

/** A browser's `document`. It is typed by its shape, so that this package's types need no DOM library. */
export interface DomDocument {
  /** The document's address. */
  readonly URL: string;
  /** Its window. */
  readonly defaultView: unknown;
}

/**
 * Drives a page from a script that runs in it, such as an extension's content script. The run ends with the document,
 * so a shop that reloads the page for each code needs a driver that lives outside it.
 *
 * @throws A `TypeError` if the document has no window.
 *
 * @example
 * ```ts
 * import { domDriver, tryCoupons } from 'agent-cordon/checkout';
 *
 * const result = await tryCoupons(domDriver(document), ['SAVE10', 'WELCOME']);
 * console.log(result.best);
 * ```
 */
export function domDriver(document: DomDocument): CouponDriver {
  if (!document?.defaultView) badOption('document', 'a document with a window', document);
  const page = document as Document;
  return {
    read: async () => readInPage(REF_ATTRIBUTE, page),
    type: async (target, text) => actInPage([REF_ATTRIBUTE, { ...target, text }], page),
    click: async (target) => actInPage([REF_ATTRIBUTE, target], page),
  };
}

/**
 * Reads a web page for a model: fetched safely, visible text only, bounded and framed.
 *
 * @module agent-cordon/page
 */
export type { PageErrorCode } from '../core/codes/page.js';
export * from '../core/errors.js';
export { decodeHtml } from './document/decode.js';
export type {
  Converter,
  ConverterContext,
  PageOptions,
  PageReadOptions,
  PartOptions,
  ReadPageOptions,
} from './options.js';
export { createPageReader, type PageReader, readPage } from './page-reader.js';
export { pageTool, type OpenPageArgs } from './page-tool.js';
export type { PageResult } from './parts/result.js';

/**
 * The text that a person would see on a page.
 *
 * @module agent-cordon/html
 */
export * from '../core/errors.js';
export type { HtmlErrorCode } from '../core/codes/html.js';
export { extractVisibleText, inspectHtml, type HtmlInspection } from './extract.js';
export type { HtmlOptions } from './options.js';
export type { Viewport } from './style/math.js';
export type { HiddenReason } from './visibility/reasons.js';
export type { HiddenText } from './write/hidden-runs.js';

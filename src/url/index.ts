/**
 * Judges URLs and IP addresses.
 *
 * @module agent-cordon/url
 */
export type { UrlErrorCode } from '../core/codes/url.js';
export type { CordonErrorCode } from '../core/errors.js';
export { checkUrl, type CheckUrlOptions, isUrlSafe } from './check-url.js';
export type { UrlApproval, UrlVerdict } from './judge.js';
export type { UrlPolicy } from './policy.js';
export { isPublicAddress } from './public-address.js';
export type { UrlRefusal } from './refusals.js';

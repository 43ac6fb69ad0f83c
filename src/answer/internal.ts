export { findUrls, normalizeUrl } from './urls.js';
export { checkHosts, type AllowList, toAllowList } from './options.js';
export { Scanner } from './scanner.js';
export { AnswerParts, type PartCleaner } from './parts.js';

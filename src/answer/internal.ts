// What the gate and the adapters use beside the public exports.
export { cleanWith, streamWith } from './clean-answer.js';
export { toAllowList, withKnownUrls } from './options.js';
export { AnswerParts, type PartCleaner } from './parts.js';
export { Scanner } from './scanner.js';
export { findUrls, normalizeUrl } from './urls.js';

// What other modules use beside the public exports.
export { CHAT_TOKEN } from './chat-tokens.js';
export { defuse } from './defuse.js';
export { escapeUnits } from './escape.js';
export { frameDelimited, framePage, type FramePageOptions } from './frame.js';
export { checkMode } from './frame-modes.js';
export { splitsPair } from './graphemes.js';
export { escapeHidden, unescapeHidden } from './hidden-escapes.js';
export { INVISIBLE, TERMINAL_ESCAPE } from './invisible-characters.js';
export { DEFAULT_MAX_CHARS } from './limits.js';
export { detach } from './truncate.js';
export { ADVANCE, BUY, CHECKOUT, ORDER, PAYMENT } from './order-words.js';
export { covers, entriesOf, fold, Vocabulary } from './vocabulary.js';

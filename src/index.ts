/**
 * Everything that a server needs, from one import. The browser, locator, checkout and framework modules have only
 * their subpaths.
 *
 * @module agent-cordon
 */
export * from './answer/index.js';
export * from './core/errors.js';
export * from './fetch/index.js';
export * from './fs/index.js';
export * from './gate/index.js';
export * from './html/index.js';
export * from './page/index.js';
export * from './shell/index.js';
export * from './text/index.js';
export * from './tools/index.js';
export * from './url/index.js';

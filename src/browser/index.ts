/**
 * A live browser session under the same limits as fetch.
 *
 * @module agent-cordon/browser
 */
export * from '../core/errors.js';
export type { BrowserErrorCode } from '../core/codes/browser.js';
export type { BrowserConsequence, BrowserControlDescription, BrowserDescription } from './approval/types.js';
export type { BrowserControl } from './controls/types.js';
export { browserLaunchArgs } from './launch-args.js';
export type { PlaywrightBrowser } from './playwright.js';
export { startGuardProxy, type GuardProxy } from './proxy/guard-proxy.js';
export type { GuardProxyOptions, ProxyAuditEvent } from './proxy/options.js';
export { readScreenshot, type ReadScreenshotOptions } from './screenshot-reader.js';
export type { BrowserSession } from './session/browser-session.js';
export type { BrowserKey } from './session/keys.js';
export { openBrowserSession } from './session/open.js';
export type {
  BrowserActionOptions,
  BrowserActionResult,
  BrowserAnswerOptions,
  BrowserAuditEvent,
  BrowserControls,
  BrowserDialog,
  BrowserField,
  BrowserFile,
  BrowserLocation,
  BrowserNavigation,
  BrowserNavigationOptions,
  BrowserReadOptions,
  BrowserScreenshotOptions,
  BrowserSessionOptions,
  BrowserStepEvent,
  BrowserStepOptions,
  BrowserTab,
  BrowserText,
  BrowserTypeOptions,
} from './session/types.js';
export { browserTools, type BrowserToolsOptions } from './tools/browser-tools.js';

import type { BrowserErrorCode } from './codes/browser.js';
import type { CheckoutErrorCode } from './codes/checkout.js';
import type { CommonErrorCode } from './codes/common.js';
import type { FetchErrorCode } from './codes/fetch.js';
import type { WorkspaceErrorCode } from './codes/fs.js';
import type { GateErrorCode } from './codes/gate.js';
import type { HtmlErrorCode } from './codes/html.js';
import type { PageErrorCode } from './codes/page.js';
import type { RemoteToolErrorCode } from './codes/remote-tools.js';
import type { UrlErrorCode } from './codes/url.js';

/** Every code that a refusal can carry. docs/errors.md explains each. */
export type CordonErrorCode =
  | CommonErrorCode
  | UrlErrorCode
  | FetchErrorCode
  | HtmlErrorCode
  | PageErrorCode
  | WorkspaceErrorCode
  | GateErrorCode
  | RemoteToolErrorCode
  | BrowserErrorCode
  | CheckoutErrorCode;

import type { BrowserDescription } from '../approval/types.js';
import type { BrowserKey } from './keys.js';
import type {
  BrowserActionOptions,
  BrowserActionResult,
  BrowserAnswerOptions,
  BrowserControls,
  BrowserDialog,
  BrowserField,
  BrowserFile,
  BrowserLocation,
  BrowserNavigation,
  BrowserNavigationOptions,
  BrowserReadOptions,
  BrowserScreenshotOptions,
  BrowserStepOptions,
  BrowserTab,
  BrowserText,
  BrowserTypeOptions,
} from './types.js';

/**
 * A browser context behind its own guard proxy. Steps run one at a time, in the order they were asked for. Any step
 * may throw a `CordonError` with `timeout`, `step_limit`, `browser_closed`, `browser_failed` or `audit_failed`, and a
 * `TypeError` for a bad argument.
 */
export interface BrowserSession {
  /** The conversation that the session belongs to. */
  readonly conversationId: string;
  /** Whether the session has ended. */
  readonly closed: boolean;
  /** The address of the page in front, if one is open. The site chooses it, so it is not for the model. */
  readonly url: string | undefined;
  /** Whether its pages may hold private data: it may reach inner addresses, or was given a secret or a file. */
  readonly isPrivate: boolean;
  /** The dialog that is waiting for `answerDialog`, if there is one. */
  readonly dialog: BrowserDialog | undefined;
  /**
   * Opens a URL, and waits for the page to load.
   *
   * @throws The URL policy's `CordonError`, also for a redirect, or one with `navigation_failed` or `download_refused`.
   *
   * @example
   * ```ts
   * import type { BrowserSession } from 'agent-cordon/browser';
   *
   * declare const session: BrowserSession;
   *
   * const { status } = await session.goto('https://example.com/');
   * console.log(status);
   * ```
   */
  goto(url: string | URL, options?: BrowserNavigationOptions): Promise<BrowserNavigation>;
  /**
   * Goes back one page in the history of the tab in front.
   *
   * @throws A `CordonError` with `no_page` if there is no earlier page, and what `goto` throws.
   *
   * @example
   * ```ts
   * import type { BrowserSession } from 'agent-cordon/browser';
   *
   * declare const session: BrowserSession;
   *
   * await session.back();
   * ```
   */
  back(options?: BrowserNavigationOptions): Promise<BrowserLocation>;
  /**
   * Returns the text that a person could read on the page, in frames and shadow roots too.
   *
   * @throws A `CordonError` with `no_page` if no page is open.
   *
   * @example
   * ```ts
   * import type { BrowserSession } from 'agent-cordon/browser';
   *
   * declare const session: BrowserSession;
   *
   * console.log((await session.read({ maxChars: 4000 })).content);
   * ```
   */
  read(options?: BrowserReadOptions): Promise<BrowserText>;
  /**
   * Lists and numbers the controls that a person could see and use.
   *
   * @throws A `CordonError` with `no_page` if no page is open.
   *
   * @example
   * ```ts
   * import type { BrowserSession } from 'agent-cordon/browser';
   *
   * declare const session: BrowserSession;
   *
   * const { controls } = await session.controls();
   * console.log(controls.find(({ name }) => name === 'Search')?.ref);
   * ```
   */
  controls(options?: BrowserReadOptions): Promise<BrowserControls>;
  /**
   * Says what these controls are now, for asking a person before they are used. It does not count as a step.
   *
   * @throws A `CordonError` with `control_not_found` or `dialog_open`.
   *
   * @example
   * ```ts
   * import type { BrowserSession } from 'agent-cordon/browser';
   *
   * declare const session: BrowserSession;
   *
   * const { controls, fingerprint } = await session.describe([3]);
   * if (!controls[0]?.onClick) await session.click(3, { fingerprint });
   * ```
   */
  describe(refs: readonly number[], options?: BrowserStepOptions): Promise<BrowserDescription>;
  /**
   * Clicks a control, given by its `ref` or, from your own code, by a CSS selector.
   *
   * @throws A `CordonError` with `control_not_found`, `control_not_usable` or `control_changed`.
   *
   * @example
   * ```ts
   * import type { BrowserSession } from 'agent-cordon/browser';
   *
   * declare const session: BrowserSession;
   *
   * await session.click('button.more');
   * ```
   */
  click(control: number | string, options?: BrowserActionOptions): Promise<BrowserActionResult>;
  /**
   * Rests the pointer on a control, which opens menus that a click does not.
   *
   * @throws A `CordonError` with `control_not_found`, `control_not_usable` or `control_changed`.
   *
   * @example
   * ```ts
   * import type { BrowserSession } from 'agent-cordon/browser';
   *
   * declare const session: BrowserSession;
   *
   * await session.hover('nav li');
   * ```
   */
  hover(control: number | string, options?: BrowserActionOptions): Promise<BrowserActionResult>;
  /**
   * Replaces the text of a field or editor, picks the choice with this label from a list, or sets a check box to
   * `'true'` or `'false'`.
   *
   * @throws A `CordonError` with `control_not_found`, `control_not_usable` or `control_changed`.
   *
   * @example
   * ```ts
   * import type { BrowserSession } from 'agent-cordon/browser';
   *
   * declare const session: BrowserSession;
   *
   * await session.type('[name=q]', 'green tea', { submit: true });
   * ```
   */
  type(control: number | string, text: string, options?: BrowserTypeOptions): Promise<BrowserActionResult>;
  /**
   * Does what `type` does for several fields, in one step. It stops at the first that fails.
   *
   * @throws A `CordonError` with `control_not_found`, `control_not_usable` or `control_changed`.
   *
   * @example
   * ```ts
   * import type { BrowserSession } from 'agent-cordon/browser';
   *
   * declare const session: BrowserSession;
   *
   * await session.fill([
   *   { control: '#town', text: 'Leeds' },
   *   { control: '#newsletter', text: 'false' },
   * ]);
   * ```
   */
  fill(fields: readonly BrowserField[], options?: BrowserTypeOptions): Promise<BrowserActionResult>;
  /**
   * Gives a control the focus and presses a key. Only Escape may be pressed without a control.
   *
   * @throws A `CordonError` with `control_not_found`, `control_not_usable` or `control_changed`.
   *
   * @example
   * ```ts
   * import type { BrowserSession } from 'agent-cordon/browser';
   *
   * declare const session: BrowserSession;
   *
   * await session.press('ArrowDown', '#town');
   * ```
   */
  press(key: BrowserKey, control?: number | string, options?: BrowserActionOptions): Promise<BrowserActionResult>;
  /**
   * Clicks a control that asks for a file, and gives it this one. The session is private from then on.
   *
   * @throws A `CordonError` with `control_not_found`, `control_not_usable` or `control_changed`.
   *
   * @example
   * ```ts
   * import type { BrowserSession } from 'agent-cordon/browser';
   *
   * declare const session: BrowserSession;
   *
   * await session.upload('[type=file]', { name: 'note.txt', bytes: new TextEncoder().encode('Hello') });
   * ```
   */
  upload(control: number | string, file: BrowserFile, options?: BrowserActionOptions): Promise<BrowserActionResult>;
  /**
   * Presses OK or Cancel in the `confirm` or `prompt` that is waiting. Any other step presses Cancel.
   *
   * @throws A `CordonError` with `no_dialog` or `control_changed`.
   *
   * @example
   * ```ts
   * import type { BrowserSession } from 'agent-cordon/browser';
   *
   * declare const session: BrowserSession;
   *
   * const { dialog } = await session.click('button.archive');
   * if (dialog?.message === 'Archive this note?') await session.answerDialog(true);
   * ```
   */
  answerDialog(accept: boolean, options?: BrowserAnswerOptions): Promise<BrowserActionResult>;
  /**
   * Scrolls down by this many windows, or up if it is negative, for pages that load content on the way. Default: 1.
   *
   * @throws A `CordonError` with `no_page` if no page is open.
   *
   * @example
   * ```ts
   * import type { BrowserSession } from 'agent-cordon/browser';
   *
   * declare const session: BrowserSession;
   *
   * await session.scroll(3);
   * ```
   */
  scroll(windows?: number, options?: BrowserStepOptions): Promise<BrowserLocation>;
  /**
   * Lists the open tabs, oldest first.
   *
   * @example
   * ```ts
   * import type { BrowserSession } from 'agent-cordon/browser';
   *
   * declare const session: BrowserSession;
   *
   * for (const { id, origin } of await session.tabs()) console.log(id, origin);
   * ```
   */
  tabs(options?: BrowserStepOptions): Promise<BrowserTab[]>;
  /**
   * Brings a tab to the front.
   *
   * @throws A `CordonError` with `no_page` if there is no such tab.
   *
   * @example
   * ```ts
   * import type { BrowserSession } from 'agent-cordon/browser';
   *
   * declare const session: BrowserSession;
   *
   * await session.switchTab(1);
   * ```
   */
  switchTab(id: number, options?: BrowserStepOptions): Promise<void>;
  /**
   * Closes a tab. If it was in front, the one that was in front before it returns.
   *
   * @throws A `CordonError` with `no_page` if there is no such tab.
   *
   * @example
   * ```ts
   * import type { BrowserSession } from 'agent-cordon/browser';
   *
   * declare const session: BrowserSession;
   *
   * await session.closeTab(2);
   * ```
   */
  closeTab(id: number, options?: BrowserStepOptions): Promise<void>;
  /**
   * Returns a PNG of the page.
   *
   * @throws A `CordonError` with `no_page` if no page is open.
   *
   * @example
   * ```ts
   * import type { BrowserSession } from 'agent-cordon/browser';
   *
   * declare const session: BrowserSession;
   *
   * const png = await session.screenshot({ fullPage: true });
   * console.log(png.length);
   * ```
   */
  screenshot(options?: BrowserScreenshotOptions): Promise<Uint8Array>;
  /**
   * Takes the passwords, card details and codes that were typed in this session out of a text, before you log it.
   *
   * @example
   * ```ts
   * import type { BrowserSession } from 'agent-cordon/browser';
   *
   * declare const session: BrowserSession;
   *
   * const { url } = await session.type('#password', 'correct horse', { submit: true });
   * console.log(session.redact(url));
   * ```
   */
  redact(text: string): string;
  /**
   * Closes the context and the proxy. The browser stays yours to close.
   *
   * @example
   * ```ts
   * import type { BrowserSession } from 'agent-cordon/browser';
   *
   * declare const session: BrowserSession;
   *
   * await session.close();
   * ```
   */
  close(): Promise<void>;
}

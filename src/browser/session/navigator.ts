import { untilAborted } from '../../core/deadline.js';
import { CordonError } from '../../core/errors.js';
import { afterRedirect } from '../../fetch/internal.js';
import type { TypedSecrets } from '../approval/secrets.js';
import { failure, isPageClosed } from '../failures.js';
import { hostOf } from '../proxy/server.js';
import type { View } from '../read/look.js';
import { Dialogs } from './dialogs.js';
import type { GuardedContext } from './start.js';
import type { Tab } from './tab.js';
import { Tabs } from './tabs.js';
import { Traffic, type LastAction } from './traffic.js';
import type { BrowserActionResult, BrowserNavigation } from './types.js';

interface OpenPage {
  tab: Tab;
  url: string;
  /** Set if the site answered with an error status and no page. */
  status?: number;
  /** Whether it is a PDF, which full Chromium shows in a viewer that cannot be read. */
  isFile?: boolean;
}

interface Change {
  signal: AbortSignal;
  /** The only hosts that the tab may go to meanwhile. */
  hosts?: readonly string[] | undefined;
}

/** Changes the page in front, and waits for what follows. Its methods are called one at a time. */
export class Navigator {
  readonly tabs: Tabs;
  readonly dialogs: Dialogs;
  readonly #traffic: Traffic;
  /** The proxy's latest refusals, by host. They tell why the browser shows an error page. */
  readonly #refusals: Map<string, CordonError>;
  readonly #timeoutMs: number;
  /** When the last action ended, until a look at the page has waited for its late content. */
  #lastAction: LastAction | undefined;

  constructor(
    { context, page }: GuardedContext,
    refusals: Map<string, CordonError>,
    timeoutMs: number,
    secrets: TypedSecrets,
  ) {
    this.#traffic = new Traffic(context);
    this.tabs = new Tabs(context, page, this.#traffic, secrets);
    this.dialogs = new Dialogs(context, secrets);
    this.#refusals = refusals;
    this.#timeoutMs = timeoutMs;
  }

  /** How long a page or frame has to show that it is not stuck. */
  get patienceMs(): number {
    return this.#timeoutMs / 10;
  }

  /** Opens a URL that the policy has passed. */
  async goto(href: string, change: Change): Promise<BrowserNavigation> {
    const tab = await this.tabs.frontOrBlank(this.patienceMs, change.signal);
    let status: number | undefined;
    let cause: Error | undefined;
    await this.#change(tab, change, false, async () => {
      try {
        status = (await tab.page.goto(href, { waitUntil: 'commit', timeout: 0 }))?.status();
      } catch (error) {
        cause = error as Error;
      }
    });
    if (cause?.message.includes('Download is starting')) throw failure('download', { cause });
    // A page that sends the browser on at once interrupts its own loading, and that is no failure.
    const hasFailed = cause !== undefined && !cause.message.includes('interrupted by another navigation');
    const arrived = await this.openPage({ href, cause, hasFailed });
    return { url: arrived.url, status: arrived.status ?? status };
  }

  /** Does something that is not a click or a key, such as scrolling or going back. Returns the address afterwards. */
  async move(tab: Tab, change: Change, action: (signal: AbortSignal) => Promise<void>): Promise<string> {
    await this.#change(tab, change, false, action);
    return (await this.openPage()).url;
  }

  /** Does something by which a person may open a popup or a dialog. */
  async input(tab: Tab, change: Change, action: (signal: AbortSignal) => Promise<void>): Promise<BrowserActionResult> {
    const openedTab = await this.#change(tab, change, true, action);
    const { alert, open: dialog } = this.dialogs;
    if (dialog) return { url: tab.page.url(), dialog, alert };
    const { front } = this.tabs;
    try {
      return { url: (await this.openPage()).url, alert, openedTab: openedTab || undefined };
    } catch (error) {
      // A popup that was refused, or has just closed itself, gives way to its opener again.
      const hasClosed = isPageClosed(error);
      if (front && (front !== tab || hasClosed)) this.tabs.discard(front.page);
      if (!hasClosed) throw error;
      return { url: (await this.openPage()).url, alert };
    }
  }

  /** Returns whether a popup has come forward. */
  async #change(
    tab: Tab,
    { signal: cutShort, hosts }: Change,
    isInput: boolean,
    action: (signal: AbortSignal) => Promise<void>,
  ): Promise<boolean> {
    cutShort.throwIfAborted();
    // A dialog holds the action up until it is answered, and the rest of the action must not happen then.
    const interruption = new AbortController();
    const { signal } = interruption;
    cutShort.addEventListener('abort', () => {
      interruption.abort(cutShort.reason);
      // The page may be hung, and nothing should happen after the failure.
      this.tabs.discard(tab.page);
    });
    this.#refusals.clear();
    if (hosts) await tab.confineTo(hosts);
    if (isInput) this.dialogs.expect(tab.page, () => interruption.abort());
    try {
      const acting = this.tabs.act(tab, () => action(signal), { signal, patienceMs: this.#timeoutMs / 2 }, isInput);
      const openedTab = await untilAborted(acting, signal);
      if (hosts && tab.triedToLeave) throw failure('leftHost');
      return openedTab;
    } catch (error) {
      if (this.dialogs.open && !cutShort.aborted) return false;
      throw error;
    } finally {
      if (hosts) tab.release();
      this.#lastAction = { since: performance.now(), isInput };
    }
  }

  /** What a person can see of the page in front, once its late content has had time to come. */
  async look(signal: AbortSignal): Promise<{ view: View; url: string }> {
    const last = this.#lastAction;
    this.#lastAction = undefined;
    if (last) await this.#traffic.untilLateContent(this.frontTab, last, signal);
    for (let mayRetry = true; ; mayRetry = false) {
      const { tab, url, isFile } = await this.openPage();
      if (isFile) throw failure('download');
      try {
        return { view: await tab.look(this.patienceMs), url };
      } catch (error) {
        // A page that navigates while it is being captured gets one more try.
        if (error instanceof CordonError || !mayRetry) throw error;
        await tab.page.waitForLoadState('domcontentloaded', { timeout: this.#timeoutMs });
      }
    }
  }

  get frontTab(): Tab {
    if (!this.tabs.front) throw failure('noPage');
    return this.tabs.front;
  }

  /** The page in front. Where the browser shows an error page instead, this throws the reason. */
  async openPage(asked?: { href: string; cause: unknown; hasFailed: boolean }): Promise<OpenPage> {
    const tab = this.frontTab;
    const { mimeType, unreachableUrl = asked?.hasFailed ? asked.href : undefined } = await tab.target.topFrame();
    if (unreachableUrl !== undefined) {
      const { status, wantsPassword } = this.#traffic.answerAt(unreachableUrl);
      if (status !== undefined) return { tab, url: unreachableUrl, status };
      if (wantsPassword) throw failure('password', { status: 401 });
      const error = this.#refusals.get(hostOf(unreachableUrl)) ?? failure('navigation', { cause: asked?.cause });
      throw asked && hostOf(asked.href) !== hostOf(unreachableUrl) ? afterRedirect(error) : error;
    }
    const url = tab.page.url();
    if (!/^(?:https?|blob|about):/.test(url)) throw failure('navigation');
    return { tab, url, isFile: mimeType === 'application/pdf' };
  }
}

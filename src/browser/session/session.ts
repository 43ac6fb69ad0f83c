import { emitAudit, type OnAudit } from '../../core/audit.js';
import { CordonError } from '../../core/errors.js';
import { badOption, checkBoolean, checkCount, checkKeys, checkString } from '../../core/options.js';
import { afterRedirect } from '../../fetch/failures.js';
import { framePage } from '../../text/frame.js';
import { judgeUrl } from '../../url/judge.js';
import type { CompiledPolicy } from '../../url/policy.js';
import { refusalError } from '../../url/refusals.js';
import { findControls } from '../controls/find.js';
import type { Handle } from '../devtools.js';
import { failure, isPageClosed } from '../failures.js';
import type { ProxyAuditEvent } from '../proxy/options.js';
import { hostOf } from '../proxy/server.js';
import type { View } from '../read/look.js';
import { click, scroll, select, type } from './act.js';
import { Lifetime, type Limits } from './lifetime.js';
import { claim } from './owner.js';
import { formatControls, Refs } from './refs.js';
import type { GuardedContext } from './start.js';
import type { Tab } from './tab.js';
import { Tabs } from './tabs.js';
import type * as Api from './types.js';

export interface SessionSettings extends Limits {
  conversationId: string;
  /** Whether the host gave the id. */
  isNamed: boolean;
  policy: CompiledPolicy;
  onAudit: OnAudit<Api.BrowserAuditEvent> | undefined;
}

interface OpenPage {
  tab: Tab;
  url: string;
  /** Set if the site answered with an error status and no page. */
  status?: number;
  /** Whether it is a PDF, which full Chromium shows in a viewer that cannot be read. */
  isFile?: boolean;
}

type Action = Api.BrowserStepEvent['action'];

/** A bad option should cost neither a step nor a page load. */
export function checkReadOptions(options: Api.BrowserReadOptions): void {
  const { maxChars, mode, offset } = checkKeys('options', options, ['maxChars', 'mode', 'offset', 'signal']);
  framePage('', { maxChars, mode, offset });
}

function toText(text: string, url: string, options: Api.BrowserReadOptions): Api.BrowserText {
  const { maxChars, mode, offset = 0 } = options;
  // The origin alone: a page can rewrite the rest of its address into a message that no person would read.
  const page = framePage(text, { source: new URL(url).origin, maxChars, mode, offset });
  return { content: page.text, url, truncated: page.truncated, nextOffset: page.nextOffset };
}

export class Session implements Api.BrowserSession {
  readonly conversationId: string;
  readonly #settings: SessionSettings;
  readonly #guarded: GuardedContext;
  /** The proxy's latest refusals, by host. They tell why the browser shows an error page. */
  readonly #refusals: Map<string, CordonError>;
  readonly #lifetime: Lifetime;
  readonly #tabs: Tabs;
  readonly #refs = new Refs();
  /** The last looks at the page, kept so that their later pages neither skip nor repeat. */
  #seen: { text?: { url: string; text: string }; controls?: { url: string; controls: Api.BrowserControl[] } } = {};

  constructor(settings: SessionSettings, guarded: GuardedContext, refusals: Map<string, CordonError>) {
    this.conversationId = settings.conversationId;
    this.#settings = settings;
    this.#guarded = guarded;
    this.#refusals = refusals;
    this.#tabs = new Tabs(guarded.context, guarded.page);
    this.#lifetime = new Lifetime(settings, () => guarded.close());
    guarded.context.on('close', () => void this.close());
  }

  /** How long a page or frame has to show that it is not stuck. */
  get #patienceMs(): number {
    return this.#settings.timeoutMs / 10;
  }

  get closed(): boolean {
    return this.#lifetime.closed;
  }

  close(): Promise<void> {
    this.#seen = {};
    return this.#lifetime.close('closed');
  }

  async goto(url: string | URL, { signal }: Api.BrowserStepOptions = {}): Promise<Api.BrowserNavigation> {
    const href = url instanceof URL ? url.href : checkString('url', url);
    const work = async (cutShort: AbortSignal): Promise<Api.BrowserNavigation> => {
      // The proxy never sees other schemes. Pages cannot go to them, so this is the one way there.
      const target = judgeUrl(this.#settings.policy, href);
      if (!target.safe) {
        await this.#audit({ type: 'proxy.refusal', code: target.code, host: hostOf(href) });
        throw refusalError(target);
      }
      const tab = await this.#tabs.frontOrBlank(this.#patienceMs, cutShort);
      let status: number | undefined;
      let cause: Error | undefined;
      await this.#change(tab, cutShort, false, async () => {
        try {
          status = (await tab.page.goto(target.url.href, { waitUntil: 'commit', timeout: 0 }))?.status();
        } catch (error) {
          cause = error as Error;
        }
      });
      if (cause?.message.includes('Download is starting')) throw failure('download', cause);
      // A page that sends the browser on at once interrupts its own loading, and that is no failure.
      const hasFailed = cause !== undefined && !cause.message.includes('interrupted by another navigation');
      const arrived = await this.#openPage({ href: target.url.href, cause, hasFailed });
      return { url: arrived.url, status: arrived.status ?? status };
    };
    return this.#step('goto', signal, work, href);
  }

  async read(options: Api.BrowserReadOptions = {}): Promise<Api.BrowserText> {
    checkReadOptions(options);
    const seen = await this.#step('read', options.signal, async () => {
      if (options.offset && this.#seen.text) return this.#seen.text;
      const { view, url } = await this.#look();
      return (this.#seen.text = { url, text: view.text });
    });
    return toText(seen.text, seen.url, options);
  }

  async controls(options: Api.BrowserReadOptions = {}): Promise<Api.BrowserControls> {
    checkReadOptions(options);
    const seen = await this.#step('controls', options.signal, async () => {
      if (options.offset && this.#seen.controls) return this.#seen.controls;
      const { view, url } = await this.#look();
      return (this.#seen.controls = { url, controls: await this.#refs.assign(findControls(view)) });
    });
    return { ...toText(formatControls(seen.controls), seen.url, options), controls: seen.controls };
  }

  async click(control: number | string, { signal }: Api.BrowserStepOptions = {}): Promise<Api.BrowserLocation> {
    return this.#use('click', control, signal, click);
  }

  async type(
    control: number | string,
    text: string,
    options: Api.BrowserTypeOptions = {},
  ): Promise<Api.BrowserLocation> {
    checkString('text', text);
    checkKeys('options', options, ['submit', 'signal']);
    const submit = checkBoolean('submit', options.submit ?? false);
    return this.#use('type', control, options.signal, (tab, handle, signal) => type(tab, handle, text, submit, signal));
  }

  async scroll(windows: number = 1, { signal }: Api.BrowserStepOptions = {}): Promise<Api.BrowserLocation> {
    if (!Number.isInteger(windows)) badOption('windows', 'a whole number', windows);
    return this.#step('scroll', signal, async (cutShort) => {
      const { tab } = await this.#openPage();
      await this.#change(tab, cutShort, false, () => scroll(tab, windows, cutShort));
      return { url: (await this.#openPage()).url };
    });
  }

  async screenshot(options: Api.BrowserScreenshotOptions = {}): Promise<Uint8Array> {
    return (await this.capture(options)).image;
  }

  /** `screenshot`, with where it was taken and whether the page goes on below it. */
  async capture(options: Api.BrowserScreenshotOptions): Promise<{ image: Uint8Array; url: string; isCut: boolean }> {
    const fullPage = checkBoolean('fullPage', options.fullPage ?? false);
    return this.#step('screenshot', options.signal, async () => {
      const { tab, url } = await this.#openPage();
      return { ...(await tab.screenshot(fullPage)), url };
    });
  }

  #step<Result>(
    action: Action,
    signal: AbortSignal | undefined,
    work: (signal: AbortSignal) => Promise<Result>,
    url?: string,
  ): Promise<Result> {
    if (this.#settings.isNamed) claim(this, this.conversationId);
    return this.#lifetime.step(signal, async (cutShort) => {
      if (this.#guarded.proxy.auditFailure) throw this.#guarded.proxy.auditFailure;
      const host = hostOf(url ?? this.#tabs.front?.page.url() ?? '');
      await this.#audit({ type: 'browser.step', action, step: this.#lifetime.steps, host });
      cutShort.throwIfAborted();
      const { front } = this.#tabs;
      // Unless the caller gave up, the page may be stuck in a script, and would take a core for good.
      cutShort.addEventListener('abort', () => front && !signal?.aborted && this.#tabs.discard(front.page));
      return work(cutShort);
    });
  }

  async #audit(fields: Omit<Api.BrowserStepEvent, 'v' | 'time'> | Omit<ProxyAuditEvent, 'v' | 'time'>): Promise<void> {
    const { onAudit, conversationId } = this.#settings;
    if (onAudit) await emitAudit(onAudit, { v: 1, time: new Date().toISOString(), ...fields, conversationId });
  }

  #use(
    action: Action,
    control: number | string,
    signal: AbortSignal | undefined,
    use: (tab: Tab, handle: Handle, signal: AbortSignal) => Promise<void>,
  ): Promise<Api.BrowserLocation> {
    if (typeof control !== 'string') checkCount('control', control, 0);
    return this.#step(action, signal, async (cutShort) => {
      const { tab } = await this.#openPage();
      const handle = await (typeof control === 'string' ? select(tab, control) : this.#refs.find(control, tab.target));
      await this.#change(tab, cutShort, true, () => use(tab, handle, cutShort));
      const { front } = this.#tabs;
      try {
        return { url: (await this.#openPage()).url };
      } catch (error) {
        // A popup that was refused, or has just closed itself, gives way to its opener again.
        const hasClosed = isPageClosed(error);
        if (front && (front !== tab || hasClosed)) this.#tabs.discard(front.page);
        if (!hasClosed) throw error;
        return { url: (await this.#openPage()).url };
      }
    });
  }

  /** If the step is cut short its page is closed: the page may be hung, and nothing should happen after the failure. */
  async #change(tab: Tab, signal: AbortSignal, followsPopups: boolean, action: () => Promise<void>): Promise<void> {
    signal.throwIfAborted();
    signal.addEventListener('abort', () => this.#tabs.discard(tab.page));
    this.#seen = {};
    this.#refusals.clear();
    await this.#tabs.act(tab, action, { signal, followsPopups, patienceMs: this.#settings.timeoutMs / 2 });
  }

  /** A page that navigates while it is being captured gets one more try. */
  async #look(mayRetry: boolean = true): Promise<{ view: View; url: string }> {
    const { tab, url, isFile } = await this.#openPage();
    if (isFile) throw failure('download');
    try {
      return { view: await tab.look(this.#patienceMs), url };
    } catch (error) {
      if (error instanceof CordonError || !mayRetry) throw error;
      await tab.page.waitForLoadState('domcontentloaded', { timeout: this.#settings.timeoutMs });
      return this.#look(false);
    }
  }

  /** The page in front. Where the browser shows an error page instead, this throws the reason. */
  async #openPage(asked?: { href: string; cause: unknown; hasFailed: boolean }): Promise<OpenPage> {
    const tab = this.#tabs.front;
    if (!tab) throw failure('noPage');
    const { mimeType, unreachableUrl = asked?.hasFailed ? asked.href : undefined } = await tab.target.topFrame();
    if (unreachableUrl !== undefined) {
      const { status, wantsPassword } = this.#tabs.answerAt(unreachableUrl);
      if (status !== undefined) return { tab, url: unreachableUrl, status };
      if (wantsPassword) throw failure('password');
      const error = this.#refusals.get(hostOf(unreachableUrl)) ?? failure('navigation', asked?.cause);
      throw asked && hostOf(asked.href) !== hostOf(unreachableUrl) ? afterRedirect(error) : error;
    }
    const url = tab.page.url();
    if (!/^(?:https?|blob|about):/.test(url)) throw failure('navigation');
    return { tab, url, isFile: mimeType === 'application/pdf' };
  }
}
